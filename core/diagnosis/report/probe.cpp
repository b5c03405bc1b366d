#include "core/diagnosis/report/probe.h"

#include "core/analysis/hermitian.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <random>

namespace ffti::causes {
namespace {

constexpr std::size_t mostExplanations = 6;
constexpr Index mostWithSameCauses = 2;

/// Small whole numbers with no symmetry, so that they can be typed in.
Parts probeFor(const Transform& transform) {
    PartsBuilder values(inputForm(transform));
    std::minstd_rand random(1);
    for (Index part = 0; part < values.size(); ++part)
        values[part] = static_cast<double>(random() % 199) - 99;
    const Parts probe = values.finish();
    return transform.kind == Kind::C2R ? Parts(repairedHermitian(probe.array(), transform)) : probe;
}

/// What a program makes of the probe.
struct Response {
    const Trial* trial;
    Run run;

    Response(const Trial& of, const Parts& probe)
        : trial(&of), run(of.problem().transformer().run(of.program(), probe)) {}

    View view() const { return resultView(run, trial->program().outputSteps()); }
    double operator[](Index part) const { return view()[part]; }
};

/// The first part that both write, and differently.
std::optional<Index> firstDifference(const Response& a, const Response& b) {
    const Index count = std::min(a.trial->program().form().parts(), b.trial->program().form().parts());
    double size = 0;
    std::array<double, 1024> ofA;
    std::array<double, 1024> ofB;
    for (Index first = 0; first < count; first += std::ssize(ofA)) {
        const auto length = static_cast<std::size_t>(std::min(std::ssize(ofA), count - first));
        a.view().read(first, {ofA.data(), length});
        b.view().read(first, {ofB.data(), length});
        for (std::size_t i = 0; i < length; ++i) {
            size = std::max(size, std::abs(ofA[i]));
            if (const Index part = first + static_cast<Index>(i); part > 0 && std::abs(ofA[i] - ofB[i]) > 1e-3 * size)
                return part;
        }
    }
    return std::abs(a[0] - b[0]) > 1e-3 * size ? std::optional<Index>(0) : std::nullopt;
}

/// Equal or even lengths make different mistakes the same function.
Probe probeOfOtherSize(Transform transform) {
    constexpr std::array<Index, maxRank> lengths{2, 2, 2, 2, 3, 5, 7, 9};
    transform.shape = Shape(lengths.end() - transform.rank(), lengths.end());
    return {
        probeFor(transform).array(),
        fmt::format("No input of this size tells them apart, so at this size either fix will do. To see which it is, "
                    "run this probe through your code at the size {}, and diagnose that.",
                    formatShape(transform.shape))};
}

Probe probeSeparating(const Parts& probe, const Response& first, const Response& second, Index part,
                      std::size_t number) {
    const Form form = outputForm(first.trial->problem().transform());
    const char* which = "value";
    if (form.complex)
        which = part % 2 == 0 ? "real part" : "imaginary part";
    return {
        probe.array(),
        fmt::format("Run the probe, {} {} values with no symmetry, through your code and diagnose that. The {} at {} "
                    "will be {} if explanation 1 is right, and {} if explanation {} is.",
                    formatShape(probe.array().shape()), probe.array().isComplex() ? "complex" : "real", which,
                    formatCell(part / form.width(), form.shape), formatValue(first[part]), formatValue(second[part]),
                    number)};
}

} // namespace

std::vector<const Trial*> distinctTies(std::span<const Trial> ties, std::optional<Probe>& probe) {
    if (ties.size() == 1)
        return {ties.data()};
    const Transform& transform = ties[0].problem().transform();
    const Parts input = probeFor(transform);
    std::vector<Response> kept;
    for (const Trial& trial : ties) {
        const auto sameCauses = [&](const Response& each) {
            return each.trial->program().hasCausesOf(trial.program());
        };
        if (kept.size() == mostExplanations || std::ranges::count_if(kept, sameCauses) >= mostWithSameCauses)
            continue;
        throwIfStopped(trial.problem().stop());
        Response response(trial, input);
        if (std::ranges::any_of(
                kept, [&](const Response& each) { return sameCauses(each) && !firstDifference(each, response); }))
            continue;
        if (const auto part = kept.empty() || probe ? std::nullopt : firstDifference(kept[0], response))
            probe = probeSeparating(input, kept[0], response, *part, kept.size() + 1);
        kept.push_back(std::move(response));
    }
    if (kept.size() > 1 && !probe)
        probe = probeOfOtherSize(transform);
    std::vector<const Trial*> trials(kept.size());
    std::ranges::transform(kept, trials.begin(), &Response::trial);
    return trials;
}

Probe probeTesting(const Trial& candidate) {
    Transform transform = candidate.problem().transform();
    // A few values prove little, whatever they are.
    constexpr Index fewestCells = 16;
    std::string size;
    if (elementCount(transform.shape) < fewestCells) {
        transform.shape[transform.halvedAxis()] *= 8;
        size = " at that size";
    }
    const Array input = probeFor(transform).array();
    return {input, fmt::format("Run the probe, {} {} values with no pattern, through your code{}, and diagnose the "
                               "whole result with all its digits. That will prove this or refute it.",
                               formatShape(input.shape()), input.isComplex() ? "complex" : "real", size)};
}

} // namespace ffti::causes
