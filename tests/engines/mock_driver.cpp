// Enough of libcuda.so.1 for the real worker to choose a cuFFT. MOCK_CUDA is the version that it runs, and
// MOCK_CAPABILITY that of its card, or 0 for no card. It computes nothing.
#include <cstdlib>
#include <string_view>

namespace {

int setting(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<int>(std::strtol(text, nullptr, 10)) : 0;
}

} // namespace

#define FFTI_ANSWERS(name, code)                                                                                       \
    int name() {                                                                                                       \
        return code;                                                                                                   \
    }

extern "C" {

int cuDriverGetVersion(int* version) {
    *version = 1000 * setting("MOCK_CUDA") + 20;
    return 0;
}

int cuInit(unsigned /*flags*/) {
    constexpr int noDevice = 100;
    return setting("MOCK_CAPABILITY") == 0 ? noDevice : 0;
}

int cuDeviceGetName(char* name, int length, int /*device*/) {
    std::string_view("mock card").copy(name, length);
    return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
    constexpr int capabilityMajor = 75;
    *value = attribute == capabilityMajor ? setting("MOCK_CAPABILITY") / 10 : setting("MOCK_CAPABILITY") % 10;
    return 0;
}

FFTI_ANSWERS(cuDeviceGet, 0)
FFTI_ANSWERS(cuDevicePrimaryCtxRetain, 0)
FFTI_ANSWERS(cuCtxSetCurrent, 0)
FFTI_ANSWERS(cuEventCreate, 0)
FFTI_ANSWERS(cuEventDestroy_v2, 0)

constexpr int notSupported = 801;
FFTI_ANSWERS(cuGetErrorString, notSupported)
FFTI_ANSWERS(cuMemGetInfo_v2, notSupported)
FFTI_ANSWERS(cuMemAlloc_v2, notSupported)
FFTI_ANSWERS(cuMemFree_v2, notSupported)
FFTI_ANSWERS(cuMemHostRegister_v2, notSupported)
FFTI_ANSWERS(cuMemHostUnregister, notSupported)
FFTI_ANSWERS(cuMemcpyHtoDAsync_v2, notSupported)
FFTI_ANSWERS(cuMemcpyDtoHAsync_v2, notSupported)
FFTI_ANSWERS(cuStreamSynchronize, notSupported)
FFTI_ANSWERS(cuEventRecord, notSupported)
FFTI_ANSWERS(cuEventElapsedTime, notSupported)
}
