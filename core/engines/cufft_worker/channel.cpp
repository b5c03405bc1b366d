// SPDX-License-Identifier: MIT
#include "channel.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <thread>

namespace ffti::worker {
namespace {

/// Closes the file. Null if it can't be mapped.
std::shared_ptr<std::byte> mapped(int file, std::size_t bytes) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0);
    close(file);
    if (memory == MAP_FAILED)
        return nullptr;
    return {static_cast<std::byte*>(memory), [bytes](std::byte* start) { munmap(start, bytes); }};
}

} // namespace

void watchForRequest() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    pollfd socket{.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&socket, 1, 0) == 0 && std::chrono::steady_clock::now() < deadline)
        std::this_thread::yield();
}

std::optional<Received> receive() {
    Received received;
    iovec body{&received.request, sizeof(Request)};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr packet{.msg_iov = &body, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    const auto length = TEMP_FAILURE_RETRY(recvmsg(STDIN_FILENO, &packet, MSG_TRUNC));
    if (length != sizeof(Request) || received.request.mark != protocolMark)
        return std::nullopt;
    if (const cmsghdr* attachment = CMSG_FIRSTHDR(&packet)) {
        int file = -1;
        std::memcpy(&file, CMSG_DATA(attachment), sizeof file);
        received.memory = mapped(file, received.request.bytes);
    }
    return received;
}

void send(Reply reply, std::string_view text) {
    text.copy(reply.text.data(), reply.text.size() - 1);
    TEMP_FAILURE_RETRY(::send(STDIN_FILENO, &reply, sizeof reply, MSG_NOSIGNAL));
}

void exitWithProgram() {
    std::thread([] {
        pollfd socket{.fd = STDIN_FILENO, .events = POLLRDHUP};
        TEMP_FAILURE_RETRY(poll(&socket, 1, -1));
        // Time for an idle worker to release the GPU in good order.
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        _exit(0);
    }).detach();
}

} // namespace ffti::worker
