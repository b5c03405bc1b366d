#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Joins neighbours that are the columns, slices or parts of one array, splits those that blank lines cut evenly, and
/// leaves out remarks.
void regroup(std::vector<Block>& blocks, Pairing pairing, Notes& notes);

} // namespace ffti::textio
