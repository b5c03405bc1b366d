#pragma once

#include "core/io/text/cell.h"
#include "core/io/text/cursor.h"

namespace ffti::textio {

/// Between an array's brackets a line end is a space, a lone i is a number, and 1 2i is two values.
enum class Context { Line, Literal };

struct Value {
    Cell cell;
    /// Written as (re, im).
    bool pair = false;
    /// Written like 1 -2i, which is one value from printf and two in a MATLAB literal.
    bool looseSign = false;
    /// The imaginary unit as written, or 0.
    char unit = 0;
};

/// Whether a value's text is like (1.5), which a spreadsheet may mean as negative.
bool mayBeNegative(const Value& value, std::string_view text);

/// One real or complex value, if it ends cleanly: 1.5, 1 + -2i, 1. +2.j, 1 + i*2, NA, or a record of two
/// numbers: (1,2), {re: 1, im: 2}, Complex[1, 2].
std::optional<Value> takeValue(Cursor& cursor, Context context);

} // namespace ffti::textio
