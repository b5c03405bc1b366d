#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Joins neighbours whose names count the slices of one array: "Row 0", "Row 1", or the values x0, x1.
void stackNumbered(std::vector<Block>& blocks);
/// Joins neighbours that are named as the real and imaginary parts of one array.
void pairParts(std::vector<Block>& blocks);

} // namespace ffti::textio
