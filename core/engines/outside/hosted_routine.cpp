#include "core/engines/outside/hosted_routine.h"

namespace ffti {
namespace {

/// Loading may mean importing a large package, or starting CUDA.
constexpr double leastSecondsToLoad = 60;
constexpr double secondsToFinishWhenCancelled = 0.5;

} // namespace

std::vector<std::string> HostedRoutine::files() const {
    const std::scoped_lock lock(fileLock_);
    return file_.empty() ? std::vector<std::string>() : std::vector{file_};
}

void HostedRoutine::setFile(const std::string& path) {
    const std::scoped_lock lock(fileLock_);
    file_ = path;
}

std::filesystem::file_time_type HostedRoutine::fileTime() const {
    const std::scoped_lock lock(fileLock_);
    std::error_code absent;
    return std::filesystem::last_write_time(file_, absent);
}

std::string HostedRoutine::lastWords() {
    std::string words = "broke off its connection";
    try {
        Deadline moment{.seconds = 2};
        if (const auto ending = link_->awaitEnd(moment))
            words = ending->describe();
    } catch (const TimedOut&) {
        // It lives on, and is killed below.
    }
    restart();
    return words;
}

std::string HostedRoutine::prepare(const std::stop_token& stop) {
    if (link_ && link_->isIdle() && fileTime() == loadedTime_)
        return describe();
    restart();
    transcript().clear();
    loadedTime_ = fileTime();
    link_ = startHost();
    Deadline deadline{stop, std::max(leastSecondsToLoad, timeLimit())};
    try {
        const Message greeting = link_->receive(deadline);
        if (greeting.verb != "ready")
            throw Error("{}", greeting.payload);
        if (files() != std::vector{greeting.payload}) {
            setFile(greeting.payload);
            loadedTime_ = fileTime();
        }
        return describe();
    } catch (const LinkClosed&) {
        const std::string words = lastWords();
        const std::string last = transcript().lastLine();
        throw Error("it {} while it was being loaded{}{}", words, last.empty() ? "" : ": ", last);
    } catch (const TimedOut&) {
        restart();
        throw Error("it was still being loaded after {:g} s, and was stopped", deadline.seconds);
    } catch (const Nonsense&) {
        restart();
        throw Error("its host gave a greeting that makes no sense");
    } catch (...) {
        restart();
        throw;
    }
}

RoutineAnswer HostedRoutine::exchange(const Transform& transform, const Message& request, const std::stop_token& stop,
                                      const std::function<RoutineAnswer(const Message&)>& take) {
    throwIfStopped(stop);
    prepare(stop);
    transcript().clear();
    Deadline deadline{stop, timeLimit(), secondsToFinishWhenCancelled};
    try {
        link_->send(request, deadline);
        const Message reply = link_->receive(deadline);
        if (reply.verb == "failed")
            throw RoutineFailure(RoutineFailure::Kind::Crash, titleOf(spec()), transform, reply.payload);
        if (reply.verb == "ended")
            throw crashed(transform, reply.payload);
        RoutineAnswer answer = take(reply);
        answer.timing.transform = reply.number<double>("seconds");
        answer.timing.transfer = std::max(0.0, deadline.sinceStart.seconds() - answer.timing.transform);
        answer.overwroteInput = reply.number("overwritten") != 0;
        return answer;
    } catch (const LinkClosed&) {
        throw crashed(transform, lastWords());
    } catch (const TimedOut&) {
        restart();
        throw hung(transform);
    } catch (const Nonsense&) {
        restart();
        throw crashed(transform, "damaged the process that it was called in");
    } catch (...) {
        restart();
        throw;
    }
}

} // namespace ffti
