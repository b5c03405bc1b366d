#pragma once

#include "ui/plots/scene.h"

namespace ffti {

/// One line of the input on its way through an FFT, and the twiddles on the unit circle.
Figure stagesFigure(const Scene& scene);

} // namespace ffti
