#include "core/diagnosis/report/explanations.h"

#include "core/analysis/hermitian.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/report/error_site.h"
#include "core/diagnosis/search/proof.h"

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
        : trial(&of), run(of.problem().transformer().run(of.program().plan(),
                                                         {&probe, of.program().inputSteps(), View::Holes::Filled})) {}

    double operator[](Index part) const { return resultView(run, trial->program().outputSteps())[part]; }
};

/// The first part that both write, and differently.
std::optional<Index> firstDifference(const Response& a, const Response& b) {
    const Index count = std::min(a.trial->program().form().parts(), b.trial->program().form().parts());
    double size = 0;
    for (Index part = 0; part < count; ++part) {
        size = std::fmax(size, std::abs(a[part]));
        if (part > 0 && std::abs(a[part] - b[part]) > 1e-3 * size)
            return part;
    }
    return std::abs(a[0] - b[0]) > 1e-3 * size ? std::optional<Index>(0) : std::nullopt;
}

/// Equal or even lengths make different mistakes the same function.
Probe probeOfOtherSize(Transform transform) {
    constexpr std::array<Index, maxRank> lengths{5, 7, 9};
    transform.shape.assign(lengths.end() - transform.rank(), lengths.end());
    return {
        probeFor(transform).array(),
        fmt::format("No input of this size tells them apart, so at this size either fix will do. To see which it is, "
                    "run this probe through your code at the size {}, and diagnose that.",
                    formatShape(transform.shape))};
}

Probe probeSeparating(const Parts& probe, const Response& first, const Response& second, Index part,
                      std::size_t number) {
    const Form form = outputForm(first.trial->problem().transform());
    const char* which = !form.complex ? "value" : part % 2 == 0 ? "real part" : "imaginary part";
    return {
        probe.array(),
        fmt::format("Run the probe, {} {} values with no symmetry, through your code and diagnose that. The {} at {} "
                    "will be {} if explanation 1 is right, and {} if explanation {} is.",
                    formatShape(probe.array().shape()), probe.array().isComplex() ? "complex" : "real", which,
                    formatCell(part / form.width(), form.shape), formatValue(first[part]), formatValue(second[part]),
                    number)};
}

Explanation explanationOf(const Trial& trial, const Highlight& differing, std::string_view fixFor) {
    Explanation explanation{.chain = trial.program().chain(),
                            .error = trial.fit().error,
                            .summary = summaryOf(trial.program()),
                            .highlight = differing};
    const Index outputCells = elementCount(trial.problem().transform().outputShape());
    const Index inputCells = elementCount(trial.problem().transform().inputShape());
    for (const auto& link : trial.program().links()) {
        Wording wording = link->cause->describe(link->mistake, *link->setting);
        explanation.fix.append(explanation.fix.empty() ? "" : " ").append(wording.fixes[fixFor]);
        std::erase_if(wording.highlight.outputCells, [&](Index cell) { return cell >= outputCells; });
        std::erase_if(wording.highlight.inputCells, [&](Index cell) { return cell >= inputCells; });
        if (!wording.highlight.outputCells.empty() || !wording.highlight.inputCells.empty())
            explanation.highlight = std::move(wording.highlight);
    }
    return explanation;
}

/// The ties, less those that only restate an earlier one, and the probe for them.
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

} // namespace

std::string summaryOf(const Program& program) {
    std::string summary;
    for (const auto& link : program.links())
        summary.append(summary.empty() ? "" : " ").append(link->cause->describe(link->mistake, *link->setting).summary);
    return summary;
}

void addExplanations(Diagnosis& diagnosis, const std::vector<Trial>& proved, const Trial& intended,
                     std::string_view fixFor) {
    const Rank best(proved.front());
    const auto rest = std::ranges::find_if(proved, [&](const Trial& trial) { return Rank(trial) != best; });
    std::vector<const Trial*> shown = distinctTies({proved.begin(), rest}, diagnosis.probe);
    const std::size_t ties = shown.size();
    // A runner-up is worth a line only if it is another story altogether.
    for (auto trial = rest; trial != proved.end() && shown.size() < 2; ++trial)
        if (trial->program().length() == 1 && best.length == 1 && !trial->isOverlong() && !best.isPlain() &&
            !trial->program().hasCausesOf(proved.front().program()))
            shown.push_back(&*trial);
    const Highlight differing{"The cells that differ", {}, differingCells(intended)};
    for (const Trial* trial : shown) {
        diagnosis.explanations.push_back(explanationOf(*trial, differing, fixFor));
        diagnosis.explanations.back().tied = ties > 1 && diagnosis.explanations.size() <= ties;
    }
}

} // namespace ffti::causes
