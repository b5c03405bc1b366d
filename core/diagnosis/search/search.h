#pragma once

#include "core/diagnosis/search/findings.h"

namespace ffti::causes {

/// Looks for chains of mistakes that turn the intended trial into the observed result, the likelier first.
/// The findings keep a pointer to the trial.
Findings search(const Trial& intended, Scope scope = Scope::All);

} // namespace ffti::causes
