#pragma once

#include "core/engines/engine.h"
#include "core/engines/segment_pool.h"
#include "core/engines/worker_process.h"
#include "core/support/stopwatch.h"

#include <set>

namespace ffti {

/// How long a worker is waited for, in seconds.
struct Patience {
    /// Before it counts as hung. Each GiB of a job earns it as much again.
    double forReply = 60;
    /// Before a cancelled step is killed. Starting afresh loses CUDA and every plan, so a first plan may finish.
    double whenCancelled = 0.7;
};

/// One worker from its start to its end, with what it has planned and attached. One thread at a time uses it.
class CufftSession {
public:
    CufftSession(std::vector<std::string> command, Patience patience);
    CufftSession(const CufftSession&) = delete;
    CufftSession& operator=(const CufftSession&) = delete;
    ~CufftSession();

    /// Waits for the worker to start. Cancelling leaves it starting, for the next caller.
    const EngineStatus& greeting(const std::stop_token& stop);
    /// False once it should be replaced.
    bool isSound() const;
    pid_t workerId() const { return process_.id(); }

    /// The result is the job's output as a flat array of reals. `what` names the job in errors.
    EngineResult run(const worker::Job& job, const Array& input, double scale, SegmentPool& pool,
                     const std::string& what, const std::stop_token& stop);

private:
    /// Throws an Error if the worker refuses, and Cancelled if it had to be killed.
    worker::Reply ask(const worker::Request& request, const std::string& what, const std::stop_token& stop,
                      int attachedFile = -1);
    void giveUpIfHung(double waited, double allowed);
    void share(const Segment& segment, const SegmentPool& pool, const std::string& what, const std::stop_token& stop);
    void upload(std::span<const std::byte> input, const Segment& segment) const;

    WorkerProcess process_;
    Patience patience_;
    Stopwatch sinceStart_;
    std::optional<EngineStatus> greeting_;
    std::optional<worker::Job> planned_;
    std::set<std::uint64_t> attached_;
};

} // namespace ffti
