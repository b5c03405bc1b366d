#include "core/diagnosis/report/warnings.h"

#include "core/analysis/hermitian.h"
#include "core/analysis/tolerance.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/search/proof.h"
#include "core/support/text.h"

#include <cmath>

namespace ffti::causes {
namespace {

Warning outlierAt(Index cell, const Shape& shape, double error, double othersRms) {
    return {"outlier-bins",
            fmt::format("The value at {} is off by {}, against about {} for the others. The norm hides it behind much "
                        "larger values, so look at it, or remove the input's mean and compare again.",
                        formatCell(cell, shape), formatError(error), formatError(othersRms))};
}

std::optional<Warning> ifOutlier(const ErrorNorms& norms, double valueThere, const Transform& transform) {
    const auto count = static_cast<double>(norms.compared);
    if (norms.compared < 8 || norms.worstError == 0)
        return std::nullopt;
    const double worstShare = std::pow(norms.worstError / norms.errorRms, 2) / count;
    const double othersRms = norms.errorRms * std::sqrt(std::max(0.0, 1 - worstShare));
    // Rounding alone leaves a fraction of the peak's last bit in a few bins, and each bin its own last bits.
    const bool beyondRounding = norms.worstError > 0.75 * epsilonOf(transform.precision) * norms.peak &&
                                norms.worstError > roundingTolerance(transform, norms.baselineRms) * valueThere &&
                                norms.worstError > roundingTolerance(transform, norms.baselineRms) * norms.baselineRms;
    if (!beyondRounding || norms.worstError < std::clamp(std::sqrt(count) / 3, 4.0, 10.0) * othersRms)
        return std::nullopt;
    return outlierAt(norms.worstOffset, transform.outputShape(), norms.worstError, othersRms);
}

} // namespace

Index comparedCells(const Trial& trial) {
    const bool paired =
        trial.observed().isComplex() || (trial.reading() == Reading::Parts && trial.program().form().complex);
    return paired ? (trial.fit().scored + 1) / 2 : trial.fit().scored;
}

std::optional<Warning> hermitianWarning(const Evidence& evidence) {
    if (evidence.transform.kind != Kind::C2R || !evidence.input)
        return std::nullopt;
    const HermitianCheck check = checkHermitian(evidence.input->values, evidence.transform, inputUnit(*evidence.input));
    if (check.holds())
        return std::nullopt;
    return Warning{
        "non-hermitian",
        fmt::format("{} of the input's {} DC and Nyquist bins {} the Hermitian symmetry, the first at {}. C2R is "
                    "undefined for such input, so results that agree do so by luck: repair the input.",
                    check.brokenBins.size(), check.edgeBins, check.brokenBins.size() == 1 ? "breaks" : "break",
                    formatCell(check.brokenBins.front(), evidence.transform.inputShape()))};
}

std::optional<Warning> outlierWarning(const ErrorNorms& norms, const Array& expected, const Transform& transform) {
    return ifOutlier(norms, std::abs(expected.at(norms.worstOffset)), transform);
}

std::optional<Warning> outlierWarning(const Trial& trial) {
    const Fit& fit = trial.fit();
    const Transform& transform = trial.problem().transform();
    if (fit.worst.empty())
        return std::nullopt;
    const Residual& worst = fit.worst.front();
    const Index cell = std::max<Index>(bufferPart(trial.reading(), worst.part), 0) / trial.program().form().width();
    if (!fit.holds)
        return outlierAt(cell, transform.outputShape(), worst.size, trial.observed().unit(worst.part));
    if (trial.observed().isPrinted() || trial.allowance().noise > 0)
        return std::nullopt;
    return ifOutlier({.baselineRms = trial.allowance().rms,
                      .errorRms = fit.residual,
                      .peak = fit.peak,
                      .worstError = worst.size,
                      .worstOffset = cell,
                      .compared = fit.scored},
                     std::abs(worst.predicted), transform);
}

void addEvidenceWarnings(std::vector<Warning>& warnings, const Trial& trial) {
    const Fit& fit = trial.fit();
    constexpr double fewDigits = 1e-4;
    if (fit.printedTolerance > fewDigits)
        warnings.push_back(
            {"few-digits", fmt::format("The numbers have few digits, so a difference under {} can't be seen. "
                                       "Print more digits, or save a file.",
                                       formatError(fit.printedTolerance))});

    const Index compared = comparedCells(trial);
    const Index cells = trial.program().form().cells();
    const bool explains = trial.program().length() > 0;
    const bool partial = trial.observed().knownCount() < trial.observed().parts().size() ||
                         trial.observed().extent(trial.reading()) < trial.program().form().parts();
    constexpr Index fewValues = 16;
    if (explains && trial.program().links().back()->effect.selfEvident)
        return;
    if (explains && (isTone(trial) || fit.informativeCells < fewValues / 2))
        warnings.push_back(
            {"few-values",
             fmt::format("This rests on {} that {} not empty. Random input, compared whole, would "
                         "make sure of it.",
                         counted(fit.informativeCells, "value"), fit.informativeCells == 1 ? "is" : "are")});
    else if (partial && (compared < fewValues || 2 * compared < cells || fit.informativeCells == 0))
        warnings.push_back({"few-values", fmt::format("Only {} of the {} values could be compared{}.", compared, cells,
                                                      fit.informativeCells == 0 ? ", and all of them are empty" : "")});
    if (trial.isOverlong())
        warnings.push_back(
            {"extra-values", fmt::format("The result has {} values, and {} were observed. The rest were ignored.",
                                         cells, trial.observed().dataset().values.size())});
}

} // namespace ffti::causes
