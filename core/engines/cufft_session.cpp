#include "core/engines/cufft_session.h"

#include "core/support/parallel.h"
#include "core/support/text.h"

#include <cstring>

namespace ffti {
namespace {

using worker::Command;
using worker::Outcome;

/// How often a wait looks for a stop request.
constexpr std::chrono::milliseconds waitSlice(10);

template <typename Real>
void scaleInPlace(std::byte* memory, std::size_t bytes, double scale) {
    auto* values = reinterpret_cast<Real*>(memory);
    parallelFor(static_cast<Index>(bytes / sizeof(Real)), elementGrain, [=](Index begin, Index end) {
#pragma omp simd
        for (Index i = begin; i < end; ++i)
            values[i] = static_cast<Real>(values[i] * scale);
    });
}

} // namespace

CufftSession::CufftSession(std::vector<std::string> command, Patience patience)
    : process_(std::move(command)), patience_(patience) {}

const EngineStatus& CufftSession::greeting(const std::stop_token& stop) {
    while (!greeting_) {
        throwIfStopped(stop);
        if (const auto reply = process_.receive(Command::Greet, waitSlice))
            greeting_ = {reply->outcome == Outcome::Done, reply->text.data()};
        else
            giveUpIfHung(sinceStart_.seconds(), patience_.forReply);
    }
    return *greeting_;
}

bool CufftSession::isSound() const {
    return greeting_ ? greeting_->available && process_.isSilent() : process_.id() != 0;
}

void CufftSession::giveUpIfHung(double waited, double allowed) {
    if (waited <= allowed)
        return;
    process_.kill();
    throw WorkerLost("the cuFFT worker gave no answer for {:.3g} s, and was stopped", allowed);
}

worker::Reply CufftSession::ask(const worker::Request& request, const std::string& what, const std::stop_token& stop,
                                int attachedFile) {
    throwIfStopped(stop);
    const Stopwatch watch;
    process_.send(request, attachedFile);
    std::optional<worker::Reply> reply;
    while (!(reply = process_.receive(request.command, waitSlice))) {
        if (stop.stop_requested() && watch.seconds() > patience_.whenCancelled) {
            process_.kill();
            throw Cancelled{};
        }
        giveUpIfHung(watch.seconds(), patience_.forReply * static_cast<double>(1 + (request.bytes >> 30)));
    }
    if (reply->outcome == Outcome::OutOfMemory)
        throw Error("{} is too large for the GPU: it needs {} of GPU memory and {} is available; choose a smaller size",
                    what, formatBytes(static_cast<double>(reply->neededBytes)),
                    formatBytes(static_cast<double>(reply->availableBytes)));
    if (reply->outcome == Outcome::Refused)
        throw Error("cuFFT can't run {}: {}", what, reply->text.data());
    return *reply;
}

void CufftSession::share(const Segment& segment, const SegmentPool& pool, const std::string& what,
                         const std::stop_token& stop) {
    std::erase_if(attached_, [&](std::uint64_t id) {
        if (pool.holds(id))
            return false;
        process_.send({.command = Command::Detach, .segment = id});
        return true;
    });
    if (attached_.contains(segment.id()))
        return;
    ask({.command = Command::Attach, .segment = segment.id(), .bytes = segment.size()}, what, stop, segment.file());
    attached_.insert(segment.id());
}

// The GPU fetches each chunk as soon as it is staged, while the processors stage the later ones.
void CufftSession::upload(std::span<const std::byte> input, const Segment& segment) const {
    constexpr Index piece = 128 << 10;
    constexpr Index mostChunks = 16;
    constexpr Index fewestPieces = 16;
    const Index size = std::ssize(input);
    const Index chunk = piece * std::max(fewestPieces, size / piece / mostChunks + 1);
    std::array<std::atomic<Index>, mostChunks> staged{};
    parallelFor(size, piece, [&](Index begin, Index end) {
        std::memcpy(segment.data() + begin, &input[begin], end - begin);
        const Index first = begin / chunk * chunk;
        const Index bytes = std::min(chunk, size - first);
        if ((staged[begin / chunk] += end - begin) == bytes)
            process_.send({.command = Command::Upload,
                           .segment = segment.id(),
                           .offset = static_cast<std::size_t>(first),
                           .bytes = static_cast<std::size_t>(bytes)});
    });
}

EngineResult CufftSession::run(const worker::Job& job, const Array& input, double scale, SegmentPool& pool,
                               const std::string& what, const std::stop_token& stop) {
    assert(input.bytes().size() == job.inputBytes());
    const std::size_t outputBytes = job.outputBytes();
    const std::size_t bytes = std::max(job.inputBytes(), outputBytes);
    Timing timing;
    if (planned_ != job) {
        planned_.reset();
        timing.plan = ask({.command = Command::Plan, .job = job, .bytes = bytes}, what, stop).seconds;
        planned_ = job;
    }
    // The input is staged in the segment that the output then overwrites.
    const auto segment = pool.acquire(bytes, what);
    share(*segment, pool, what, stop);
    throwIfStopped(stop);

    const Stopwatch watch;
    upload(input.bytes(), *segment);
    timing.transform = ask({.command = Command::Execute, .segment = segment->id(), .bytes = bytes}, what, stop).seconds;
    throwIfStopped(stop);
    if (scale != 1)
        (job.doublePrecision ? scaleInPlace<double> : scaleInPlace<float>)(segment->data(), outputBytes, scale);
    const ElementType real = realType(input.precision());
    Array output({static_cast<Index>(outputBytes / bytesOf(real))}, real, pool.keep(segment, outputBytes, what));
    timing.transfer = std::max(0.0, watch.seconds() - timing.transform);
    return {std::move(output), timing};
}

} // namespace ffti
