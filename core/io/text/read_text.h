#pragma once

#include "core/io/read.h"

namespace ffti {

inline constexpr Index maxTextBytes = Index{1} << 31;
/// How many cells a text may stand for without showing them, by an ellipsis or by skipped indices: 8192x8192.
inline constexpr Index maxCellsLeftOut = Index{1} << 26;

/// Every array in UTF-8 text, as consoles print it and spreadsheets save it; never none.
/// Pairing::Auto infers index columns and re, im columns, and notes it. Any other pairing leaves bare columns as a
/// real table, for the caller to pair, who also applies the shape and the order. Throws an Error that names the line.
std::vector<FoundArray> readText(std::string_view text, const ReadOptions& options = {},
                                 Index cellsLeftOut = maxCellsLeftOut);

} // namespace ffti
