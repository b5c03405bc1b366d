#pragma once

#include "ui/plots/scene.h"

namespace ffti {

/// The signal, its whole spectrum, which bins are free, and the wave and partner of the bin at the cursor.
/// The ids of the panels that show the signal start with "signal".
Figure symmetryFigure(const Scene& scene);

} // namespace ffti
