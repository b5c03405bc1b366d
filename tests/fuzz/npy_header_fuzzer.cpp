#include "core/io/npy_header.h"
#include "core/support/error.h"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ffti;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    NpyHeader header;
    try {
        header = parseNpyHeader(bytes);
    } catch (const Error&) {
        return 0;
    }
    // A header that was accepted lies within the file, has a size, and survives being written and read again.
    if (npyDataOffset(bytes) > std::ssize(bytes) || header.dataBytes() < 0)
        std::abort();
    const NpyHeader again = parseNpyHeader(formatNpyHeader(header));
    if (again.shape != header.shape || again.type != header.type || again.order != header.order)
        std::abort();
    return 0;
}
