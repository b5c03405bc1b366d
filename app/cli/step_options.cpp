#include "app/cli/step_options.h"

#include "app/cli/array_options.h"
#include "core/experiment/step_fit.h"

namespace ffti {
namespace {

SignalSource secondSignalFrom(const Arguments& arguments, const Arguments::Given& given,
                              std::vector<Warning>& warnings) {
    const auto& [option, value] = given;
    constexpr std::string_view generated = "signal:";
    if (value.starts_with(generated))
        return SignalSpec::parse(value.substr(generated.size()));
    const FoundArray found = readArgument(value, arguments, "second");
    for (const ReadNote& note : found.notes)
        warnings.push_back({"reading", fmt::format("--{}: {}", option, withFlags(note, "second"))});
    return found.dataset;
}

Filter filterFrom(std::string_view text, const Experiment& experiment) {
    Filter filter = Filter::parse(text, experiment.sampleRate);
    checkLimit(filter.limits.back(), experiment);
    return filter;
}

} // namespace

Options stepOptions() {
    return Options{{"filter", "FILTER",
                    "lowpass:cutoff=F, highpass, sharpen, bandpass:low=F:high=F or notch, with edge=hard or gaussian; "
                    "F is in cycles per sample, or ends in Hz"},
                   {"keep", "magnitude|phase", "Set each phase to 0, or each magnitude to 1"},
                   {"phase-from", "ARRAY", "Take the phases of this array, or of signal:SPEC"},
                   {"convolve", "ARRAY", "With this array, or with signal:SPEC; circular, unless --pad makes room"},
                   {"unit-sum", "", "Divide the kernel of --convolve by its sum"},
                   {"erase", "BINS",
                    "Zero these bins and their partners, as in 3,5 or 3,5/3,9:width=3; tied=no spares partners"},
                   {"restore", "BINS", "Take these bins back from the filters and erasures just before"}} +
           readOptionsOf("second");
}

bool givesSteps(const Arguments& arguments) {
    return std::ranges::any_of(stepOptions(), [&](const Option& option) { return arguments.has(option.name); });
}

Steps stepsFrom(const Arguments& arguments, const Experiment& experiment, std::vector<Warning>& warnings) {
    if (arguments.has("unit-sum") && !arguments.has("convolve"))
        throw Error("--unit-sum is about the kernel of --convolve: give that too");
    Steps steps;
    for (const Arguments::Given& given : arguments.inOrder()) {
        const auto& [option, value] = given;
        if (option == "filter")
            steps.emplace_back(filterFrom(value, experiment));
        else if (option == "keep")
            steps.emplace_back(parseName<Keep>(value, "--keep"));
        else if (option == "phase-from")
            steps.emplace_back(Combination{Combination::Use::Phase, secondSignalFrom(arguments, given, warnings)});
        else if (option == "convolve")
            steps.emplace_back(Combination{Combination::Use::Convolution, secondSignalFrom(arguments, given, warnings),
                                           arguments.has("unit-sum")});
        else if (option == "erase" || option == "restore")
            addStroke(steps, BrushStroke::parse(value, option == "restore"));
    }
    checkSteps(steps, experiment.transform.shape);
    for (const std::string& sentence : resizingsOf(steps, experiment.transform))
        warnings.push_back({"second-resized", sentence});
    return steps;
}

} // namespace ffti
