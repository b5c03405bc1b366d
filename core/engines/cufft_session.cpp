#include "core/engines/cufft_session.h"

#include "core/support/parallel.h"
#include "core/support/text.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <cstring>

namespace ffti {
namespace {

using worker::Command;
using worker::Outcome;

/// How often a wait looks for a stop request.
constexpr std::chrono::milliseconds waitSlice(10);

/// The GPU reads lines that lie modified in a processor's cache far more slowly than it reads memory.
/// `to` is aligned to 16 bytes.
void copyPastCaches(std::span<const std::byte> from, std::byte* to) {
    std::size_t done = 0;
#ifdef __SSE2__
    for (; done + sizeof(__m128i) <= from.size(); done += sizeof(__m128i))
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(from.data() + done)));
    _mm_sfence();
#endif
    std::memcpy(to + done, from.data() + done, from.size() - done);
}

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

CufftSession::~CufftSession() {
    // One that is still starting has nothing to release, and may be hung in the driver.
    if (!greeting_)
        process_.kill();
}

const EngineStatus& CufftSession::greeting(const std::stop_token& stop) {
    while (!greeting_) {
        throwIfStopped(stop);
        if (const auto reply = process_.receive(Command::Greet, waitSlice))
            greeting_ = {reply->outcome == Outcome::Done, reply->text.data(), reply->library.data()};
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
    const auto send = [&](std::size_t offset, std::size_t bytes) {
        process_.send({.command = Command::Upload, .segment = segment.id(), .offset = offset, .bytes = bytes});
    };
    // An empty upload wakes the worker while there is still a free processor for it.
    send(0, 0);
    constexpr std::size_t piece = 64 << 10;
    constexpr std::size_t mostChunks = 16;
    constexpr std::size_t fewestPieces = 16;
    const std::size_t chunk = piece * std::max(fewestPieces, input.size() / piece / mostChunks + 1);
    std::array<std::atomic<std::size_t>, mostChunks> staged{};
    std::atomic<std::size_t> next = 0;
    // With every processor staging, the worker would get none until they were done.
    const int threads = std::max(threadCount() - 1, 1);
    parallelFor(input.size() > piece ? threads : 1, 1, [&](Index, Index) {
        for (auto begin = next.fetch_add(piece); begin < input.size(); begin = next.fetch_add(piece)) {
            const auto part = input.subspan(begin, std::min(piece, input.size() - begin));
            copyPastCaches(part, segment.data() + begin);
            const std::size_t first = begin / chunk * chunk;
            const std::size_t bytes = std::min(chunk, input.size() - first);
            if ((staged[begin / chunk] += part.size()) == bytes)
                send(first, bytes);
        }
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
