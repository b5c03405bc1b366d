// SPDX-License-Identifier: MIT
#include "nvidia.h"

#include <dlfcn.h>
#include <link.h>

#include <array>

namespace ffti::worker {
namespace {

std::string describe(DriverResult result) {
    const char* text = nullptr;
    driver().cuGetErrorString(result, &text);
    return text != nullptr ? text : "CUDA error " + std::to_string(static_cast<int>(result));
}

/// cuFFT has no function for this, and its list of codes changes between versions.
std::string describe(FftResult result) {
    switch (result) {
    case FftResult::AllocFailed:
        return "out of GPU memory (CUFFT_ALLOC_FAILED)";
    case FftResult::InvalidSize:
        return "this size isn't supported (CUFFT_INVALID_SIZE)";
    case FftResult::NotSupported:
        return "this transform isn't supported (CUFFT_NOT_SUPPORTED)";
    case FftResult::InternalError:
        return "CUFFT_INTERNAL_ERROR";
    case FftResult::ExecFailed:
        return "CUFFT_EXEC_FAILED";
    default:
        return "cuFFT error " + std::to_string(static_cast<int>(result));
    }
}

/// Starts the driver, and gives the newest major version of CUDA that it runs.
int startDriver() {
    try {
        driver();
    } catch (const NotFound&) {
        throw Refusal("no NVIDIA driver is installed (libcuda.so.1 was not found)");
    }
    int version = 0;
    if (driver().cuDriverGetVersion(&version) != DriverResult::Success)
        throw Refusal("no NVIDIA driver is installed (libcuda.so.1 is only the toolkit's stub)");
    const DriverResult started = driver().cuInit(0);
    if (started == DriverResult::NoDevice)
        throw Refusal("the NVIDIA driver finds no GPU");
    if (started != DriverResult::Success)
        throw Refusal("the NVIDIA driver can't start: " + describe(started));
    return version / 1000;
}

} // namespace

Library::Library(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_LAZY)) {
    if (handle_ != nullptr)
        return;
    const std::string reason = dlerror();
    if (reason.starts_with(file + ": cannot open shared object file: No such file"))
        throw NotFound("there is no such file");
    throw Refusal("loading failed: " + reason);
}

std::string Library::path() const {
    const link_map* loaded = nullptr;
    dlinfo(handle_, RTLD_DI_LINKMAP, &loaded);
    return loaded->l_name;
}

void* Library::symbol(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr)
        throw Refusal(path() + " has no function " + name);
    return address;
}

const Driver& driver() {
    static const Driver loaded("libcuda.so.1");
    return loaded;
}

Card openCard() {
    const int newestCuda = startDriver();
    const char* doing = "opening the GPU";
    int device = 0;
    int major = 0;
    int minor = 0;
    void* context = nullptr;
    std::array<char, 128> name{};
    check(driver().cuDeviceGet(&device, 0), doing);
    check(driver().cuDeviceGetName(name.data(), name.size() - 1, device), doing);
    check(driver().cuDeviceGetAttribute(&major, DeviceAttribute::CapabilityMajor, device), doing);
    check(driver().cuDeviceGetAttribute(&minor, DeviceAttribute::CapabilityMinor, device), doing);
    check(driver().cuDevicePrimaryCtxRetain(&context, device), doing);
    check(driver().cuCtxSetCurrent(context), doing);
    return {name.data(), 10 * major + minor, newestCuda};
}

void check(DriverResult result, const char* doing) {
    if (result != DriverResult::Success)
        throw Fault(std::string(doing) + " failed: " + describe(result));
}

void check(FftResult result, const char* doing) {
    if (result == FftResult::Success)
        return;
    const std::string message = std::string(doing) + " failed: " + describe(result);
    if (result == FftResult::InvalidSize || result == FftResult::NotSupported)
        throw Refusal(message);
    throw Fault(message);
}

} // namespace ffti::worker
