#pragma once

#include "core/engines/cufft_session.h"

#include <condition_variable>
#include <mutex>

namespace ffti {

/// cuFFT, in a worker process that is started on first use and again after it has gone. Callers take turns.
class CufftEngine final : public Engine {
public:
    /// With that library, or else with the one that the worker finds.
    explicit CufftEngine(std::string library = {}) : library_(std::move(library)) {}
    /// For tests: runs this command as the worker. No setting or variable leads here.
    CufftEngine(std::vector<std::string> command, Patience patience);
    ~CufftEngine() override;

    /// The worker's process id, or 0 while there is none.
    pid_t workerId() const { return workerId_; }

private:
    class Turn;

    /// Once known, it doesn't wait for a running transform.
    EngineStatus findStatus(const std::stop_token& stop) override;
    EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) override;
    EngineResult computeTrailing(const Transform& transform, const Array& input, const std::string& what,
                                 const std::stop_token& stop);
    /// Starts a worker unless a sound one is running. The caller holds the turn.
    EngineStatus start(const std::stop_token& stop);

    std::vector<std::string> workerCommand() const;

    std::string library_;
    std::vector<std::string> command_;
    Patience patience_;
    std::atomic<pid_t> workerId_ = 0;

    std::mutex lock_;
    std::condition_variable_any turnEnded_;
    bool busy_ = false;
    std::optional<EngineStatus> status_;

    // These belong to whoever holds the turn.
    SegmentPool pool_;
    std::optional<CufftSession> session_;
};

} // namespace ffti
