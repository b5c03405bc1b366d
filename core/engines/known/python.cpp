#include "core/engines/engine_type.h"
#include "core/engines/outside/array_message.h"
#include "core/engines/outside/hosted_routine.h"
#include "core/engines/outside/routine_data.h"
#include "python_host.h"

// A Python callable. Its host is the Python package's _host.py, whose text is built in, so that it needn't be
// installed.
namespace ffti::known_engines::python {
namespace {

class PythonCallable final : public HostedRoutine {
public:
    explicit PythonCallable(const EngineSpec& spec) : HostedRoutine(spec) {
        if (const std::string place = spec.target.substr(0, spec.target.rfind(':')); place.ends_with(".py"))
            setFile(place);
    }

    RoutineAnswer call(const RoutineCall& call, const std::stop_token& stop) override {
        const Transform& transform = call.transform;
        const RoutineData data(transform, spec().options, call.input);
        Message request = messageOf("call", data.input());
        // A half spectrum doesn't say whether the signal's length is even or odd.
        if (transform.kind == Kind::C2R) {
            Shape lengths;
            for (const int axis : transform.axes)
                lengths.push_back(transform.shape[axis]);
            request.fields["lengths"] = formatShape(lengths);
        }
        return exchange(transform, request, stop,
                        [&](const Message& reply) { return RoutineAnswer{data.resultFrom({arrayIn(reply)})}; });
    }

private:
    std::unique_ptr<Link> startHost() override {
        const EngineOptions& options = spec().options;
        if (!options.socket.empty())
            return std::make_unique<Link>(options.socket, transcript());
        const auto [place, name] = placeAndName(spec().target, "MODULE:NAME or FILE.py:NAME");
        const std::string interpreter = options.program.empty() ? "python3" : options.program;
        // -B: a cached module could hide an edit that was made within the same second. -u: a crash loses no output.
        return std::make_unique<Link>(
            Link::Launch{{interpreter, "-B", "-u", "-c", pythonHostText, "3", options.arrays, place, name}, {3}},
            transcript());
    }

    std::string describe() const override {
        return files().empty() ? "a Python callable" : "a Python callable in " + files().front();
    }
};

} // namespace

EngineType type() {
    return {.id = "python",
            .place = 60,
            .nature = EngineType::Nature::UsersCode,
            .title = [](const EngineSpec& spec) { return spec.target.substr(spec.target.rfind(':') + 1); },
            .makeRoutine = [](const EngineSpec& spec) -> std::unique_ptr<Routine> {
                return std::make_unique<PythonCallable>(spec);
            }};
}

} // namespace ffti::known_engines::python
