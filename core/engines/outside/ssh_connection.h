#pragma once

#include "core/engines/engine_spec.h"
#include "core/engines/outside/link.h"
#include "core/engines/outside/turns.h"

#include <functional>

namespace ffti {

/// `fft-inspector serve` on another machine, through the user's own ssh. It connects on first use, and again after the
/// link has dropped. Callers take turns.
class SshConnection {
public:
    explicit SshConnection(const EngineSpec& spec);

    /// The one that the engines of that host share, so that the user logs in once.
    static std::shared_ptr<SshConnection> to(const EngineSpec& spec);

    /// Gives the reply to `take`, which throws Nonsense if it makes none. Throws an Error that names the host.
    void ask(const Message& request, const std::stop_token& stop, const std::function<void(const Message&)>& take);

private:
    void connect(Deadline& deadline);
    /// Why ssh has ended.
    std::string reasonForEnd(bool wasConnected);

    std::string host_;
    std::string program_;
    double timeLimit_;
    Turns turns_;
    Transcript transcript_;
    std::unique_ptr<Link> link_;
};

} // namespace ffti
