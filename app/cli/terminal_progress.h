#pragma once

#include "core/support/progress.h"

namespace ffti {

/// Where standard error is a terminal, keeps one line of progress on it, and wipes that when the last copy goes.
Progress terminalProgress();

} // namespace ffti
