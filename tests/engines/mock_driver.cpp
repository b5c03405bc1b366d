// Enough of libcuda.so.1 for the real worker to find out what is missing. It can't open a GPU.
#include <cuda.h>

#include <cstdlib>
#include <string_view>

namespace {

bool lacks(std::string_view what) {
    const char* lacking = std::getenv("MOCK_DRIVER_LACKS");
    return lacking != nullptr && lacking == what;
}

} // namespace

CUresult cuDriverGetVersion(int* driverVersion) {
    *driverVersion = lacks("years") ? CUDA_VERSION - 2000 : CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuInit(unsigned /*flags*/) {
    return lacks("gpu") ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

// The worker looks these up before it starts, under the names that cuda.h gives them.
#define FFTI_QUOTED(name) #name
#define FFTI_UNSUPPORTED(name)                                                                                         \
    CUresult unsupported_##name() __asm__(FFTI_QUOTED(name));                                                          \
    CUresult unsupported_##name() {                                                                                    \
        return CUDA_ERROR_NOT_SUPPORTED;                                                                               \
    }

FFTI_UNSUPPORTED(cuGetErrorString)
FFTI_UNSUPPORTED(cuDeviceGet)
FFTI_UNSUPPORTED(cuDeviceGetName)
FFTI_UNSUPPORTED(cuDevicePrimaryCtxRetain)
FFTI_UNSUPPORTED(cuCtxSetCurrent)
FFTI_UNSUPPORTED(cuMemGetInfo)
FFTI_UNSUPPORTED(cuMemAlloc)
FFTI_UNSUPPORTED(cuMemFree)
FFTI_UNSUPPORTED(cuMemHostRegister)
FFTI_UNSUPPORTED(cuMemHostUnregister)
FFTI_UNSUPPORTED(cuMemcpyHtoDAsync)
FFTI_UNSUPPORTED(cuMemcpyDtoHAsync)
FFTI_UNSUPPORTED(cuStreamSynchronize)
FFTI_UNSUPPORTED(cuEventCreate)
FFTI_UNSUPPORTED(cuEventDestroy)
FFTI_UNSUPPORTED(cuEventRecord)
FFTI_UNSUPPORTED(cuEventElapsedTime)
