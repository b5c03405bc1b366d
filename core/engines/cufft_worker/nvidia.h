// SPDX-License-Identifier: MIT
#pragma once

#include <cuda.h>
#include <cufft.h>

#include <stdexcept>
#include <string>

namespace ffti::worker {

/// Something that can't be done here. The worker can go on.
struct Refusal : std::runtime_error {
    using runtime_error::runtime_error;
};

/// A call that failed, after which CUDA can't be trusted.
struct Fault : std::runtime_error {
    using runtime_error::runtime_error;
};

class Library {
public:
    /// Throws a Refusal that starts with `ifMissing`. The library stays loaded for good.
    Library(const std::string& file, const std::string& ifMissing);
    void* symbol(const char* name) const;

private:
    std::string file_;
    void* handle_;
};

// Two steps, because cuda.h renames functions by macro: cuMemAlloc is cuMemAlloc_v2.
#define FFTI_QUOTED(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FFTI_IMPORT(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(symbol(FFTI_QUOTED(name)))

struct Driver : private Library {
    Driver();

    FFTI_IMPORT(cuInit);
    FFTI_IMPORT(cuGetErrorString);
    FFTI_IMPORT(cuDeviceGet);
    FFTI_IMPORT(cuDeviceGetName);
    FFTI_IMPORT(cuDevicePrimaryCtxRetain);
    FFTI_IMPORT(cuCtxSetCurrent);
    FFTI_IMPORT(cuMemGetInfo);
    FFTI_IMPORT(cuMemAlloc);
    FFTI_IMPORT(cuMemFree);
    FFTI_IMPORT(cuMemHostRegister);
    FFTI_IMPORT(cuMemHostUnregister);
    FFTI_IMPORT(cuMemcpyHtoDAsync);
    FFTI_IMPORT(cuMemcpyDtoHAsync);
    FFTI_IMPORT(cuStreamSynchronize);
    FFTI_IMPORT(cuEventCreate);
    FFTI_IMPORT(cuEventDestroy);
    FFTI_IMPORT(cuEventRecord);
    FFTI_IMPORT(cuEventElapsedTime);
};

struct Cufft : private Library {
    Cufft();

    FFTI_IMPORT(cufftGetProperty);
    FFTI_IMPORT(cufftCreate);
    FFTI_IMPORT(cufftDestroy);
    FFTI_IMPORT(cufftSetAutoAllocation);
    FFTI_IMPORT(cufftMakePlanMany64);
    FFTI_IMPORT(cufftSetWorkArea);
    FFTI_IMPORT(cufftExecC2C);
    FFTI_IMPORT(cufftExecR2C);
    FFTI_IMPORT(cufftExecC2R);
    FFTI_IMPORT(cufftExecZ2Z);
    FFTI_IMPORT(cufftExecD2Z);
    FFTI_IMPORT(cufftExecZ2D);
};

/// Each is loaded on first use, and throws a Refusal if it can't be.
const Driver& driver();
const Cufft& cufft();

/// Makes the first GPU current, and gives cuFFT's version and the card. Throws a Refusal that says what is missing.
std::string startCuda();

/// These throw if the call failed. `doing` reads like "copying to the GPU".
void check(CUresult result, const char* doing);
void check(cufftResult result, const char* doing);

} // namespace ffti::worker
