#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

namespace ffti {

struct HermitianCheck {
    /// The offsets, ascending, of edge bins that differ from their partner's conjugate by more than rounding.
    std::vector<Index> brokenBins;
    Index edgeBins = 0;
    /// What the repair would change, as relative L2 of the full spectrum.
    double violation = 0;

    bool holds() const { return brokenBins.empty(); }
};

/// Checks the DC and Nyquist slices of a half spectrum. `slack` is an absolute allowance for printed digits.
HermitianCheck checkHermitian(const Array& half, const Transform& transform, double slack = 0);

/// Replaces each edge bin by (X[k] + conj(X[-k])) / 2, the nearest valid half spectrum.
Array repairedHermitian(const Array& half, const Transform& transform);

} // namespace ffti
