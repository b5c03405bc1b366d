#include "core/engines/worker_process.h"

#include "core/engines/helper_program.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <span>
#include <thread>

namespace ffti {
namespace {

using namespace std::chrono_literals;
using worker::Outcome;

bool isOneLine(std::span<const char> text) {
    const auto end = std::ranges::find(text, '\0');
    const auto isControl = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
    return end != text.end() && std::none_of(text.begin(), end, isControl);
}

bool makesSense(const worker::Reply& reply, worker::Command asked) {
    const bool oneLine = isOneLine(reply.text) && isOneLine(reply.library);
    // A failure may belong to an earlier command that has no reply of its own.
    return reply.mark == worker::protocolMark && reply.outcome <= Outcome::Failed && oneLine &&
           (reply.command == asked || reply.outcome == Outcome::Failed) && std::isfinite(reply.seconds) &&
           reply.seconds >= 0;
}

std::string describeEnd(int status) {
    return WIFSIGNALED(status)
               ? fmt::format("was ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))
               : fmt::format("exited with status {}", WEXITSTATUS(status));
}

} // namespace

std::string findCufftWorker() {
    return findHelperProgram("fft-inspector-cufft");
}

WorkerProcess::WorkerProcess(std::vector<std::string> command) {
    // Close-on-exec keeps other children from holding our end open: its closing is what ends the worker.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error("the cuFFT worker can't be started: {}", std::strerror(errno));
    socket_ = OwnedFile(ends[0]);
    const OwnedFile workersEnd(ends[1]);

    std::vector<char*> arguments;
    std::ranges::transform(command, std::back_inserter(arguments), [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, workersEnd.get(), STDIN_FILENO);
    // Whatever NVIDIA's libraries print must stay out of our own output.
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    // An empty or relative entry in the library path would otherwise load libraries from the user's current folder.
    posix_spawn_file_actions_addchdir_np(&actions, "/");
    const int error = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw Error("the cuFFT worker {} can't be started: {}", command[0], std::strerror(error));
}

WorkerProcess::~WorkerProcess() {
    shutdown(socket_.get(), SHUT_WR);
    reap();
}

bool WorkerProcess::awaitPacket(std::chrono::milliseconds wait) const {
    pollfd socket{.fd = socket_.get(), .events = POLLIN};
    return poll(&socket, 1, static_cast<int>(wait.count())) > 0;
}

bool WorkerProcess::isSilent() const {
    return id_ != 0 && !awaitPacket(0ms);
}

void WorkerProcess::send(const worker::Request& request, int attachedFile) const {
    iovec body{const_cast<worker::Request*>(&request), sizeof request};
    msghdr packet{.msg_iov = &body, .msg_iovlen = 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof attachedFile)> control{};
    if (attachedFile >= 0) {
        packet.msg_control = control.data();
        packet.msg_controllen = control.size();
        cmsghdr* attachment = CMSG_FIRSTHDR(&packet);
        attachment->cmsg_len = CMSG_LEN(sizeof attachedFile);
        attachment->cmsg_level = SOL_SOCKET;
        attachment->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(attachment), &attachedFile, sizeof attachedFile);
    }
    // A job sends far fewer packets than the socket holds. After a lost one, no later one may get through.
    if (sendmsg(socket_.get(), &packet, MSG_NOSIGNAL | MSG_DONTWAIT) < 0)
        shutdown(socket_.get(), SHUT_RDWR);
}

std::optional<worker::Reply> WorkerProcess::receive(worker::Command command, std::chrono::milliseconds wait) {
    if (!awaitPacket(wait))
        return std::nullopt;
    worker::Reply reply;
    const auto length = recv(socket_.get(), &reply, sizeof reply, MSG_TRUNC | MSG_DONTWAIT);
    if (length <= 0)
        throw WorkerLost("the cuFFT worker {}", describeEnd(reap()));
    if (length != sizeof reply || !makesSense(reply, command)) {
        kill();
        throw WorkerLost("the cuFFT worker gave an answer that makes no sense, and was stopped");
    }
    if (reply.outcome == Outcome::Failed) {
        kill();
        throw WorkerLost("the cuFFT worker was stopped, because {}", reply.text.data());
    }
    return reply;
}

int WorkerProcess::kill() {
    int status = 0;
    if (const pid_t running = std::exchange(id_, 0); running != 0) {
        ::kill(running, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(running, &status, 0));
    }
    return status;
}

int WorkerProcess::reap() {
    int status = 0;
    for (auto pause = 50us; id_ != 0 && pause < 200ms; pause += pause / 8) {
        if (waitpid(id_, &status, WNOHANG) != 0)
            id_ = 0;
        else
            std::this_thread::sleep_for(pause);
    }
    return id_ == 0 ? status : kill();
}

} // namespace ffti
