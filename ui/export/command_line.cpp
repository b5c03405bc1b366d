#include "ui/export/command_line.h"

#include "core/diagnosis/diagnosis.h"
#include "core/engines/outside/command_words.h"
#include "core/experiment/edits.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <algorithm>

namespace ffti {
namespace {

/// The value of --plant, unless it would pick other mistakes than these.
std::optional<std::string> plantOption(const Chain& chain, const Transform& transform) {
    const auto plantable = plantableMistakes(transform);
    std::vector<std::string> names;
    for (const Mistake& mistake : chain) {
        const auto picked = std::ranges::find_if(plantable, [&](const PlantableMistake& entry) {
            return entry.mistake.cause == mistake.cause && entry.mistake.form == mistake.form;
        });
        if (picked == plantable.end() || picked->mistake != mistake)
            return std::nullopt;
        names.push_back(mistake.cause + ":" + mistake.form);
    }
    return fmt::format("{}", fmt::join(names, ","));
}

bool isPlainEngine(const Comparison& comparison, SideId id) {
    const Side& side = comparison.experiment.side(id);
    return side.runsOneThat(isBuiltIn) && side.undone.empty() && !comparison.side(id).recorded;
}

/// False if the step has a second signal, which these options don't give.
bool addStepWords(CommandWords& words, const SpectralStep& step) {
    if (const auto* filter = std::get_if<Filter>(&step))
        words.insert(words.end(), {"--filter", filter->text()});
    if (const auto* keep = std::get_if<Keep>(&step))
        words.insert(words.end(), {"--keep", nameOf(*keep)});
    if (const auto* brush = std::get_if<Brush>(&step))
        for (const BrushStroke& stroke : brush->strokes)
            words.insert(words.end(), {stroke.restores ? "--restore" : "--erase", stroke.text()});
    return !std::holds_alternative<Combination>(step);
}

} // namespace

CommandWords compareCommandFor(const Comparison& comparison) {
    const Experiment& experiment = comparison.experiment;
    const Transform& transform = experiment.transform;
    const auto* spec = experiment.signal ? std::get_if<SignalSpec>(&experiment.signal->source) : nullptr;
    const auto planted = plantOption(experiment.b.planted, transform);
    if (spec == nullptr || !planted || !experiment.a.planted.empty() || !isPlainEngine(comparison, SideId::A) ||
        !isPlainEngine(comparison, SideId::B))
        return {};

    const Signal& signal = *experiment.signal;
    CommandWords words{"compare"};
    const auto add = [&](const char* option, const std::string& value, bool needed = true) {
        if (needed)
            words.emplace_back(option);
        if (needed && !value.empty())
            words.push_back(value);
    };
    add("--signal", spec->text());
    add("--shape", formatShape(unpaddedShape(experiment)));
    add("--sample-rate", fmt::format("{}", experiment.sampleRate), spec->needsSampleRate());
    if (signal.segment)
        add("--segment", formatSegment(*signal.segment));
    add("--window", nameOf(signal.window), signal.window != Window::None);
    add("--pad", std::to_string(signal.padding), signal.padding != 1);
    add("--repair", {}, signal.repaired);
    add("--kind", nameOf(transform.kind));
    add("--inverse", {}, transform.kind == Kind::C2C && transform.isInverse());
    add("--axes", fmt::format("{}", fmt::join(transform.axes, ",")), transform.axes != defaultAxes(transform.shape));
    add("--norm", nameOf(transform.norm), transform.norm != Norm::None);
    add("--precision", nameOf(transform.precision));
    add("--in-place", {}, transform.placement == Placement::InPlace);
    for (const SpectralStep& step : experiment.steps)
        if (!addStepWords(words, step))
            return {};
    add("--a", nameOf(std::get<EngineSpec>(experiment.a.source)));
    add("--b", nameOf(std::get<EngineSpec>(experiment.b.source)));
    add("--plant", *planted, !planted->empty());
    add("--fix-for", experiment.fixFor, !experiment.fixFor.empty());
    add("--strict", {}, experiment.criteria.strict);
    if (experiment.criteria.tolerance)
        add("--tolerance", fmt::format("{}", *experiment.criteria.tolerance));
    return words;
}

std::string shellCommand(const CommandWords& words) {
    std::string command = "fft-inspector";
    for (const std::string& word : words)
        command += " " + quotedForShell(word);
    return command;
}

} // namespace ffti
