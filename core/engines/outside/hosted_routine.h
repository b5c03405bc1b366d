#pragma once

#include "core/engines/outside/link.h"
#include "core/engines/outside/routine.h"

#include <filesystem>
#include <functional>

namespace ffti {

/// Code that a host process loads once and then calls on request. The host is started on first use, and again after
/// it has gone or one of the code's files has changed.
///
/// The host greets with "ready" and the path of the code's file, or with "refused" and the reason. It may answer a call
/// with "failed" or "ended" and a phrase; after "ended" it is gone.
class HostedRoutine : public Routine {
public:
    using Routine::Routine;

    std::string prepare(const std::stop_token& stop) final;
    void restart() final { link_.reset(); }
    std::vector<std::string> files() const final;

protected:
    virtual std::unique_ptr<Link> startHost() = 0;
    virtual std::string describe() const = 0;
    /// The code's file, as far as that is known before a host has run.
    void setFile(const std::string& path);
    /// Sends one call, and gives the reply to `take`, which throws Nonsense if it makes none.
    RoutineAnswer exchange(const Transform& transform, const Message& request, const std::stop_token& stop,
                           const std::function<RoutineAnswer(const Message&)>& take);

private:
    /// How the host ended, as "exited with status 3".
    std::string lastWords();
    std::filesystem::file_time_type fileTime() const;

    std::unique_ptr<Link> link_;
    std::filesystem::file_time_type loadedTime_;
    mutable std::mutex fileLock_;
    std::string file_;
};

} // namespace ffti
