#pragma once

#include "core/io/text/table.h"

namespace ffti::textio {

/// The arrays in a table: its columns taken as indices, as the parts of complex values, or as the columns of a matrix.
/// Each has the shape {rows, columns}, unless its indices give it another.
std::vector<Block> arraysOf(Table table, const ReadOptions& options, Allowance& allowance);

} // namespace ffti::textio
