#include "core/engines/outside/serve.h"

#include "core/engines/engine.h"
#include "core/engines/outside/array_message.h"
#include "core/support/memory.h"

namespace ffti {
namespace {

Message replyTo(const Message& request) {
    Engine& asked = engine(findBuiltIn(request.text("engine"), "engine"));
    if (request.verb == "status") {
        const EngineStatus status = asked.status();
        return {"status", {{"available", status.available ? "1" : "0"}}, status.detail};
    }
    if (request.verb != "run")
        throw Nonsense();
    const EngineResult result = asked.run(transformIn(request), arrayIn(request));
    Message reply = messageOf("result", result.values);
    reply.fields.insert({{"plan", fmt::format("{}", result.timing.plan)},
                         {"transfer", fmt::format("{}", result.timing.transfer)},
                         {"transform", fmt::format("{}", result.timing.transform)}});
    return reply;
}

/// False if the input ends first. A payload that can't be held is read and dropped, so that the refusal is heard.
bool readPayload(int input, Message& request) {
    std::size_t bytes = request.number("bytes");
    try {
        requireMemory(2.0 * static_cast<double>(bytes), "the input");
    } catch (const OutOfMemory&) {
        std::string piece(1 << 16, '\0');
        while (bytes > 0 && readExactly(input, piece.data(), std::min(bytes, piece.size())))
            bytes -= std::min(bytes, piece.size());
        throw;
    }
    request.payload.resize(bytes);
    return readExactly(input, request.payload.data(), bytes);
}

} // namespace

std::string serveVersion() {
    // The second number rises with any change to the messages.
    return FFTI_VERSION "/1";
}

void serve(int input, int output) {
    try {
        writeMessage(output, {std::string(greetingStart) + serveVersion()});
        while (auto request = readMessageLine(input)) {
            try {
                if (!readPayload(input, *request))
                    return;
                writeMessage(output, replyTo(*request));
            } catch (const Error& error) {
                writeMessage(output, {"error", {}, error.what()});
            }
        }
    } catch (const Nonsense&) {
        throw Error("serve takes requests from another FFT Inspector, which starts it for --host");
    }
}

} // namespace ffti
