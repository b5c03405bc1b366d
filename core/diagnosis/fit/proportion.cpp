#include "core/diagnosis/fit/proportion.h"

#include <cmath>

namespace ffti::causes {

std::optional<Proportion> proportionOf(const Trial& trial) {
    using Wide = std::complex<long double>;
    const Form form = trial.program().form();
    const bool complex = form.complex && trial.reading() == Reading::Parts;
    const View predicted = trial.predicted();
    const View observed = trial.observedBuffer();
    const Index cells = std::min(form.cells(), trial.observed().extent(trial.reading()) / form.width());
    constexpr Index mostSamples = 1 << 14;
    std::vector<std::pair<Wide, Wide>> samples;
    Wide products;
    long double squares = 0;
    for (Index cell = 0; cell < cells; cell += cells / mostSamples | 1) {
        const Index part = cell * form.width();
        const Wide meant(predicted[part], complex ? predicted[part + 1] : 0);
        const Wide seen(observed[part], complex ? observed[part + 1] : 0);
        if (!std::isfinite(meant.real() + meant.imag() + seen.real() + seen.imag()))
            continue;
        samples.emplace_back(meant, seen);
        products += seen * std::conj(meant);
        squares += std::norm(meant);
    }
    const Wide factor = products / squares;
    if (samples.size() < 2 || !std::isnormal(static_cast<double>(std::abs(factor))))
        return std::nullopt;
    long double left = 0;
    for (const auto& [meant, seen] : samples)
        left += std::norm(seen - factor * meant);
    const auto residual = static_cast<double>(std::sqrt(left / (std::norm(factor) * squares)));
    // Cut digits and rounded twiddles bias the values, and a bias doesn't average out.
    return Proportion{Complex(factor), residual, residual + trial.allowance().relative};
}

} // namespace ffti::causes
