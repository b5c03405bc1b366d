#pragma once

#include "core/diagnosis/model/cause.h"

// Pieces of the sentences that causes describe themselves with.
namespace ffti::causes {

/// "axis 1", "axes 0 and 2"
std::string axesPhrase(AxisSet axes);
/// "a, b and c"
std::string listed(const std::vector<std::string>& items);
/// "1 value", "3 values"
std::string counted(Index count, std::string_view noun);
/// "6, 10", each with `offset` added.
std::string commaList(const Shape& values, Index offset = 0);
std::string commaList(const Axes& axes, Index offset = 0);
/// To six digits, and without an imaginary part of 0.
std::string formatValue(Complex value);
/// "0.16%"
std::string formatPercent(double share);
/// The position of a flat offset, or the offset itself if it lies outside.
std::string formatCell(Index offset, const Shape& shape);

/// At most a few thousand of them, evenly spread.
std::vector<Index> thinned(std::vector<Index> cells);
/// The offsets from `first` up to `end`, thinned.
std::vector<Index> cellRange(Index first, Index end);

} // namespace ffti::causes
