#pragma once

#include "core/experiment/spectral_mask.h"
#include "ui/plots/field.h"

namespace ffti {

/// The arrays that the Explore view draws. A signal that is real to rounding is held as real.
struct Exploration {
    FieldPtr signal;
    /// On a line, before all steps. On a heatmap, before those that `mask` stands for.
    FieldPtr spectrum;
    /// On a line that has steps: the spectrum after them.
    FieldPtr shaped;
    /// On a heatmap whose last steps only remove: those. Greying pixels is much quicker than reducing a new spectrum.
    std::shared_ptr<const SpectralMask> mask;
    FieldPtr returned;
    /// What comes back, against the signal, as relative L2.
    double error = 0;
    /// Where no real signal has the spectrum: what each side's engine makes of it.
    FieldPtr engines;

    bool isLine() const { return signal->grid.isLine(); }
};

/// Runs the steps and the way back, unless the scene's cache still holds them.
Exploration explorationOf(const Scene& scene);

/// The signal less what comes back.
FieldPtr removedField(const Exploration& exploration);
/// The second signal of the last step that has one, or null.
FieldPtr secondSignalField(const Scene& scene);
/// All of the source that the segment was cut from, and never zoomed. Null without a segment.
FieldPtr sourceField(const Scene& scene);

/// The scene of one of the experiment's pins, under the same view.
Scene pinnedScene(const Scene& scene, std::size_t pin);

} // namespace ffti
