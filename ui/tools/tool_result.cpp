#include "ui/tools/tool_result.h"

#include "core/experiment/experiment_file.h"
#include "core/io/write.h"
#include "core/support/text.h"
#include "core/tools/sweep_csv.h"
#include "core/verify/verification_text.h"

namespace ffti {
namespace {

std::string describeError(const MeasuredError& measured) {
    return fmt::format("error {}, where rounding allows {}", formatError(measured.error),
                       formatError(measured.tolerance));
}

std::string describePoint(const SweepPoint& point) {
    return fmt::format("{} at {}: {}plan {:.3g} ms, transfer {:.3g} ms, transform {:.3g} ms", seriesOf(point),
                       formatShape(point.transform.shape),
                       point.engine == engines::reference ? "" : describeError(point.measured) + "; ",
                       1e3 * point.timing.plan, 1e3 * point.timing.transfer, 1e3 * point.timing.transform);
}

} // namespace

ToolResult ToolResult::of(Verification verification) {
    const auto shared = std::make_shared<const Verification>(std::move(verification));
    return {[shared](const Theme& theme) { return verifyFigure(*shared, theme); },
            [shared] { return verificationCsv(*shared); },
            [shared](std::size_t item) { return ffti::describe(shared->sizes.at(item)); },
            [shared](std::size_t item) { return experimentOf(*shared, shared->sizes.at(item)); },
            verdictText(*shared),
            recordedExperiment(*shared, shared->decisive)};
}

ToolResult ToolResult::of(Sweep sweep) {
    const auto shared = std::make_shared<const Sweep>(std::move(sweep));
    return {[shared](const Theme& theme) { return sweepFigure(*shared, theme); },
            [shared] { return sweepCsv(*shared); },
            [shared](std::size_t item) { return describePoint(shared->at(item)); },
            [shared](std::size_t item) { return experimentOf(shared->at(item)); }};
}

ToolResult ToolResult::of(BasisCheck check) {
    const auto shared = std::make_shared<const BasisCheck>(std::move(check));
    return {[shared](const Theme& theme) { return checkFigure(*shared, theme); },
            [shared] { return basisCheckCsv(*shared); },
            [shared](std::size_t item) {
                const BasisCase& basisCase = shared->cases.at(item);
                return basisCase.signal.text() + ": " + describeError(basisCase.measured);
            },
            [shared](std::size_t item) { return experimentOf(*shared, shared->cases.at(item)); }};
}

void ToolResult::checkFileName(const std::filesystem::path& path) {
    if (!figureFormatOf(path) && QString::fromStdString(path.extension()).toLower() != ".csv")
        throw Error("'{}' names no format: end it in csv for the table, or one of {} for the figure", path.string(),
                    allNames<FigureFormat>());
}

void ToolResult::save(const std::filesystem::path& path, const Page& page, const Theme& theme) const {
    if (decisive && isExperimentFile(path))
        return saveExperiment(path, {*decisive});
    checkFileName(path);
    if (figureFormatOf(path))
        writeFigure(path, figure(theme).figure, page, theme);
    else
        writeFileAtomically(path, csv());
}

} // namespace ffti
