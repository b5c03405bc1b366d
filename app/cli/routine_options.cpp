#include "app/cli/routine_options.h"

#include "core/engines/outside/remote_engine.h"
#include "core/engines/outside/routine.h"
#include "core/support/text.h"

#include <cmath>

namespace ffti {
namespace {

/// Each is also the id of its engine.
constexpr std::array codeOptions{"function", "command", "python"};

double timeLimitFrom(const Arguments& arguments) {
    const auto text = arguments.find("time-limit");
    if (!text)
        return 0;
    const double seconds = parseNumber(*text, "--time-limit");
    if (!std::isfinite(seconds) || seconds <= 0)
        throw Error("--time-limit needs a number of seconds above 0, not {}", *text);
    return seconds;
}

EngineSpec usersCodeFrom(const Arguments& arguments, const std::string& id, const CallPreset* call) {
    EngineSpec spec{id, arguments.require(id)};
    spec.options = {.timeLimit = timeLimitFrom(arguments),
                    .format = numberFormatFrom(arguments),
                    .program = arguments.find("interpreter").value_or(""),
                    .arrays = arguments.find("arrays").value_or(""),
                    .socket = arguments.find("python-socket").value_or("")};
    // Complex values are always interleaved, so only a packed spectrum is the call's to decide.
    if (call != nullptr && call->layout != Layout::Split) {
        spec.options.layout = call->layout;
        spec.options.packedScale = call->packedScale;
    }
    return spec;
}

} // namespace

Options routineOptions() {
    return {{"function", "LIB.so:NAME", "Your void NAME(const T* in, T* out, int n), with an int for each axis"},
            {"command", "COMMAND", "Your program, such as './fft {in} {out} {shape}', run without a shell"},
            {"python", "MODULE:NAME", "Your Python callable, from a module or from FILE.py"},
            {"arrays", "LIBRARY", "What it takes: numpy, cupy, torch or torch:cuda; default by its module"},
            {"interpreter", "PROGRAM", "The Python to run it in; default python3"},
            {"python-socket", "PATH", ""},
            {"host", "[USER@]HOST", "Run the engine there, through your ssh; by default its cufft, if that can run"},
            {"remote-program", "PATH", "FFT Inspector on that host, if it isn't on PATH there"},
            {"time-limit", "SECONDS",
             fmt::format("For one call of your code, default {:g}; or for a host's silence, default 60",
                         defaultTimeLimit)}};
}

bool hasRoutine(const Arguments& arguments) {
    return arguments.has("host") || std::ranges::any_of(codeOptions, [&](const char* id) { return arguments.has(id); });
}

EngineSpec onHost(const Arguments& arguments, const EngineSpec& builtIn) {
    const auto host = arguments.find("host");
    if (!host)
        return builtIn;
    if (!builtIn.target.empty())
        throw Error("a library can't be named on another machine: set FFT_INSPECTOR_CUFFT there");
    if (host->empty())
        throw Error("--host is empty: give HOST or USER@HOST");
    EngineSpec spec{
        .id = builtIn.id,
        .host = *host,
        .options = {.timeLimit = timeLimitFrom(arguments), .program = arguments.find("remote-program").value_or("")}};
    requireHost(spec);
    return spec;
}

std::optional<EngineSpec> engineFrom(const Arguments& arguments, const std::string& option, const CallPreset* call) {
    for (const char* id : codeOptions) {
        if (!arguments.has(id))
            continue;
        for (const std::string other : {"function", "command", "python", "host", option.c_str()})
            if (other != id && arguments.has(other))
                throw Error("--{} and --{} each name what is to run: give one of them", id, other);
        return usersCodeFrom(arguments, id, call);
    }
    if (const auto format = numberFormatFrom(arguments))
        throw Error("--precision {} describes your own code, and the engines run in single or double", nameOf(*format));
    if (const auto named = arguments.engine(option))
        return onHost(arguments, *named);
    if (!arguments.has("host"))
        return std::nullopt;
    const EngineSpec plain = onHost(arguments, engines::fftw);
    return acceleratedEngine(plain).value_or(plain);
}

std::optional<NumberFormat> numberFormatFrom(const Arguments& arguments) {
    return findName<NumberFormat>(arguments.find("precision").value_or(""));
}

std::optional<Precision> precisionFrom(const Arguments& arguments) {
    const auto name = arguments.find("precision");
    if (!name)
        return std::nullopt;
    if (numberFormatFrom(arguments))
        return Precision::Double;
    if (!findName<Precision>(*name))
        throw Error("unknown --precision '{}': choose one of {}, {}", *name, allNames<Precision>(),
                    allNames<NumberFormat>());
    return findName<Precision>(*name);
}

void relayPrinted(const EngineSpec& spec) {
    fmt::print(stderr, "{}", engine(spec).printed());
}

} // namespace ffti
