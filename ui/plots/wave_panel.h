#pragma once

#include "ui/plots/scene.h"

namespace ffti {

/// The wave that a bin measures, along the transformed axes that are on display: its cosine, and on a line its sine
/// too. It shows only the first cycles of a wave that has too many to draw.
Panel wavePanel(const Scene& scene, const Position& bin);

} // namespace ffti
