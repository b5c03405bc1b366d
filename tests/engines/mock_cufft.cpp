// Enough of libcufft.so to be chosen. Its major version is the number that ends its file's name, and it can't plan if
// its path holds the word "broken". It computes nothing.
#include <dlfcn.h>

#include <string>

namespace {

std::string ownPath() {
    static const int anchor = 0;
    Dl_info info{};
    dladdr(&anchor, &info);
    return info.dli_fname;
}

constexpr int internalError = 5;

} // namespace

#define FFTI_ANSWERS(name, code)                                                                                       \
    int name() {                                                                                                       \
        return code;                                                                                                   \
    }

extern "C" {

int cufftGetProperty(int part, int* value) {
    const std::string path = ownPath();
    *value = part == 0 ? std::stoi(path.substr(path.rfind('.') + 1)) : part;
    return 0;
}

FFTI_ANSWERS(cufftCreate, 0)
FFTI_ANSWERS(cufftDestroy, 0)
FFTI_ANSWERS(cufftSetAutoAllocation, 0)
FFTI_ANSWERS(cufftMakePlanMany64, ownPath().find("broken") != std::string::npos ? internalError : 0)
FFTI_ANSWERS(cufftSetWorkArea, internalError)
FFTI_ANSWERS(cufftExecC2C, internalError)
FFTI_ANSWERS(cufftExecR2C, internalError)
FFTI_ANSWERS(cufftExecC2R, internalError)
FFTI_ANSWERS(cufftExecZ2Z, internalError)
FFTI_ANSWERS(cufftExecD2Z, internalError)
FFTI_ANSWERS(cufftExecZ2D, internalError)
}
