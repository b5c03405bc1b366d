#include "core/diagnosis/report/warnings.h"

#include "core/analysis/hermitian.h"
#include "core/analysis/tolerance.h"
#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/fit/local_error.h"
#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <cmath>

namespace ffti::causes {

std::optional<Warning> hermitianWarning(const Evidence& evidence) {
    if (evidence.transform.kind != Kind::C2R || !evidence.input)
        return std::nullopt;
    const HermitianCheck check = checkHermitian(*evidence.input, evidence.transform);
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
    const auto count = static_cast<double>(norms.compared);
    if (norms.compared < 8 || norms.worstError == 0)
        return std::nullopt;
    // Rounding alone leaves a fraction of the peak's last bit in a few bins, and each bin its own last bits.
    const double sizeThere = std::max(std::abs(expected.at(norms.worstOffset)), norms.baselineRms);
    const double ofRounding = std::max(0.75 * epsilonOf(transform.precision) * norms.peak,
                                       roundingTolerance(transform, norms.baselineRms) * sizeThere);
    const double worstShare = std::pow(norms.worstError / norms.errorRms, 2) / count;
    const double othersRms = norms.errorRms * std::sqrt(std::max(0.0, 1 - worstShare));
    if (norms.worstError <= ofRounding || norms.worstError < std::clamp(std::sqrt(count) / 3, 4.0, 10.0) * othersRms)
        return std::nullopt;
    return Warning{
        "outlier-bins",
        fmt::format("The value at {} is off by {}, against about {} for the others. The norm hides it behind "
                    "much larger values, so look at it, or remove the input's mean and compare again.",
                    formatCell(norms.worstOffset, transform.outputShape()), formatError(norms.worstError),
                    formatError(othersRms))};
}

std::optional<Warning> outlierWarning(const Trial& intended) {
    const Fit& fit = intended.fit();
    const auto& format = intended.problem().criteria().format;
    constexpr Index fewestValues = 32;
    if (!format || isFixedPoint(*format) || fit.scored < fewestValues || fit.worst.empty())
        return std::nullopt;
    const Residual& worst = fit.worst.front();
    if (worst.size < 8 * fit.residual || worst.size < 2 * spacingOf(*format) * fit.peak)
        return std::nullopt;
    return Warning{"outlier-bins",
                   fmt::format("The value at {} is off by {}, against {} for all in RMS. The tolerance of {} is wide "
                               "enough to hide a mistake there, so look at it.",
                               intended.worstCell(), formatError(worst.size), formatError(fit.residual),
                               nameOf(*format))};
}

std::optional<Warning> quietRowWarning(const Array& observed, const Array& expected, const Transform& transform) {
    const Parts meant(expected);
    const Parts seen(observed);
    const double smallest =
        byPrecision<double>(transform.precision, std::numeric_limits<float>::min(), std::numeric_limits<double>::min());
    const auto row = lostRow({&meant}, {&seen}, transform, smallest);
    if (!row)
        return std::nullopt;
    return Warning{"outlier-bins",
                   fmt::format("The row that starts at {} is off by most of its own size, {} in RMS. The norm hides it "
                               "behind much louder rows, so compare it by itself.",
                               formatPosition(row->first), formatError(row->rms))};
}

std::optional<Warning> faintSignalWarning(const Trial& intended) {
    const Problem& problem = intended.problem();
    const auto& format = problem.criteria().format;
    if (!format || !isFixedPoint(*format) || problem.criteria().tolerance || hiddenError(intended))
        return std::nullopt;
    const double allowed = toleranceOf(*format, problem.transform(), problem.count(), intended.allowance().rms);
    if (intended.fit().nonFinite > 0 || intended.fit().errorBeyondDigits > allowed)
        return std::nullopt;
    return Warning{"few-digits",
                   fmt::format("They differ by {}, which is {:.2g} counts in RMS. Right {} arithmetic errs by as much, "
                               "so this signal is too faint to tell. Try a louder input.",
                               formatError(intended.fit().error), intended.fit().residual / problem.count(),
                               nameOf(*format))};
}

std::optional<Warning> rangeWarning(const Trial& intended, const Evidence& evidence) {
    const Array& expected = intended.problem().expected();
    const Transform& transform = intended.problem().transform();
    const Fit& fit = intended.fit();
    if (fit.scored < intended.run()->result.size()) {
        const Index missing = evidence.expected ? evidence.expected->missingCount() : 0;
        if (const Index spoilt = measureError(expected, expected).nonFinite - missing; spoilt > 0)
            return Warning{"non-finite", fmt::format("{} of the {} expected values are NaN or infinite. One such value "
                                                     "in the input spoils its whole transform.",
                                                     spoilt, expected.size())};
    }
    if (fit.scored == 0)
        return Warning{"few-values", "No cell is known on both sides."};
    const bool single = transform.precision == Precision::Single;
    const double largest = single ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
    const double smallest = single ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
    const std::string precision = nameOf(transform.precision);
    if (fit.nonFinite > 0 && fit.peak > largest / 4 * std::min(1.0, transform.scale()))
        return Warning{"overflow",
                       fmt::format("The result reaches {}, and overflows {} precision: scale the input down.",
                                   formatError(fit.peak), precision)};
    const double rms = intended.run()->rms;
    if (!intended.holds() && rms > 0 && rms < smallest)
        return Warning{"underflow", fmt::format("The result is about {}, where {} precision loses digits or flushes to "
                                                "zero: scale the input up.",
                                                formatError(rms), precision)};
    return std::nullopt;
}

std::optional<Warning> partialWarning(const Trial& trial) {
    const Transform& transform = trial.problem().transform();
    const Index cells = trial.program().form().cells();
    const Index compared = comparedCells(trial);
    const bool realParts = lacksImaginaryParts(trial);
    const bool expectedIsWhole = trial.problem().canRun();
    if (isWhole(trial) && expectedIsWhole && !realParts)
        return std::nullopt;
    std::string message = "Only the real parts were there to compare.";
    if (!isWhole(trial) || !expectedIsWhole)
        message = fmt::format("Only {}{} of the {} values were there to compare.",
                              realParts ? "the real parts of " : "", compared, cells);
    const bool mirrored = trial.problem().context().realInput && axesIn(longAxes(transform.shape)).size() == 1;
    if (mirrored && compared == halfLength(cells) && trial.observed().extent(trial.reading()) == 2 * compared)
        message += " They are a real signal's half spectrum: each other bin is X[k] = conj(X[n - k]).";
    return Warning{"partial", message};
}

void addEvidenceWarnings(std::vector<Warning>& warnings, const Trial& trial) {
    const Fit& fit = trial.fit();
    const Links& links = trial.program().links();
    if (auto warning = partialWarning(trial))
        warnings.push_back(std::move(*warning));
    if (!links.empty() && links.back()->effect.selfEvident)
        return;
    constexpr double fewDigits = 1e-4;
    if (fit.printedTolerance > fewDigits)
        warnings.push_back({"few-digits", fmt::format("The numbers have few digits, so a difference under {} can't be "
                                                      "seen. Print more digits, or save a file.",
                                                      formatError(fit.printedTolerance))});

    constexpr Index fewValues = 8;
    if (fit.informativeCells == 0)
        warnings.push_back(
            {"few-values", "All of the compared values are empty, as almost any mistake would leave them."});
    else if (fit.informativeCells < fewValues && (!links.empty() || !isWhole(trial)))
        warnings.push_back({"few-values", fmt::format("This rests on {} that {} not empty. Random input, compared "
                                                      "whole, would make sure of it.",
                                                      counted(fit.informativeCells, "value"),
                                                      fit.informativeCells == 1 ? "is" : "are")});
    if (trial.isOverlong())
        warnings.push_back(
            {"extra-values", fmt::format("The result has {} values, and {} were observed. The rest were ignored.",
                                         trial.program().form().cells(), trial.observed().dataset().values.size())});
}

} // namespace ffti::causes
