#include "core/experiment/guesses.h"

#include "core/array/cells.h"
#include "core/array/operations.h"

#include <fmt/format.h>

namespace ffti {
namespace {

struct Way {
    Experiment experiment;
    /// Completes "The transform wasn't stated in full, so ...".
    std::string choice;
};
using Ways = std::vector<Way>;

const Dataset* inputOf(const Experiment& experiment) {
    return experiment.signal ? std::get_if<Dataset>(&experiment.signal->source) : nullptr;
}

const OwnResult* resultOf(const Experiment& experiment, SideId side) {
    return std::get_if<OwnResult>(&experiment.side(side).source);
}

/// The result that is asked about.
const OwnResult* observedOf(const Experiment& experiment) {
    const OwnResult* b = resultOf(experiment, SideId::B);
    return b != nullptr ? b : resultOf(experiment, SideId::A);
}

Index partsOf(const Array& values) {
    return values.size() * (values.isComplex() ? 2 : 1);
}

bool hasOutputSize(const Experiment& experiment) {
    const Transform& transform = experiment.transform;
    const Index parts = elementCount(transform.outputShape()) * (transform.kind == Kind::C2R ? 1 : 2);
    return partsOf(observedOf(experiment)->data.values) == parts;
}

bool isReal(const Array& values) {
    for (Index cell = 0; cell < values.size(); ++cell)
        if (values.at(cell).imag() != 0)
            return false;
    return true;
}

void addKinds(Ways& ways, const Experiment& guessed) {
    const Transform& transform = guessed.transform;
    const Array& observed = observedOf(guessed)->data.values;
    const auto add = [&](Experiment experiment, Kind kind, const Shape& shape) {
        experiment.transform.kind = kind;
        experiment.transform.shape = shape;
        // Past the half spectrum's size, even some of the values show that all bins were meant.
        const bool beyondHalf = kind == Kind::C2C && observed.size() > elementCount(transform.outputShape());
        if (beyondHalf || hasOutputSize(experiment) || (kind == Kind::C2C && hasGaps(observedOf(guessed)->data)))
            ways.push_back({experiment, "it was taken as " + experiment.transform.describe()});
    };
    if (transform.kind == Kind::R2C)
        return add(guessed, Kind::C2C, transform.shape);

    const Dataset* input = inputOf(guessed);
    if (transform.kind != Kind::C2C || input == nullptr || hasOutputSize(guessed))
        return;
    if (!transform.isInverse() && isReal(input->values)) {
        Experiment real = guessed;
        std::get<Dataset>(real.signal->source).values = converted(input->values, realType(input->values.precision()));
        add(real, Kind::R2C, transform.shape);
    }
    if (observed.isComplex() || guessed.signal->padding != 1)
        return;
    for (const Index odd : {0, 1}) {
        Shape shape = transform.shape;
        shape[transform.halvedAxis()] = 2 * (shape[transform.halvedAxis()] - 1) + odd;
        if (shape[transform.halvedAxis()] > 1)
            add(guessed, Kind::C2R, shape);
    }
}

/// Pairs of reals as complex values, or printed complex values as two columns of reals.
std::optional<Dataset> pairedOtherwise(const Dataset& data) {
    Shape shape = data.values.shape();
    if (hasGaps(data))
        return std::nullopt;
    if (!data.values.isComplex()) {
        if (shape.size() < 2 || shape.back() != 2)
            return std::nullopt;
        shape.pop_back();
        return joinInterleavedParts(data, shape);
    }
    if (!data.printing || shape.size() != 1)
        return std::nullopt;
    return splitIntoParts(data, {shape[0], 2});
}

void addPairing(Ways& ways, const Experiment& guessed, const OpenChoices& open) {
    Experiment experiment = guessed;
    Dataset* trusted = nullptr;
    if (!experiment.signal)
        trusted = &std::get<OwnResult>(experiment.a.source).data;
    else if (experiment.signal->padding == 1)
        trusted = std::get_if<Dataset>(&experiment.signal->source);
    const auto other = trusted != nullptr ? pairedOtherwise(*trusted) : std::nullopt;
    if (!other)
        return;
    const bool complex = other->values.isComplex();
    if (!complex && !experiment.signal)
        return;
    Transform& transform = experiment.transform;
    if (open.kind)
        transform.kind = complex ? Kind::C2C : Kind::R2C;
    if (transform.kind == Kind::C2R || (transform.kind == Kind::R2C && complex))
        return;
    // A call's choice of axes carries over: all of them, or as many of the last.
    const bool all = std::ssize(transform.axes) == transform.rank();
    transform.shape = other->values.shape();
    Axes axes = all ? defaultAxes(transform.shape) : allAxes(transform.rank());
    if (!all && axes.size() > transform.axes.size())
        axes.erase(axes.begin(), axes.end() - std::ssize(transform.axes));
    transform.axes = axes;
    *trusted = *other;
    const std::string choice =
        fmt::format("{} was read as {} {} values, for {}", other->name, formatShape(transform.shape),
                    complex ? "complex" : "real", transform.describe());
    // Two columns of reals are seldom meant, so only a result of the right size speaks for them.
    if (complex || hasOutputSize(experiment))
        ways.push_back({experiment, choice});
}

void addAxes(Ways& ways, const Experiment& guessed) {
    const Transform& transform = guessed.transform;
    if (guessed.signal || transform.kind != Kind::C2C)
        return;
    for (unsigned set = 1; set < 1U << transform.rank(); ++set) {
        Experiment experiment = guessed;
        experiment.transform.axes = allAxes(transform.rank());
        std::erase_if(experiment.transform.axes, [set](int axis) { return (set >> axis & 1U) == 0; });
        if (std::ssize(experiment.transform.axes) > maxTransformedAxes)
            continue;
        const Index length = experiment.transform.length();
        if (length > 1 && length != transform.length())
            ways.push_back({experiment, "the expected result was taken as " + experiment.transform.describe()});
    }
}

void addUnmirrored(Ways& ways, const Experiment& guessed) {
    Experiment experiment = guessed;
    experiment.transform.kind = Kind::C2C;
    for (Side* side : {&experiment.a, &experiment.b}) {
        auto* own = std::get_if<OwnResult>(&side->source);
        if (own == nullptr)
            continue;
        if (own->storage.layout != Layout::Full)
            return;
        own->storage.layout = Layout::Natural;
    }
    ways.push_back({experiment, "it was taken as " + experiment.transform.describe()});
}

Ways otherWays(const Experiment& guessed, const OpenChoices& open) {
    Ways ways;
    const OwnResult* observed = observedOf(guessed);
    if (observed == nullptr || observed->input)
        return ways;
    if (open.fullLayout && observed->storage.layout == Layout::Full && guessed.transform.kind == Kind::R2C)
        addUnmirrored(ways, guessed);
    // A declared layout says what the result is.
    if (observed->storage.layout != Layout::Natural)
        return ways;
    if (open.kind && guessed.signal)
        addKinds(ways, guessed);
    if (open.pairing)
        addPairing(ways, guessed, open);
    if (open.axes)
        addAxes(ways, guessed);
    return ways;
}

/// Less is better.
auto wrongnessOf(const Settled& settled) {
    const Diagnosis& diagnosis = settled.assessment->diagnosis;
    const std::size_t mistakes = diagnosis.explanations.empty() ? 0 : diagnosis.explanations.front().chain.size();
    return std::tuple(diagnosis.verdict, mistakes, !hasOutputSize(settled.experiment));
}

bool agreesWhole(const Settled& settled) {
    const bool isFull = observedOf(settled.experiment)->storage.layout == Layout::Full;
    return settled.comparison->agree && (isFull || hasOutputSize(settled.experiment));
}

} // namespace

Settled settleGuesses(const Experiment& experiment, const OpenChoices& open, const std::stop_token& stop) {
    const Ways ways = otherWays(experiment, open);
    if (ways.empty())
        return {experiment};
    std::vector<Settled> candidates{{experiment, {}, evaluate(experiment, {stop})}};
    for (const Way& way : ways) {
        if (agreesWhole(candidates.back()))
            break;
        const Warning note{"guess", fmt::format("The transform wasn't stated in full, so {}.", way.choice)};
        candidates.push_back({way.experiment, {note}, evaluate(way.experiment, {stop})});
    }
    // Where one way agrees, no other is worth a search.
    if (agreesWhole(candidates.back()))
        candidates.erase(candidates.begin(), candidates.end() - 1);
    for (Settled& candidate : candidates)
        candidate.assessment = std::make_shared<const Assessment>(assess(*candidate.comparison, stop));
    return *std::ranges::min_element(candidates, {}, wrongnessOf);
}

} // namespace ffti
