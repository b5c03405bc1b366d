#include "core/engines/outside/link.h"

#include "core/support/memory.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

namespace ffti {
namespace {

using namespace std::chrono_literals;

/// How often a wait looks at the clock and the stop request.
constexpr auto linkSlice = 10ms;
constexpr int lifelineNumber = 9;

struct Ends {
    OwnedFile ours;
    OwnedFile theirs;
};

/// Their end lies above the numbers that it will be copied to.
Ends endsOf(int ours, int theirs) {
    const OwnedFile low(theirs);
    return {OwnedFile(ours), OwnedFile(fcntl(theirs, F_DUPFD_CLOEXEC, lifelineNumber + 1))};
}

Ends makeStream() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error("no process can be started: {}", std::strerror(errno));
    return endsOf(ends[0], ends[1]);
}

Ends makePipe(bool weRead) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Error("no process can be started: {}", std::strerror(errno));
    return weRead ? endsOf(ends[0], ends[1]) : endsOf(ends[1], ends[0]);
}

OwnedFile connectTo(const std::string& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    OwnedFile connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        throw Error("nothing answers at {}: {}", path, std::strerror(errno));
    return connection;
}

/// For a process without a group of its own. It is stopped first, so that it neither starts nor reaps a child
/// meanwhile. One that has detached itself, as the master of shared ssh connections does, is no child any more.
void killWithChildren(pid_t id) {
    kill(id, SIGSTOP);
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", id));
    for (pid_t child = 0; children >> child;)
        killWithChildren(child);
    kill(id, SIGKILL);
}

} // namespace

void Deadline::check() const {
    if (sinceStart.seconds() >= grace)
        throwIfStopped(stop);
    if ((countsSilenceOnly ? sinceTraffic : sinceStart).seconds() > seconds)
        throw TimedOut();
}

std::string Ending::describe() const {
    if (signal != 0)
        return fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
    return fmt::format("exited with status {}", status);
}

Link::Link(Launch launch, Transcript& transcript) : transcript_(transcript), isolated_(launch.isolated) {
    Ends data = makeStream();
    Ends printed = makePipe(true);
    Ends lifeline = makePipe(false);
    std::vector<char*> arguments;
    std::ranges::transform(launch.words, std::back_inserter(arguments), [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, launch.inputFile.c_str(), O_RDONLY, 0);
    for (const int number : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&actions, printed.theirs.get(), number);
    for (const int number : launch.dataOn)
        posix_spawn_file_actions_adddup2(&actions, data.theirs.get(), number);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (isolated_) {
        posix_spawn_file_actions_adddup2(&actions, lifeline.theirs.get(), lifelineNumber);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    }
    const int problem = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (problem != 0)
        throw Error("{} can't be started: {}", launch.words[0], std::strerror(problem));

    if (isolated_) {
        // When our end of this pipe closes, even because we were killed, the kernel kills the whole group.
        fcntl(lifeline.theirs.get(), F_SETOWN, -id_);
        fcntl(lifeline.theirs.get(), F_SETSIG, SIGKILL);
        fcntl(lifeline.theirs.get(), F_SETFL, O_ASYNC);
    }
    data_ = std::move(data.ours);
    printed_ = std::move(printed.ours);
    lifeline_ = std::move(lifeline.ours);
    fcntl(printed_.get(), F_SETFL, O_NONBLOCK);
}

Link::Link(const std::string& socketPath, Transcript& transcript)
    : transcript_(transcript), data_(connectTo(socketPath)), printed_(connectTo(socketPath)) {
    fcntl(printed_.get(), F_SETFL, O_NONBLOCK);
}

Link::~Link() {
    if (id_ != 0) {
        if (isolated_)
            kill(-id_, SIGKILL);
        else
            killWithChildren(id_);
        TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
    }
    takePrinted();
}

std::optional<Ending> Link::ending() const {
    // It stays a zombie until the link goes, so that its id can't pass to another process.
    siginfo_t info{};
    if (id_ == 0 || waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
        return std::nullopt;
    if (info.si_code == CLD_EXITED)
        return Ending{.status = info.si_status};
    return Ending{.signal = info.si_status};
}

void Link::takePrinted() {
    // As much as a pipe holds, and no more: a process may print for ever.
    std::array<char, 64 << 10> piece;
    if (printed_.get() < 0)
        return;
    const auto got = read(printed_.get(), piece.data(), piece.size());
    if (got > 0)
        transcript_.append({piece.data(), static_cast<std::size_t>(got)});
    else if (got == 0)
        printed_ = OwnedFile();
}

bool Link::await(short events, std::chrono::microseconds wait) {
    std::array files{pollfd{.fd = events != 0 ? data_.get() : -1, .events = events},
                     pollfd{.fd = printed_.get(), .events = POLLIN}};
    const timespec time{.tv_nsec = std::chrono::nanoseconds(wait).count()};
    ppoll(files.data(), files.size(), &time, nullptr);
    if (files[1].revents != 0)
        takePrinted();
    return files[0].revents != 0;
}

void Link::sendBytes(std::string_view bytes, Deadline& deadline) {
    while (!bytes.empty()) {
        deadline.check();
        if (!await(POLLOUT, linkSlice))
            continue;
        const auto put = ::send(data_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (put < 0 && errno != EAGAIN)
            throw LinkClosed();
        if (put > 0) {
            bytes.remove_prefix(static_cast<std::size_t>(put));
            deadline.sinceTraffic.lap();
        }
    }
}

void Link::send(const Message& message, Deadline& deadline) {
    sendBytes(message.line(), deadline);
    sendBytes(message.payload, deadline);
}

void Link::receiveMore(Deadline& deadline) {
    for (;;) {
        deadline.check();
        if (await(POLLIN, linkSlice))
            break;
        // A process that it started may be holding the stream open.
        if (ending() && !await(POLLIN, 0us))
            throw LinkClosed();
    }
    std::array<char, 64 << 10> piece;
    const auto got = recv(data_.get(), piece.data(), piece.size(), MSG_DONTWAIT);
    if (got <= 0)
        throw LinkClosed();
    received_.append(piece.data(), static_cast<std::size_t>(got));
    deadline.sinceTraffic.lap();
}

std::string Link::receiveLine(Deadline& deadline) {
    while (received_.find('\n') == std::string::npos) {
        if (received_.size() > Message::longestLine)
            throw Nonsense();
        receiveMore(deadline);
    }
    std::string line = received_.substr(0, received_.find('\n'));
    received_.erase(0, line.size() + 1);
    return line;
}

Message Link::receive(Deadline& deadline) {
    Message message = Message::fromLine(receiveLine(deadline));
    const std::size_t bytes = message.number("bytes");
    requireMemory(2.0 * static_cast<double>(bytes), "the answer");
    received_.reserve(bytes);
    while (received_.size() < bytes)
        receiveMore(deadline);
    message.payload = std::exchange(received_, received_.substr(bytes));
    message.payload.resize(bytes);
    takePrinted();
    return message;
}

std::string Link::receiveAll(std::size_t limit, Deadline& deadline) {
    try {
        while (received_.size() <= limit)
            receiveMore(deadline);
    } catch (const LinkClosed&) {
        // That is the end that was awaited.
    }
    return std::exchange(received_, {});
}

std::optional<Ending> Link::awaitEnd(Deadline& deadline) {
    for (auto pause = 50us; id_ != 0 && !ending();
         pause = std::min<std::chrono::microseconds>(pause + pause / 4, linkSlice)) {
        deadline.check();
        await(0, pause);
    }
    takePrinted();
    return ending();
}

bool Link::isIdle() {
    return received_.empty() && !ending() && !await(POLLIN, 0us);
}

} // namespace ffti
