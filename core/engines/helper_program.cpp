#include "core/engines/helper_program.h"

#include "core/support/error.h"

#include <filesystem>

namespace ffti {

std::string findHelperProgram(const std::string& name) {
    std::error_code ignored;
    const auto beside = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    const auto installed = (beside / FFTI_HELPER_FOLDER).lexically_normal();
    for (const auto& folder : {beside, installed})
        if (folder.is_absolute() && exists(folder / name, ignored))
            return folder / name;
    throw Error("the worker {} is neither beside this program nor in {}; install it again", name, installed.string());
}

} // namespace ffti
