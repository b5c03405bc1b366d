#pragma once

#include "core/io/text/block.h"

// These replace characters with spaces, so that every number keeps its place in the text.
namespace ffti::textio {

/// Removes the marks of comments that quote an array. Those among rows are left, as rows that were switched off.
void uncoverComments(std::string& text);

/// Removes the character that a debugger quotes after a byte: 65 'A'.
void blankQuotedCharacters(std::string& text);

/// Removes what a logger put before each message. Neighbouring lines are compared piece by piece: a number that is
/// set off from the values, and stays the same or rises as a clock does, is no data. A tag that differs between
/// the lines stays, as a label.
void blankMargins(std::string& text, Notes& notes);

} // namespace ffti::textio
