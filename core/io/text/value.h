#pragma once

#include "core/io/text/cell.h"
#include "core/io/text/cursor.h"

namespace ffti::textio {

/// A signed real number in any language's spelling: 1.5e3, 1.5D+03, 1.5f3, 0.15+100, 1.5`*^3, 0x1.8p3, -nan, 1.#INF.
/// What follows it is the caller's to check.
std::optional<Cell> takeNumeral(Cursor& cursor);
/// NaN unless the whole text is one.
double numberIn(std::string_view text);

/// Between an array's brackets a line end is a space, a lone i is a number, and 1 2i is two values.
enum class Context { Line, Literal };

struct Value {
    Cell cell;
    /// Written as (re, im).
    bool pair = false;
    /// Written like 1 -2i, which is one value from printf and two in a MATLAB literal.
    bool looseSign = false;
};

/// One real or complex value, if it ends cleanly: 1.5, 1 + -2i, 1. +2.j, 1 + i*2, NA, or a record of two
/// numbers: (1,2), {re: 1, im: 2}, Complex[1, 2].
std::optional<Value> takeValue(Cursor& cursor, Context context);

/// A value like (1.5) or (2,000.5), which a spreadsheet may mean as negative.
inline const Pattern maybeNegative(R"(\(\d(?:[\d.]*(?:[eE][-+]?\d+)? *\)|\d{0,2},0\d\d))");

} // namespace ffti::textio
