#pragma once

#include "core/teaching/stage_trace.h"
#include "ui/plots/scene.h"

namespace ffti {

/// The line in the view's slice that meets the cursor, or else the largest difference. Throws an Error that says why,
/// if there are no stages to draw.
StageTrace stageTraceOf(const Scene& scene);

/// One line of the input on its way through an FFT, and the twiddles on the unit circle.
Figure stagesFigure(const Scene& scene);

} // namespace ffti
