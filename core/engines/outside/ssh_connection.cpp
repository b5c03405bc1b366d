#include "core/engines/outside/ssh_connection.h"

#include "core/engines/outside/command_words.h"
#include "core/engines/outside/serve.h"

namespace ffti {
namespace {

/// Logging in may wait for someone to type.
constexpr double usualSecondsOfSilence = 60;
/// A new login is slow, and may ask for a password again.
constexpr double secondsBeforeHangingUp = 0.7;
constexpr int statusOfSshFailure = 255;
constexpr int statusOfMissingProgram = 127;

/// ssh gives the command to a shell over there, which may expand a leading ~/ and nothing else.
std::string remoteCommand(const std::string& program) {
    if (program.starts_with("~/"))
        return "~/" + quotedForShell(program.substr(2)) + " serve";
    return quotedForShell(program) + " serve";
}

} // namespace

SshConnection::SshConnection(const EngineSpec& spec)
    : host_(spec.host), program_(spec.options.program.empty() ? "fft-inspector" : spec.options.program),
      timeLimit_(spec.options.timeLimit > 0 ? spec.options.timeLimit : usualSecondsOfSilence) {}

std::shared_ptr<SshConnection> SshConnection::to(const EngineSpec& spec) {
    static std::mutex lock;
    static std::map<std::pair<std::string, EngineOptions>, std::weak_ptr<SshConnection>> known;
    const std::scoped_lock guard(lock);
    auto& entry = known[{spec.host, spec.options}];
    std::shared_ptr<SshConnection> connection = entry.lock();
    if (!connection)
        entry = connection = std::make_shared<SshConnection>(spec);
    return connection;
}

void SshConnection::connect(Deadline& deadline) {
    const auto isOdd = [](unsigned char letter) { return letter <= ' '; };
    if (host_.starts_with('-') || std::ranges::any_of(host_, isOdd))
        throw Error("'{}' is no host: give HOST or USER@HOST, and put ssh's options in ~/.ssh/config", host_);
    // Without a terminal the stream stays binary, and without the configured forwardings no port is opened.
    link_ = std::make_unique<Link>(
        Link::Launch{.words = {"ssh", "-T", "-o", "ClearAllForwardings=yes", host_, remoteCommand(program_)},
                     .dataOn = {STDIN_FILENO, STDOUT_FILENO},
                     .isolated = false},
        transcript_);
    // The login's own scripts may print first.
    constexpr int mostLines = 1000;
    for (int skipped = 0; skipped < mostLines; ++skipped) {
        const std::string line = link_->receiveLine(deadline);
        const auto start = line.find(greetingStart);
        if (start == std::string::npos)
            continue;
        const std::string rest = line.substr(start + greetingStart.size());
        if (const std::string version = rest.substr(0, rest.find(' ')); version != serveVersion())
            throw Error("{} has version {} of FFT Inspector, and this is {}: install the same on both", host_, version,
                        serveVersion());
        return;
    }
    throw Nonsense();
}

std::string SshConnection::reasonForEnd(bool wasConnected) {
    Ending ending{.status = statusOfSshFailure};
    try {
        Deadline moment{.seconds = 2};
        ending = link_->awaitEnd(moment).value();
    } catch (const TimedOut&) {
        // ssh has closed the stream, and that is all that there is to say.
    }
    const std::string last = transcript_.lastLine();
    const std::string said = last.empty() ? "" : " (" + last + ")";
    if (wasConnected)
        return fmt::format("the link to {} dropped{}; the next run connects again", host_, said);
    if (ending.status == statusOfSshFailure)
        return fmt::format("ssh can't connect to {}{}; see whether 'ssh {}' works", host_, said, host_);
    if (ending.status == statusOfMissingProgram)
        return fmt::format(
            "{} has no program '{}'{}: install FFT Inspector there, or give its path as the remote program", host_,
            program_, said);
    if (last.find("'serve' is neither") != std::string::npos)
        return fmt::format("{} has an older version of FFT Inspector, without serve: install the same on both", host_);
    return fmt::format("'{} serve' on {} {}{}", program_, host_, ending.describe(), said);
}

void SshConnection::ask(const Message& request, const std::stop_token& stop,
                        const std::function<void(const Message&)>& take) {
    const auto turn = turns_.take(stop);
    throwIfStopped(stop);
    transcript_.clear();
    bool connected = link_ && link_->isIdle();
    Deadline deadline{stop, timeLimit_};
    Message reply;
    try {
        if (!connected)
            connect(deadline);
        connected = true;
        deadline = {stop, timeLimit_, secondsBeforeHangingUp, true};
        link_->send(request, deadline);
        reply = link_->receive(deadline);
        if (reply.verb != "error")
            take(reply);
    } catch (const LinkClosed&) {
        const std::string reason = reasonForEnd(connected);
        link_.reset();
        throw Error("{}", reason);
    } catch (const TimedOut&) {
        link_.reset();
        throw Error("{} gave no answer for {:g} s, so the link was closed; the next run connects again", host_,
                    deadline.seconds);
    } catch (const Nonsense&) {
        link_.reset();
        throw Error("what {} sent makes no sense: see that '{}' there is FFT Inspector", host_, program_);
    } catch (...) {
        link_.reset();
        throw;
    }
    if (reply.verb == "error")
        throw Error("on {}, {}", host_, reply.payload);
}

} // namespace ffti
