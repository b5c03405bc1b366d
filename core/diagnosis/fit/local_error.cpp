#include "core/diagnosis/fit/local_error.h"

#include "core/diagnosis/fit/spacing.h"
#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <cmath>

namespace ffti::causes {

std::optional<LostRow> lostRow(const View& meant, const View& seen, const Transform& plan, double noise) {
    const Form form = outputForm(plan);
    const Batch batch(form.shape, batchAxes(plan));
    constexpr Index mostRows = 4096;
    constexpr Index mostCells = 1 << 16;
    const Index rowStep = (batch.count() - 1) / mostRows + 1;
    const Index cellStep = (form.cells() / rowStep / mostCells) | 1;
    std::optional<LostRow> lost;
    for (Index number = 0; number < batch.count() && batch.count() > 1; number += rowStep) {
        long double squares = 0;
        long double errors = 0;
        Index count = 0;
        for (Index place = 0; place < batch.length(); place += cellStep) {
            const Index cell = batch.offsetOf(number, place);
            const std::complex<long double> right = meant.cell(cell, form.complex);
            squares += std::norm(right);
            errors += std::norm(std::complex<long double>(seen.cell(cell, form.complex)) - right);
            count += form.width();
        }
        const auto rms = static_cast<double>(std::sqrt(squares / count));
        const auto error = static_cast<double>(std::sqrt(errors / count));
        // Among a sample of a sparse row's cells, all may be empty, and then rounding is all that there is.
        const bool isOff = error > rms / 2 + noise && (cellStep == 1 || error < 2 * rms);
        if (isOff && rms > noise && (!lost || rms > lost->rms))
            lost = {positionOf(batch.offsetOf(number, 0), form.shape), rms};
    }
    return lost;
}

std::optional<std::string> hiddenError(const Trial& trial) {
    const Problem& problem = trial.problem();
    const Criteria& criteria = problem.criteria();
    const Fit& fit = trial.fit();
    if (!criteria.format || criteria.tolerance || fit.worst.empty())
        return std::nullopt;
    // A chain of real mistakes has its own proof.
    if (!trial.program().onlyRounds())
        return std::nullopt;
    const Transform& plan = problem.transform();
    const Allowance& allowance = trial.allowance();
    const double allowed = worstErrorOf(*criteria.format, plan, problem.count(), allowance.rms, fit.peak);
    if (const Residual& worst = fit.worst.front(); worst.size > allowed + 5 * allowance.noise) {
        return fmt::format("the value at {} is off by {}, where no one value should be off by more than {}",
                           trial.worstCell(), formatError(worst.size), formatError(allowed));
    }
    // In fixed point rounding is absolute. In floats, a routine that pairs real rows lends one the other's last bit.
    const double ofFormat = isFixedPoint(*criteria.format) ? allowed : spacingOf(*criteria.format) * allowance.rms;
    const double noise = ofFormat + allowance.noise + fit.digits;
    if (const auto row = lostRow(trial.predicted(), trial.observedBuffer(), plan, noise))
        return fmt::format("the row that starts at {} is off by most of its own size", formatPosition(row->first));
    return std::nullopt;
}

} // namespace ffti::causes
