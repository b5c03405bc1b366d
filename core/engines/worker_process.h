#pragma once

#include "core/engines/cufft_worker/protocol.h"
#include "core/engines/owned_file.h"
#include "core/support/error.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace ffti {

/// The worker died, hung, failed or made no sense, and has been ended.
struct WorkerLost : Error {
    using Error::Error;
};

/// The worker beside this program, or else in the install's libexec. Throws an Error that says why there is none.
std::string findCufftWorker();

/// A running worker, and the socket to it.
class WorkerProcess {
public:
    /// The program and its arguments. Throws an Error if it can't be started.
    explicit WorkerProcess(std::vector<std::string> command);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    /// Lets the worker end by itself, and kills it if it doesn't.
    ~WorkerProcess();

    pid_t id() const { return id_; }
    /// Between jobs a sound worker is silent: it has neither hung up nor spoken.
    bool isSilent() const;

    /// Never blocks, and may be called from several threads at once. A failure shows in the next receive().
    void send(const worker::Request& request, int attachedFile = -1) const;
    /// The reply to that command, or nothing if none came in time. Throws WorkerLost.
    std::optional<worker::Reply> receive(worker::Command command, std::chrono::milliseconds wait);

    /// Returns once the worker has let go of the GPU and of the segments. Gives its wait status.
    int kill();

private:
    bool awaitPacket(std::chrono::milliseconds wait) const;
    /// Waits a moment for the worker to end by itself before killing it. Gives its wait status.
    int reap();

    OwnedFile socket_;
    pid_t id_ = 0;
};

} // namespace ffti
