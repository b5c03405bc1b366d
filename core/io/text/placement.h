#pragma once

#include "core/io/text/table.h"

namespace ffti::textio {

/// How many columns, from `first` on and no more than `most`, are unlabelled indices: one that counts by one from
/// 0 or 1, or several that run through a whole grid.
Index bareIndexCount(const Table& table, Index first, Index most);

/// Whether a column rises as a time or a frequency does, unlike the `next` one.
bool isAxis(const Table& table, Index column, Index next);

/// Turns a first column of pairs that run through a grid, as in "(0,1) (1.5,2.5)", into two columns of keys.
void unpackPositions(Table& table);

/// Moves each row of a block of {rows, columns} to where the table's index columns put it, with missing cells for the
/// indices that are skipped. Without any, the rows keep their order, with a gap at the table's ellipsis.
void place(Block& block, const Table& table, const std::vector<Index>& indexColumns, Allowance& allowance);

} // namespace ffti::textio
