#pragma once

#include "core/engines/outside/message.h"
#include "core/engines/outside/transcript.h"
#include "core/engines/owned_file.h"
#include "core/support/error.h"
#include "core/support/stopwatch.h"

#include <vector>

namespace ffti {

struct LinkClosed : std::exception {};
struct TimedOut : std::exception {};

/// How long the other end is waited for.
struct Deadline {
    std::stop_token stop;
    double seconds = 0;
    /// A stop request takes effect only after this long, because cancelling costs the process and what it has loaded.
    double grace = 0;
    /// The time runs from the last byte that moved, so a large transfer on a slow line isn't cut off.
    bool countsSilenceOnly = false;
    Stopwatch sinceStart;
    Stopwatch sinceTraffic;

    /// Throws Cancelled or TimedOut.
    void check() const;
};

/// How a process ended.
struct Ending {
    int status = 0;
    /// 0 if it exited by itself.
    int signal = 0;

    bool isSuccess() const { return status == 0 && signal == 0; }
    /// "was ended by signal 6 (Aborted)"
    std::string describe() const;
};

/// Another process: a stream of data each way, and what it prints. Destroying the link kills a process that we started.
/// A wait throws LinkClosed, TimedOut, Nonsense or Cancelled, and after that the link is of no more use.
class Link {
public:
    struct Launch {
        /// The program, which is looked for on PATH, and its arguments.
        std::vector<std::string> words;
        /// Which of its file descriptors are the data stream. Where 1 isn't among them, it is printed to.
        std::vector<int> dataOn;
        /// Its standard input, unless that is the data stream.
        std::string inputFile = "/dev/null";
        /// In a process group of its own, all that it starts ends with it, and with us. But it can't ask at the
        /// terminal.
        bool isolated = true;
    };

    /// These throw an Error if there is no such process to be had. The transcript must outlive the link.
    Link(Launch launch, Transcript& transcript);
    /// Connects twice: first for the data, then for what is printed.
    Link(const std::string& socketPath, Transcript& transcript);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    void send(const Message& message, Deadline& deadline);
    Message receive(Deadline& deadline);
    std::string receiveLine(Deadline& deadline);
    /// Up to the stream's end, or a little past `limit` bytes.
    std::string receiveAll(std::size_t limit, Deadline& deadline);
    /// Nothing if we didn't start the process.
    std::optional<Ending> awaitEnd(Deadline& deadline);
    /// Between requests, a sound process has neither ended nor spoken.
    bool isIdle();

private:
    std::optional<Ending> ending() const;
    /// Waits a moment for those events on the data stream, and meanwhile takes down what is printed.
    bool await(short events, std::chrono::microseconds wait);
    void takePrinted();
    void sendBytes(std::string_view bytes, Deadline& deadline);
    /// Adds to `received_`.
    void receiveMore(Deadline& deadline);

    Transcript& transcript_;
    OwnedFile data_;
    OwnedFile printed_;
    OwnedFile lifeline_;
    pid_t id_ = 0;
    bool isolated_ = false;
    std::string received_;
};

} // namespace ffti
