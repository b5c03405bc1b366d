#include "core/teaching/pin_labels.h"

#include "core/experiment/edits.h"
#include "core/experiment/input.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

namespace ffti {
namespace {

/// Always the same number of phrases, each about one setting.
std::vector<std::string> settingsOf(const Pin& pin) {
    const Signal& signal = pin.signal;
    return {nameOfSource(signal.source),
            beforePadding(signal, pin.transform).describe(),
            pin.sampleRate > 0 ? fmt::format("sampled at {} Hz", pin.sampleRate) : "no sample rate",
            signal.segment ? "samples " + formatSegment(*signal.segment) : "all samples",
            signal.window == Window::None ? "no window" : nameOf(signal.window) + " window",
            signal.padding > 1 ? fmt::format("padded to {}×", signal.padding) : "not padded",
            pin.steps.empty() ? "no steps" : describeSteps(pin.steps, pin.sampleRate)};
}

} // namespace

std::vector<std::string> pinLabels(const Experiment& experiment) {
    std::vector<std::vector<std::string>> settings;
    std::ranges::transform(experiment.pins, std::back_inserter(settings), settingsOf);
    settings.push_back(settingsOf(pinOf(experiment)));

    std::vector<std::string> labels;
    for (const std::vector<std::string>& own : settings) {
        std::vector<std::string> telling;
        for (std::size_t i = 0; i < own.size(); ++i)
            if (std::ranges::any_of(settings, [&](const auto& other) { return other[i] != own[i]; }))
                telling.push_back(own[i]);
        const std::string lead = labels.size() < experiment.pins.size() ? "pinned" : "now";
        labels.push_back(telling.empty() ? lead : fmt::format("{}: {}", lead, fmt::join(telling, ", ")));
    }
    return labels;
}

} // namespace ffti
