#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Blank lines that cut a table into equal parts stand between two arrays, or between three or more pages.
/// Others are only noted.
void splitAtBlankLines(std::vector<Block>& blocks);
/// Marks as a remark what only repeats its neighbour's shape, like "(2, 3)".
void markShapes(std::vector<Block>& blocks);
/// Joins neighbours whose names count the slices of one array: "Row 0", "Row 1", or the values x0, x1.
void stackNumbered(std::vector<Block>& blocks);
/// Joins neighbouring tables whose columns count on, as a wide data frame's do: X1 X2 X3, then X4 X5.
void joinWrappedColumns(std::vector<Block>& blocks);
/// Joins neighbours that are named as the real and imaginary parts of one array.
void pairParts(std::vector<Block>& blocks);

} // namespace ffti::textio
