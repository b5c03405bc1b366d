#pragma once

#include "core/io/read.h"

namespace ffti {

/// Applies the user's pairing, then their shape and order. Printed digits and missing cells follow their values.
/// The result has 1 to maxRank axes, or an Error says why not.
FoundArray arranged(FoundArray found, const ReadOptions& options);

} // namespace ffti
