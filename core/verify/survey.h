#pragma once

#include "core/verify/examiner.h"

namespace ffti {

/// Tries each size in turn, and then each again in a new process and in the opposite order. Fills in the sizes of the
/// verification, and its obstacle.
void survey(Examiner& examiner, Verification& verification);

} // namespace ffti
