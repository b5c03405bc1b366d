// SPDX-License-Identifier: MIT
// The one program that loads NVIDIA's libraries. FFT Inspector starts it and talks to it as protocol.h says.
// Its one argument, if there is one, is the cuFFT library to use.
#include "channel.h"
#include "gpu.h"
#include "library_choice.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

namespace ffti::worker {
namespace {

void obey(Gpu& gpu, const Received& received) {
    const Request& request = received.request;
    switch (request.command) {
    case Command::Plan:
        return send({.command = request.command, .seconds = gpu.plan(request.job)});
    case Command::Attach:
        gpu.attach(request.segment, received.memory, request.bytes);
        return send({.command = request.command});
    case Command::Detach:
        return gpu.detach(request.segment);
    case Command::Upload:
        gpu.upload(request.segment, request.offset, request.bytes);
        return watchForRequest();
    case Command::Execute:
        return send({.command = request.command, .seconds = gpu.execute(request.segment)});
    default:
        throw Fault("an unknown command came");
    }
}

void serve(Gpu& gpu) {
    while (const auto received = receive()) {
        const Command command = received->request.command;
        try {
            obey(gpu, *received);
        } catch (const OutOfMemory& shortage) {
            send({.command = command,
                  .outcome = Outcome::OutOfMemory,
                  .neededBytes = shortage.needed,
                  .availableBytes = shortage.available});
        } catch (const Refusal& refusal) {
            send({.command = command, .outcome = Outcome::Refused}, refusal.what());
        } catch (const std::exception& fault) {
            send({.command = command, .outcome = Outcome::Failed}, fault.what());
        }
    }
}

} // namespace
} // namespace ffti::worker

int main(int count, char** arguments) {
    using namespace ffti::worker;
    if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
        std::fputs("This is the cuFFT worker, which fft-inspector starts by itself: try 'fft-inspector info'.\n",
                   stderr);
        return 2;
    }
    exitWithProgram();
    try {
        // The driver comes first: without one the answer takes a millisecond, and cuFFT's 300 MB stay unloaded.
        const Card card = openCard();
        const Cufft cufft = count > 1 ? namedCufft(arguments[1], card) : findCufft(card);
        Gpu gpu(cufft);
        Reply greeting;
        std::filesystem::canonical(cufft.path()).string().copy(greeting.library.data(), greeting.library.size() - 1);
        send(greeting, "cuFFT " + versionOf(cufft) + " on " + card.name);
        serve(gpu);
        return 0;
    } catch (const std::exception& missing) {
        send({.outcome = Outcome::Refused}, missing.what());
        return 1;
    }
}
