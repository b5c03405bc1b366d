#include "core/diagnosis/report/error_site.h"

#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <utility>

namespace ffti::causes {
namespace {

constexpr double mostOfIt = 0.9;

/// The squared error, summed in several ways.
struct Tally {
    double total = 0;
    double imaginary = 0;
    std::array<std::vector<double>, maxRank> byIndex;
    /// The first and last cells that are off by more than is allowed.
    Index first = -1;
    Index last = -1;
};

double allowedAt(const Trial& trial, Index part) {
    return trial.observed().unit(part) + 2 * trial.allowance().noise +
           4 * trial.allowance().relative * trial.allowance().rms;
}

/// In units of the RMS error, so that no square overflows. A value that isn't a number counts as a large error.
double energyOf(double difference, const Fit& fit) {
    const double size = std::isfinite(difference) ? std::min(difference / fit.residual, 1e6) : 1e3;
    return size * size;
}

Tally tallyOf(const Trial& trial, const Form& form) {
    const Indexer grid(form.shape);
    const ObservedResult& observed = trial.observed();
    const View predicted = trial.predicted();
    const int shift = form.complex ? 1 : 0;
    Tally tally;
    for (int axis = 0; axis < maxRank; ++axis)
        tally.byIndex[axis].resize(grid.lengths[axis]);
    Index offset = 0;
    Coordinates cell{};
    for (Index number = 0; number < observed.knownCount(); ++number) {
        const Index part = observed.known(number);
        const Index shown = bufferPart(trial.reading(), part);
        const double prediction = shown < 0 ? notANumber : predicted[shown];
        const double difference = std::abs(observed.parts()[part] - prediction);
        if (!std::isfinite(prediction) || difference <= allowedAt(trial, part))
            continue;
        if (offset != shown >> shift) {
            offset = shown >> shift;
            cell = grid.cell(offset);
        }
        const double energy = energyOf(difference, trial.fit());
        tally.total += energy;
        tally.imaginary += (shown & shift) == 1 ? energy : 0;
        for (int axis = 0; axis < maxRank; ++axis)
            tally.byIndex[axis][cell[axis]] += energy;
        tally.first = tally.first < 0 ? offset : tally.first;
        tally.last = offset;
    }
    return tally;
}

std::optional<Highlight> inFewCells(const Trial& trial, const Form& form, double total) {
    Highlight site;
    std::vector<std::string> places;
    double energy = 0;
    for (const Residual& each : trial.fit().worst) {
        const Index shown = bufferPart(trial.reading(), each.part);
        if (shown < 0)
            continue;
        if (std::ranges::count(site.outputCells, shown / form.width()) == 0) {
            site.outputCells.push_back(shown / form.width());
            places.push_back(formatCell(site.outputCells.back(), form.shape));
        }
        energy += energyOf(each.size, trial.fit());
        if (energy >= mostOfIt * total && 4 * std::ssize(places) * form.width() <= trial.fit().scored) {
            site.label =
                fmt::format("Most of the error is in {}: {}.", counted(std::ssize(places), "value"), listed(places));
            return site;
        }
    }
    return std::nullopt;
}

std::optional<Highlight> inFewSlices(const Tally& tally, const Form& form) {
    for (int axis = 0; axis < rankOf(form.shape) && rankOf(squeezed(form.shape)) > 1; ++axis) {
        std::vector<double> energies = tally.byIndex[axis];
        std::vector<std::string> names;
        std::vector<Index> cells;
        Shape slice = form.shape;
        slice[axis] = 1;
        for (double energy = 0; std::ssize(names) < std::min<Index>(3, form.shape[axis] / 3);) {
            const auto largest = std::ranges::max_element(energies);
            energy += std::exchange(*largest, 0);
            names.push_back(std::to_string(largest - energies.begin()));
            for (const Index each : cellRange(0, elementCount(slice))) {
                Coordinates cell = Indexer(slice).cell(each);
                cell[axis] = largest - energies.begin();
                cells.push_back(Indexer(form.shape).offset(cell));
            }
            if (energy >= mostOfIt * tally.total)
                return Highlight{fmt::format("Most of the error is at {} {} of axis {}.",
                                             names.size() == 1 ? "index" : "indices", listed(names), axis),
                                 {},
                                 thinned(cells)};
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Index> differingCells(const Trial& intended) {
    const Form form = intended.program().form();
    const ObservedResult& observed = intended.observed();
    std::vector<Index> cells;
    const auto addIfOff = [&](Index part) {
        const Index shown = bufferPart(intended.reading(), part);
        const double prediction = intended.predictionFor(part);
        if (shown >= 0 && std::isfinite(prediction) &&
            !(std::abs(observed.parts()[part] - prediction) <= allowedAt(intended, part)))
            cells.push_back(shown / form.width());
    };
    constexpr Index samples = 1 << 16;
    for (Index number = 0; number < observed.knownCount(); number += observed.knownCount() / samples | 1)
        addIfOff(observed.known(number));
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    cells = thinned(std::move(cells));
    for (const Residual& each : intended.fit().worst)
        addIfOff(each.part);
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

Highlight errorSiteOf(const Trial& intended) {
    const Form form = intended.program().form();
    const Tally tally = tallyOf(intended, form);
    if (!(tally.total > 0))
        return {"No single value is far off; the error is spread thinly over all of them."};
    if (auto site = inFewCells(intended, form, tally.total))
        return *site;
    const Index observedCells = intended.fit().scored / (intended.reading() == Reading::RealParts ? 1 : form.width());
    // A short prefix lies in the first slice wherever the error is.
    if (auto site = 2 * observedCells > form.cells() ? inFewSlices(tally, form) : std::nullopt)
        return *site;
    std::string label = "The error is spread over all of the values.";
    if (tally.imaginary > 0.99 * tally.total)
        label = "The error is in the imaginary parts; the real parts are nearly right.";
    else if (form.complex && intended.reading() == Reading::Parts && tally.imaginary < 0.01 * tally.total)
        label = "The error is in the real parts; the imaginary parts are nearly right.";
    else if (4 * (tally.last - tally.first + 1) <= 3 * observedCells)
        label = fmt::format("The error lies from {} to {}; the other values are right.",
                            formatCell(tally.first, form.shape), formatCell(tally.last, form.shape));
    return {label, {}, differingCells(intended)};
}

} // namespace ffti::causes
