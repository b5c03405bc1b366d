// SPDX-License-Identifier: MIT
#pragma once

#include <cstddef>

// The few types and functions of NVIDIA's driver and of cuFFT that the worker uses, so that it builds without the CUDA
// toolkit. They are the same in CUDA 11, 12 and 13. Where a toolkit is present, a test holds them against its headers.
namespace ffti::worker {

enum class DriverResult : int { Success = 0, NoDevice = 100 };
enum class DeviceAttribute : int { CapabilityMajor = 75, CapabilityMinor = 76 };
using DeviceAddress = unsigned long long;

enum class FftResult : int {
    Success = 0,
    AllocFailed = 2,
    InternalError = 5,
    ExecFailed = 6,
    InvalidSize = 8,
    NotSupported = 16
};
enum class FftType : int { R2C = 0x2a, C2R = 0x2c, C2C = 0x29, D2Z = 0x6a, Z2D = 0x6c, Z2Z = 0x69 };
enum class FftDirection : int { Forward = -1, Inverse = 1 };
enum class VersionPart : int { Major = 0, Minor = 1, Patch = 2 };
using FftHandle = int;

} // namespace ffti::worker

// Each entry is the function's name, the suffix of its symbol, and its parameters. Contexts, streams and events are
// opaque pointers.
// clang-format off
#define FFTI_DRIVER_FUNCTIONS(entry)                                                                                   \
    entry(cuInit, "", (unsigned))                                                                                      \
    entry(cuDriverGetVersion, "", (int*))                                                                              \
    entry(cuGetErrorString, "", (DriverResult, const char**))                                                          \
    entry(cuDeviceGet, "", (int*, int))                                                                                \
    entry(cuDeviceGetName, "", (char*, int, int))                                                                      \
    entry(cuDeviceGetAttribute, "", (int*, DeviceAttribute, int))                                                      \
    entry(cuDevicePrimaryCtxRetain, "", (void**, int))                                                                 \
    entry(cuCtxSetCurrent, "", (void*))                                                                                \
    entry(cuMemGetInfo, "_v2", (std::size_t*, std::size_t*))                                                           \
    entry(cuMemAlloc, "_v2", (DeviceAddress*, std::size_t))                                                            \
    entry(cuMemFree, "_v2", (DeviceAddress))                                                                           \
    entry(cuMemHostRegister, "_v2", (void*, std::size_t, unsigned))                                                    \
    entry(cuMemHostUnregister, "", (void*))                                                                            \
    entry(cuMemcpyHtoDAsync, "_v2", (DeviceAddress, const void*, std::size_t, void*))                                  \
    entry(cuMemcpyDtoHAsync, "_v2", (void*, DeviceAddress, std::size_t, void*))                                        \
    entry(cuStreamSynchronize, "", (void*))                                                                            \
    entry(cuEventCreate, "", (void**, unsigned))                                                                       \
    entry(cuEventDestroy, "_v2", (void*))                                                                              \
    entry(cuEventRecord, "", (void*, void*))                                                                           \
    entry(cuEventElapsedTime, "", (float*, void*, void*))

#define FFTI_CUFFT_FUNCTIONS(entry)                                                                                    \
    entry(cufftGetProperty, "", (VersionPart, int*))                                                                   \
    entry(cufftCreate, "", (FftHandle*))                                                                               \
    entry(cufftDestroy, "", (FftHandle))                                                                               \
    entry(cufftSetAutoAllocation, "", (FftHandle, int))                                                                \
    entry(cufftMakePlanMany64, "", (FftHandle, int, long long*, long long*, long long, long long, long long*,          \
                                    long long, long long, FftType, long long, std::size_t*))                           \
    entry(cufftSetWorkArea, "", (FftHandle, void*))                                                                    \
    entry(cufftExecC2C, "", (FftHandle, void*, void*, FftDirection))                                                   \
    entry(cufftExecR2C, "", (FftHandle, void*, void*))                                                                 \
    entry(cufftExecC2R, "", (FftHandle, void*, void*))                                                                 \
    entry(cufftExecZ2Z, "", (FftHandle, void*, void*, FftDirection))                                                   \
    entry(cufftExecD2Z, "", (FftHandle, void*, void*))                                                                 \
    entry(cufftExecZ2D, "", (FftHandle, void*, void*))
// clang-format on
