#include "core/engines/engine_type.h"
#include "core/engines/helper_program.h"
#include "core/engines/outside/hosted_routine.h"
#include "core/engines/outside/routine_data.h"

#include <limits>

// A function in a shared library, called by routine_host/, which describes the messages.
namespace ffti::known_engines::function {
namespace {

constexpr auto form = "LIBRARY.so:NAME";

// Buffers are filled with one byte. These make ordinary numbers in every format, and differ so that a copy from one
// guard to the other shows.
constexpr int inputGuard = 0x40;
constexpr int outputGuard = 0xc0;

/// NaN in every floating format, or a large integer.
int poisonFor(const EngineOptions& options) {
    return options.format && isFixedPoint(*options.format) ? 0x55 : 0xff;
}

/// One of the two buffers, for a report of what was touched outside it.
struct Buffer {
    std::string name;
    Index bytes;
    Index elementBytes;

    Index elementAt(Index byte) const { return (byte - wrapped(byte, elementBytes)) / elementBytes; }

    std::string describe(Index firstByte, Index lastByte) const {
        const Index first = elementAt(firstByte);
        const Index last = elementAt(lastByte);
        const std::string which =
            first == last ? fmt::format("element {}", first) : fmt::format("elements from {} to {}", first, last);
        return fmt::format("{} of its {}, whose elements are 0 to {}", which, name, bytes / elementBytes - 1);
    }
};

class LibraryFunction final : public HostedRoutine {
public:
    explicit LibraryFunction(const EngineSpec& spec) : HostedRoutine(spec) {
        setFile(spec.target.substr(0, spec.target.rfind(':')));
    }

    bool usesOurBuffers() const override { return true; }

    RoutineAnswer call(const RoutineCall& call, const std::stop_token& stop) override {
        const Transform& transform = call.transform;
        if (std::ranges::max(transform.shape) > std::numeric_limits<int>::max())
            throw Error("a function takes each length as an int, and {} is too long", formatShape(transform.shape));
        const bool inPlace = transform.placement == Placement::InPlace;
        const RoutineData data(transform, spec().options, call.input);
        const int poison = poisonFor(spec().options);
        const Message request{"call",
                              {{"shape", formatShape(transform.shape)},
                               {"output", std::to_string(data.rawOutputBytes(inPlace))},
                               {"in-place", inPlace ? "1" : "0"},
                               {"fill", std::to_string(call.poisonsOutput ? poison : 0)},
                               {"input-guard", std::to_string(call.poisonsGuards ? poison : inputGuard)},
                               {"output-guard", std::to_string(call.poisonsGuards ? poison : outputGuard)}},
                              data.rawInput(inPlace)};
        const Buffer input{"input", std::ssize(request.payload), data.partBytes() * (data.input().isComplex() ? 2 : 1)};
        const Buffer output{inPlace ? "buffer" : "output", data.rawOutputBytes(inPlace),
                            data.partBytes() * (data.outputIsComplex() ? 2 : 1)};

        return exchange(transform, request, stop, [&](const Message& reply) {
            std::string outside;
            if (reply.fields.contains("outside"))
                outside = (reply.text("outside") == "input" ? input : output)
                              .describe(reply.number<Index>("first"), reply.number<Index>("last"));
            if (reply.verb == "fault")
                throw RoutineFailure(RoutineFailure::Kind::OutOfBounds, titleOf(spec()), transform,
                                     "reached for " + outside);
            if (std::ssize(reply.payload) != output.bytes)
                throw Nonsense();
            return RoutineAnswer{.result = data.resultFromRaw(reply.payload, inPlace),
                                 .trespass = outside.empty() ? "" : "wrote to " + outside};
        });
    }

private:
    std::unique_ptr<Link> startHost() override {
        auto [library, name] = placeAndName(spec().target, form);
        // Without a slash, the loader would look everywhere but in the current folder.
        if (std::error_code ignored; std::filesystem::exists(library, ignored))
            library = std::filesystem::absolute(library);
        return std::make_unique<Link>(Link::Launch{{findHelperProgram("fft-inspector-routine"), library, name}, {3}},
                                      transcript());
    }

    std::string describe() const override { return "a function in " + placeAndName(spec().target, form).first; }
};

} // namespace

EngineType type() {
    return {.id = "function",
            .place = 40,
            .nature = EngineType::Nature::UsersCode,
            .title = [](const EngineSpec& spec) { return spec.target.substr(spec.target.rfind(':') + 1); },
            .makeRoutine = [](const EngineSpec& spec) -> std::unique_ptr<Routine> {
                return std::make_unique<LibraryFunction>(spec);
            }};
}

} // namespace ffti::known_engines::function
