#include "core/diagnosis/measure/contrast.h"

#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <numeric>

namespace ffti::causes {
namespace {

constexpr Index mostEntries = 1 << 15;

/// It shares no factor with the shape, so that a sample meets every column alike.
Index strideFor(Index count, const Shape& shape, Index samples = mostEntries) {
    Index stride = count <= mostEntries ? 1 : (count + samples - 1) / samples;
    while (std::gcd(stride, elementCount(shape)) > 1)
        ++stride;
    return std::max<Index>(stride, 1);
}

} // namespace

Contrast contrastOfResult(const Trial& intended, Detail detail) {
    const Form form = intended.program().form();
    const ObservedResult& observed = intended.observed();
    const Reading reading = intended.reading();
    const Allowance& allowance = intended.allowance();
    const Index cells = std::min(form.cells(), observed.extent(reading) / form.width());
    const Index stride = strideFor(cells, form.shape, detail == Detail::Fine ? mostEntries : mostEntries / 4);
    Contrast contrast{.shape = form.shape,
                      .complex = form.complex && reading == Reading::Parts,
                      .sampled = stride > 1,
                      .unit = allowance.rms > 0 ? allowance.rms : 1};
    const View predicted = intended.predicted();
    const View seen = intended.observedBuffer();
    const auto add = [&](Index cell, double weight) {
        const Index part = cell * form.width();
        const Index observedPart = reading == Reading::Parts ? part : cell * observed.width();
        const double digit = observed.unit(observedPart) + (contrast.complex ? observed.unit(observedPart + 1) : 0);
        const Complex meant(predicted[part], contrast.complex ? predicted[part + 1] : 0);
        if (!std::isfinite(digit + meant.real() + meant.imag()))
            return;
        const Complex value(seen[part], contrast.complex ? seen[part + 1] : 0);
        const double allowed = digit + allowance.ofOneNumber();
        contrast.entries.push_back(
            {cell, meant / contrast.unit, value / contrast.unit, allowed / contrast.unit, weight});
    };
    for (Index cell = 0; cell < cells; cell += stride)
        add(cell, static_cast<double>(stride));
    // A sample would miss a few wrong cells.
    for (const Residual& worst : intended.fit().worst) {
        const Index part = bufferPart(reading, worst.part);
        if (part >= 0 && part / form.width() < cells && part / form.width() % stride != 0)
            add(part / form.width(), 1);
    }
    std::ranges::sort(contrast.entries, {}, &Contrast::Entry::cell);
    const auto isSameCell = [](const Contrast::Entry& a, const Contrast::Entry& b) { return a.cell == b.cell; };
    contrast.entries.erase(std::unique(contrast.entries.begin(), contrast.entries.end(), isSameCell),
                           contrast.entries.end());
    return contrast;
}

std::optional<Contrast> contrastOfInput(const Trial& intended) {
    if (intended.knownShare() < 1 || intended.impliedInput() == nullptr)
        return std::nullopt;
    const Form form = inputForm(intended.program().plan());
    const double rms = intended.allowance().rms * backwardGain(intended.program().plan());
    const Index stride = strideFor(form.cells(), form.shape);
    Contrast contrast{.shape = form.shape, .complex = form.complex, .sampled = stride > 1, .unit = rms > 0 ? rms : 1};
    const View given{&intended.planInput()};
    const View implied{intended.impliedInput()};
    const double allowed = 6 * impliedNoise(intended, 1) / contrast.unit;
    for (Index cell = 0; cell < form.cells(); cell += stride)
        contrast.entries.push_back({cell, given.cell(cell, form.complex) / contrast.unit,
                                    implied.cell(cell, form.complex) / contrast.unit, allowed,
                                    static_cast<double>(stride)});
    return contrast;
}

std::vector<Index> wrongCells(const Contrast& contrast) {
    std::vector<Index> sampled;
    std::vector<Index> worst;
    for (const Contrast::Entry& entry : contrast.entries)
        if (!entry.isRight())
            (contrast.sampled && entry.weight == 1 ? worst : sampled).push_back(entry.cell);
    std::vector<Index> cells = thinned(std::move(sampled));
    cells.insert(cells.end(), worst.begin(), worst.end());
    std::ranges::sort(cells);
    return cells;
}

} // namespace ffti::causes
