// fft-inspector-routine LIBRARY NAME
//
// Loads one function of the user's, and calls it whenever the program asks on file descriptor 3:
//   call shape=6x10 output=BYTES in-place=0|1 fill=BYTE input-guard=BYTE output-guard=BYTE, with the input
//   result seconds= overwritten=0|1 [outside=input|output first=OFFSET last=OFFSET], with the output
//   fault outside= first= last=       in place of a result, if the function ran past the guards; then this process ends
#include "core/engines/outside/message.h"
#include "core/engines/routine_host/guarded_buffer.h"
#include "core/support/stopwatch.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <vector>

namespace ffti {
namespace {

constexpr int channel = 3;

// The signal handler reads these, so they stay off the stack, which the function may have overrun by then.
std::optional<GuardedBuffer> currentInput;
std::optional<GuardedBuffer> currentOutput;
volatile std::sig_atomic_t functionIsRunning = 0;

void reportFault(const char* name, const std::optional<GuardedBuffer>& buffer, const void* address) {
    const auto offset = functionIsRunning != 0 && buffer ? buffer->offsetOfFault(address) : std::nullopt;
    if (!offset)
        return;
    std::array<char, 128> line{};
    const int length = std::snprintf(line.data(), line.size(), "fault outside=%s first=%td last=%td bytes=0\n", name,
                                     *offset, *offset);
    if (write(channel, line.data(), static_cast<std::size_t>(length)) == length)
        _exit(1);
}

void onFault(int signal, siginfo_t* info, void* /*context*/) {
    reportFault("input", currentInput, info->si_addr);
    reportFault("output", currentOutput, info->si_addr);
    // The handler has been reset, so this ends the process as the fault would have.
    raise(signal);
}

template <std::size_t... Axis>
void callWith(void* function, char* input, char* output, const std::vector<int>& lengths,
              std::index_sequence<Axis...> /*axes*/) {
    using Signature = void(const void*, void*, decltype(static_cast<int>(Axis))...);
    reinterpret_cast<Signature*>(function)(input, output, lengths[Axis]...);
}

template <std::size_t Rank = 1>
void callFunction(void* function, char* input, char* output, const std::vector<int>& lengths) {
    if (lengths.size() == Rank)
        callWith(function, input, output, lengths, std::make_index_sequence<Rank>());
    else if constexpr (Rank < 8)
        callFunction<Rank + 1>(function, input, output, lengths);
}

std::vector<int> lengthsIn(const std::string& shape) {
    std::vector<int> lengths;
    std::istringstream text(shape);
    for (std::string length; std::getline(text, length, 'x');)
        lengths.push_back(std::stoi(length));
    return lengths;
}

void noteTrespass(Message& reply, const char* name, const GuardedBuffer& buffer) {
    if (const auto touched = buffer.touchedGuards())
        reply.fields.insert(
            {{"outside", name}, {"first", std::to_string(touched->first)}, {"last", std::to_string(touched->second)}});
}

Message answer(void* function, const Message& request) {
    const auto byteOf = [&](const char* key) { return static_cast<char>(request.number(key)); };
    const bool inPlace = request.number("in-place") != 0;
    const std::vector<int> lengths = lengthsIn(request.text("shape"));
    GuardedBuffer& input = currentInput.emplace(inPlace ? 0 : request.payload.size());
    GuardedBuffer& output = currentOutput.emplace(request.number("output"));
    input.fillGuards(byteOf("input-guard"));
    output.fillGuards(byteOf("output-guard"));
    std::ranges::fill(output.bytes(), byteOf("fill"));
    const std::span<char> source = (inPlace ? output : input).bytes();
    request.payload.copy(source.data(), source.size());

    functionIsRunning = 1;
    const Stopwatch watch;
    callFunction(function, source.data(), output.bytes().data(), lengths);
    const double seconds = watch.seconds();
    functionIsRunning = 0;

    const bool overwritten = !inPlace && !std::ranges::equal(source, request.payload);
    // The function may have changed the locale, and with it what printf makes of a decimal point.
    const std::string time = std::to_string(static_cast<long>(seconds * 1e9)) + "e-9";
    Message reply{"result",
                  {{"seconds", time}, {"overwritten", overwritten ? "1" : "0"}},
                  {output.bytes().begin(), output.bytes().end()}};
    noteTrespass(reply, "output", output);
    noteTrespass(reply, "input", input);
    return reply;
}

int refuse(const std::string& reason) {
    writeMessage(channel, {"refused", {}, reason});
    return 1;
}

int host(const std::string& library, const std::string& name) {
    fcntl(channel, F_SETFD, FD_CLOEXEC);
    // What the function prints must get out before it crashes, and a crash at each size mustn't fill the disk.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);

    void* loaded = dlopen(library.c_str(), RTLD_NOW);
    if (loaded == nullptr)
        return refuse(dlerror());
    void* function = dlsym(loaded, name.c_str());
    if (function == nullptr)
        return refuse(library + " has no function '" + name + "'; in C++, declare it extern \"C\"");
    struct sigaction action {};
    action.sa_sigaction = onFault;
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_RESETHAND);
    sigaction(SIGSEGV, &action, nullptr);

    writeMessage(channel, {"ready", {}, library});
    while (auto request = readMessageLine(channel)) {
        request->payload.resize(request->number("bytes"));
        if (!readExactly(channel, request->payload.data(), request->payload.size()))
            break;
        writeMessage(channel, answer(function, *request));
    }
    return 0;
}

} // namespace
} // namespace ffti

int main(int count, char** arguments) {
    if (count != 3) {
        std::fputs("This program is run by fft-inspector, for --function.\n", stderr);
        return 2;
    }
    return ffti::host(arguments[1], arguments[2]);
}
