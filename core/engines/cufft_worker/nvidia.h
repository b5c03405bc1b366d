// SPDX-License-Identifier: MIT
#pragma once

#include "nvidia_api.h"

#include <stdexcept>
#include <string>

namespace ffti::worker {

/// Something that can't be done here. The worker can go on.
struct Refusal : std::runtime_error {
    using runtime_error::runtime_error;
};

/// The library that was asked for isn't there.
struct NotFound : Refusal {
    using Refusal::Refusal;
};

/// A call that failed, after which CUDA can't be trusted.
struct Fault : std::runtime_error {
    using runtime_error::runtime_error;
};

/// It stays loaded for good, since NVIDIA's libraries leave threads and exit handlers behind.
class Library {
public:
    /// A path, or a name for the system to look up. Throws NotFound, or a Refusal if it can't be loaded.
    explicit Library(const std::string& file);

    /// Where the system found it.
    std::string path() const;

protected:
    /// Throws a Refusal if there is none.
    void* symbol(const char* name) const;

private:
    void* handle_;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FFTI_IMPORT(name, suffix, parameters)                                                                          \
    Result(*name) parameters = reinterpret_cast<Result(*) parameters>(symbol(#name suffix));
// NOLINTEND(bugprone-macro-parentheses)

struct Driver : Library {
    using Library::Library;
    using Result = DriverResult;
    FFTI_DRIVER_FUNCTIONS(FFTI_IMPORT)
};

struct Cufft : Library {
    using Library::Library;
    using Result = FftResult;
    FFTI_CUFFT_FUNCTIONS(FFTI_IMPORT)
};

#undef FFTI_IMPORT

/// Loaded on first use. Throws as Library does.
const Driver& driver();

struct Card {
    std::string name;
    /// 75 for compute capability 7.5.
    int capability = 0;
    /// The newest major version of CUDA that its driver runs.
    int newestCuda = 0;
};

/// Makes the first GPU current. Throws a Refusal that says what is missing.
Card openCard();

/// These throw if the call failed. `doing` reads like "copying to the GPU".
void check(DriverResult result, const char* doing);
void check(FftResult result, const char* doing);

} // namespace ffti::worker
