// SPDX-License-Identifier: MIT
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// What the program and its worker say to each other. The worker's standard input is a packet socket that carries
// one of these structs in each packet, both ways. Arrays travel in shared segments.
namespace ffti::worker {

/// Starts every message. Change it whenever a struct changes.
inline constexpr std::uint32_t protocolMark = 0x46465402;

enum class Operation : std::uint8_t { Forward, Inverse, RealToComplex, ComplexToReal };

/// A batch of unscaled, row-major transforms, one after another. In place, real rows are padded.
struct Job {
    std::array<long long, 3> lengths{};
    long long batch = 1;
    int rank = 1;
    Operation operation = Operation::Forward;
    bool doublePrecision = false;
    bool inPlace = false;

    std::size_t inputBytes() const { return sideBytes(operation == Operation::RealToComplex); }
    std::size_t outputBytes() const { return sideBytes(operation == Operation::ComplexToReal); }

    bool operator==(const Job&) const = default;

private:
    std::size_t sideBytes(bool realSide) const {
        const bool halved = operation == Operation::RealToComplex || operation == Operation::ComplexToReal;
        const long long last = lengths.at(rank - 1);
        long long reals = realSide && !inPlace ? last : 2 * (halved ? last / 2 + 1 : last);
        for (int axis = 0; axis + 1 < rank; ++axis)
            reals *= lengths.at(axis);
        return static_cast<std::size_t>(reals * batch) * (doublePrecision ? sizeof(double) : sizeof(float));
    }
};

enum class Command : std::uint32_t {
    Greet,   ///< Never sent: the worker answers it on starting, with its version and card, or with what is missing.
    Plan,    ///< Makes `job` the current one, with its plan and its buffers on the GPU.
    Attach,  ///< Maps and pins `bytes` of the file that comes with the packet, as `segment`.
    Detach,  ///< Forgets `segment`. Answered only if it fails.
    Upload,  ///< Starts copying `bytes` at `offset` of `segment` to the input. Answered only if it fails.
    Execute, ///< Transforms what was uploaded, and leaves the output at the start of `segment`.
};

struct Request {
    std::uint32_t mark = protocolMark;
    Command command = Command::Plan;
    Job job;
    std::uint64_t segment = 0;
    std::size_t offset = 0;
    std::size_t bytes = 0;
};

enum class Outcome : std::uint32_t {
    Done,
    Refused,     ///< `text` says why. The worker is still sound.
    OutOfMemory, ///< Refused for want of GPU memory.
    Failed,      ///< `text` says what happened. The worker must be replaced.
};

struct Reply {
    std::uint32_t mark = protocolMark;
    Command command = Command::Greet;
    Outcome outcome = Outcome::Done;
    /// What planning, or the transform alone, took.
    double seconds = 0;
    std::size_t neededBytes = 0;
    std::size_t availableBytes = 0;
    /// Both end with a zero.
    std::array<char, 1536> text{};
    /// In a greeting: the file that cuFFT was loaded from.
    std::array<char, 512> library{};
};

} // namespace ffti::worker
