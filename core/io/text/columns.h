#pragma once

#include "core/io/read.h"
#include "core/io/text/table.h"

namespace ffti::textio {

struct ColumnRules {
    Pairing pairing = Pairing::Auto;
    /// A console showed the table as a matrix, so that its bare columns are neither an index nor parts.
    bool matrix = false;
};

/// The arrays in a table: its columns taken as indices, as real and imaginary parts, or as the columns of a matrix.
/// Each has the shape {rows, columns}, unless its indices give it another.
std::vector<Block> arraysOf(Table table, const ColumnRules& rules, Allowance& allowance);

} // namespace ffti::textio
