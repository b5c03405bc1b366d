// SPDX-License-Identifier: MIT
#include "nvidia.h"

#include <dlfcn.h>

#include <array>

namespace ffti::worker {
namespace {

constexpr int neededCuda = CUDA_VERSION / 1000;

/// The driver's library, once it is known to be new enough to hold the functions that the headers name.
Library driverLibrary() {
    Library library("libcuda.so.1", "no NVIDIA driver is installed");
    int version = 0;
    if (reinterpret_cast<decltype(&cuDriverGetVersion)>(library.symbol("cuDriverGetVersion"))(&version) != CUDA_SUCCESS)
        throw Refusal("no NVIDIA driver is installed (libcuda.so.1 is only the toolkit's stub)");
    if (version / 1000 < neededCuda)
        throw Refusal("the NVIDIA driver is too old: it runs CUDA " + std::to_string(version / 1000) +
                      " and this build needs CUDA " + std::to_string(neededCuda));
    return library;
}

std::string describe(CUresult result) {
    const char* text = nullptr;
    driver().cuGetErrorString(result, &text);
    return text != nullptr ? text : "CUDA error " + std::to_string(result);
}

/// cuFFT has no function for this, and its list of codes changes between versions.
std::string describe(cufftResult result) {
    switch (result) {
    case CUFFT_ALLOC_FAILED:
        return "out of GPU memory (CUFFT_ALLOC_FAILED)";
    case CUFFT_INVALID_SIZE:
        return "this size isn't supported (CUFFT_INVALID_SIZE)";
    case CUFFT_NOT_SUPPORTED:
        return "this transform isn't supported (CUFFT_NOT_SUPPORTED)";
    case CUFFT_INTERNAL_ERROR:
        return "CUFFT_INTERNAL_ERROR";
    case CUFFT_EXEC_FAILED:
        return "CUFFT_EXEC_FAILED";
    default:
        return "cuFFT error " + std::to_string(result);
    }
}

std::string cufftVersion() {
    std::string version;
    for (const auto property : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
        int number = 0;
        check(cufft().cufftGetProperty(property, &number), "asking for cuFFT's version");
        version += (version.empty() ? "" : ".") + std::to_string(number);
    }
    return version;
}

} // namespace

Library::Library(const std::string& file, const std::string& ifMissing)
    : file_(file), handle_(dlopen(file.c_str(), RTLD_LAZY)) {
    if (handle_ != nullptr)
        return;
    const std::string reason = dlerror();
    const bool absent = reason.starts_with(file + ": cannot open");
    throw Refusal(absent ? ifMissing + " (" + file + " was not found)" : file + " can't be loaded: " + reason);
}

void* Library::symbol(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr)
        throw Refusal(file_ + " is too old for this build: it has no " + name);
    return address;
}

Driver::Driver() : Library(driverLibrary()) {}

Cufft::Cufft()
    : Library("libcufft.so." + std::to_string(CUFFT_VER_MAJOR),
              "the cuFFT library of CUDA " + std::to_string(neededCuda) + " is not installed") {}

const Driver& driver() {
    static const Driver loaded;
    return loaded;
}

const Cufft& cufft() {
    static const Cufft loaded;
    return loaded;
}

std::string startCuda() {
    // The driver comes first: without one the answer takes a millisecond, and cuFFT's 300 MB stay unloaded.
    const CUresult started = driver().cuInit(0);
    if (started == CUDA_ERROR_NO_DEVICE)
        throw Refusal("the NVIDIA driver finds no GPU");
    if (started != CUDA_SUCCESS)
        throw Refusal("the NVIDIA driver can't start: " + describe(started));
    const std::string version = cufftVersion();

    CUdevice device = 0;
    CUcontext context = nullptr;
    std::array<char, 128> card{};
    check(driver().cuDeviceGet(&device, 0), "opening the GPU");
    check(driver().cuDeviceGetName(card.data(), card.size() - 1, device), "opening the GPU");
    check(driver().cuDevicePrimaryCtxRetain(&context, device), "opening the GPU");
    check(driver().cuCtxSetCurrent(context), "opening the GPU");
    return "cuFFT " + version + " on " + card.data();
}

void check(CUresult result, const char* doing) {
    if (result != CUDA_SUCCESS)
        throw Fault(std::string(doing) + " failed: " + describe(result));
}

void check(cufftResult result, const char* doing) {
    if (result == CUFFT_SUCCESS)
        return;
    const std::string message = std::string(doing) + " failed: " + describe(result);
    if (result == CUFFT_INVALID_SIZE || result == CUFFT_NOT_SUPPORTED)
        throw Refusal(message);
    throw Fault(message);
}

} // namespace ffti::worker
