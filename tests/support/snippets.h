#pragma once

#include "core/array/array.h"

#include <map>

// Runs code as a user would, in NumPy or Octave, many pieces to one process.
namespace ffti::test {

enum class Interpreter { Numpy, Octave };

struct Snippet {
    /// Statements that leave their result in `y`. Python's may use `np`.
    std::string code;
    /// The variables that they start with, in double precision. To Octave, an array of one axis is a column.
    std::map<std::string, Array> variables;
    /// Octave has no array of one axis and drops trailing axes of length 1. Its `y` gets this shape if that is all
    /// the difference.
    Shape resultShape;
};

struct SnippetResult {
    /// Float64 or Complex128. Empty after an error.
    Array y;
    /// What the interpreter said, if the snippet failed or Python warned.
    std::string error;
};

/// Whether it is installed. A test skips without it.
bool canRun(Interpreter interpreter);

/// Each snippet runs with no variables but its own. Throws an Error if the interpreter itself fails.
std::vector<SnippetResult> runSnippets(Interpreter interpreter, const std::vector<Snippet>& snippets);

/// The pieces of code that a fix's text holds in backticks, in order.
std::vector<std::string> quotedIn(std::string_view text);
/// The same as one program, with a line for each.
std::string codeIn(std::string_view text);

} // namespace ffti::test
