#pragma once

#include "core/io/source.h"

namespace ffti {

/// Throws an Error unless every variable of a MAT file is all there. matio reads what is missing as zeros, and never
/// looks at a compressed variable's checksum.
void checkMatIsWhole(const Source& source);

} // namespace ffti
