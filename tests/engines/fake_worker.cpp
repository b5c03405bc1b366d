// Speaks the worker's protocol without a GPU, and misbehaves on request. Its argument says how it starts.
#include "tests/engines/fake_worker.h"

#include "core/engines/cufft_worker/channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstring>
#include <map>
#include <thread>
#include <vector>

using namespace ffti::worker;
using namespace std::chrono_literals;
using ffti::test::Misdeed;

namespace {

void sendZeros(std::size_t count) {
    const std::vector<char> zeros(count);
    ::send(STDIN_FILENO, zeros.data(), count, 0);
}

/// The reply's seconds carry the number of attached segments, so that a test can see them.
void answerExecute(Misdeed misdeed, std::size_t attached) {
    Reply reply{.command = Command::Execute, .seconds = static_cast<double>(attached)};
    switch (misdeed) {
    case Misdeed::None:
        break;
    case Misdeed::Dawdle:
        std::this_thread::sleep_for(200ms);
        break;
    case Misdeed::Crash:
        raise(SIGKILL);
        break;
    case Misdeed::Exit:
        _exit(7);
    case Misdeed::Hang:
        return std::this_thread::sleep_for(1h);
    case Misdeed::Fault:
        return send({.command = Command::Upload, .outcome = Outcome::Failed}, "the card fell off the bus");
    case Misdeed::ShortPacket:
        return sendZeros(3);
    case Misdeed::LongPacket:
        return sendZeros(4096);
    case Misdeed::WrongMark:
        ++reply.mark;
        break;
    case Misdeed::WrongCommand:
        reply.command = Command::Plan;
        break;
    case Misdeed::UnknownOutcome:
        reply.outcome = static_cast<Outcome>(99);
        break;
    case Misdeed::EndlessText:
        reply.text.fill('x');
        break;
    case Misdeed::TimeIsNaN:
        reply.seconds = std::nan("");
        break;
    }
    send(reply);
}

void serve() {
    std::map<std::uint64_t, std::shared_ptr<std::byte>> segments;
    std::vector<std::byte> device;
    while (const auto received = receive()) {
        const Request& request = received->request;
        if (request.command == Command::Plan && request.job.lengths[0] == ffti::test::lengthThatDoesNotFit) {
            send({.command = Command::Plan,
                  .outcome = Outcome::OutOfMemory,
                  .neededBytes = std::size_t{3} << 30,
                  .availableBytes = 512 << 20});
        } else if (request.command == Command::Plan) {
            device.assign(request.job.inputBytes(), {});
            send({.command = Command::Plan});
        } else if (request.command == Command::Attach) {
            segments[request.segment] = received->memory;
            send({.command = Command::Attach});
        } else if (request.command == Command::Detach) {
            segments.erase(request.segment);
        } else if (request.command == Command::Upload) {
            std::memcpy(&device.at(request.offset), segments.at(request.segment).get() + request.offset, request.bytes);
        } else {
            float first = 0;
            std::memcpy(&first, device.data(), sizeof first);
            std::memcpy(segments.at(request.segment).get(), device.data(), device.size());
            answerExecute(static_cast<Misdeed>(static_cast<int>(first)), segments.size());
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view start = argc > 1 ? argv[1] : "";
    exitWithProgram();
    if (start == "exit")
        return 7;
    if (start == "slow" || start == "mute")
        std::this_thread::sleep_for(start == "slow" ? 300ms : 1h);
    if (start == "babble")
        sendZeros(sizeof(Reply));
    else if (start == "refuse")
        send({.outcome = Outcome::Refused}, "the fake has no GPU");
    else
        send({}, "a fake that computes nothing");
    serve();
}
