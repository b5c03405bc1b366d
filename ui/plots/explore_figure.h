#pragma once

#include "ui/plots/scene.h"

namespace ffti {

/// The signal, its spectrum under the experiment's steps, and the signal that comes back. The ids of their panels
/// start with "signal", "spectrum" and "returned". With a segment, "source" shows all that it was cut from.
Figure exploreFigure(const Scene& scene);

} // namespace ffti
