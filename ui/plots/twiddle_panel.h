#pragma once

#include "core/teaching/stage_trace.h"
#include "ui/figure/figure.h"
#include "ui/figure/theme.h"

namespace ffti {

/// The twiddles on the unit circle. Where some are wrong, those that their stages used, beside the right ones.
Panel twiddlePanel(const StageTrace& trace, const Theme& theme);

} // namespace ffti
