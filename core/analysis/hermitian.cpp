#include "core/analysis/hermitian.h"

#include "core/analysis/norms.h"
#include "core/analysis/tolerance.h"
#include "core/array/half_spectrum.h"

#include <cmath>

namespace ffti {
namespace {

/// Calls visit(offset, partnerOffset) for each bin of the edge slices.
template <typename Visit>
void forEachEdgeBin(const Transform& transform, Visit visit) {
    const Shape half = transform.halfShape();
    Shape slice = half;
    slice[transform.halvedAxis()] = 1;
    for (const Index edge : hermitianEdges(transform)) {
        Position inSlice(half.size());
        Position bin;
        do {
            bin = inSlice;
            bin[transform.halvedAxis()] = edge;
            visit(offsetOf(bin, half), offsetOf(conjugatePartner(bin, transform), half));
        } while (advance(inSlice, slice));
    }
}

} // namespace

HermitianCheck checkHermitian(const Array& half, const Transform& transform, double slack) {
    const ErrorNorms size = measureError(half, half);
    const double rms = size.baselineRms;
    Transform rounding = transform;
    if (half.precision() == Precision::Single)
        rounding.precision = Precision::Single;
    const double tolerance = roundingTolerance(rounding, rms);

    HermitianCheck check;
    // In units of rms squared. The full spectrum holds each stored bin twice, but for those on the edges.
    double change = 0;
    double energy = 2 * static_cast<double>(size.compared);
    forEachEdgeBin(transform, [&](Index offset, Index partner) {
        ++check.edgeBins;
        const Complex value = half.at(offset);
        const double asymmetry = std::abs(value - std::conj(half.at(partner)));
        // The transform that made a valid spectrum leaves errors in proportion to the whole, not to the bin.
        if (asymmetry > tolerance * (2 * rms + std::abs(value)) + 2 * slack)
            check.brokenBins.push_back(offset);
        if (std::isfinite(asymmetry) && rms > 0) {
            change += std::pow(asymmetry / rms / 2, 2);
            energy -= std::norm(value / rms);
        }
    });
    std::ranges::sort(check.brokenBins);
    check.violation = change > 0 ? std::sqrt(change / energy) : 0;
    return check;
}

Array repairedHermitian(const Array& half, const Transform& transform) {
    return half.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> repaired(half.shape());
        std::ranges::copy(values, repaired.data());
        forEachEdgeBin(transform, [&](Index offset, Index partner) {
            repaired[offset] = elementCast<T>(0.5 * half.at(offset) + 0.5 * std::conj(half.at(partner)));
        });
        return repaired.finish();
    });
}

} // namespace ffti
