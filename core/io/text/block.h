#pragma once

#include "core/io/read.h"
#include "core/io/text/cell.h"

#include <functional>

namespace ffti::textio {

inline constexpr Index maxArrays = 10'000;
/// A guess that rests on no more than a count of small integers allows for this many axes.
inline constexpr int usualRank = 3;

Error tooManyArrays(Index line);
Error tooManyAxes(Index line);
/// The refusal of something where a number should be.
Error notANumber(Index line, std::string_view text);
Error notCarriedOut(Index line, std::string_view operation);
Error unclearSign(Index line, std::string_view text);
Error secondEllipsis(Index line);

using Notes = std::vector<ReadNote>;
/// A note on a guess that Pairing::None turns off.
ReadNote pairingNote(std::string text, std::string purpose);

/// An array, or a piece of one, as the text shows it.
struct Block {
    Shape shape;
    /// In row-major order.
    Cells cells;
    /// The hexadecimal words that those were decoded from.
    Cells words;
    std::vector<Gap> gaps;
    /// How many rows came before each blank line, unless indices placed them or every row had one.
    std::vector<Index> blankRows;

    /// The whole array's shape and type, where the text states them.
    Shape declaredShape;
    std::string declaredType;
    /// The line above it, and the name beside its values.
    std::string heading;
    std::string label;
    Notes notes;
    SourceTable table;
    Index line = 0;
    /// Its complex cells were written as (a, b).
    bool pairs = false;
    /// If its last axis has length 2, that holds real and imaginary parts.
    bool partsLast = false;
    /// It comes from a spreadsheet, where an empty row means little.
    bool delimited = false;
    /// Its format prints every digit that isn't zero.
    bool exact = false;
    /// Numbers in a sentence or a setting, like "N = 8": an array only if the text has no other.
    bool remark = false;
    /// A remark without = or :, which is never an array.
    bool sentence = false;

    const std::string& name() const { return heading.empty() ? label : heading; }
};

/// Counts the cells that a text stands for without showing them, so that a few bytes can't ask for all memory.
class Allowance {
public:
    explicit Allowance(Index cells) : limit_(cells) {}
    /// Throws an Error if widening `shown` cells to this shape passes the limit.
    void spend(const Shape& shape, Index shown, Index line);
    void spend(Index cells, Index line) { spend({cells}, 0, line); }

private:
    Index limit_;
    double spent_ = 0;
};

/// A single row or column is 1-D.
void flattenVector(Block& block);
/// Axis i of the result is axis order[i] of the block.
void transpose(Block& block, const Axes& order);
/// Turns {..., pages, rows, columns} into {rows, columns, pages, ...}, as MATLAB, R and Julia count them.
void movePagesLast(Block& block);
/// Blocks of one shape, along a new first axis. It takes the first one's name and notes.
Block stacked(std::span<Block> blocks);
/// Replaces the first axis with a grid, in which each row goes to the offset given for it. Other cells are missing.
void spread(Block& block, Shape grid, Allowance& allowance, const std::function<Index(Index row)>& offsetOfRow);
/// Puts the columns of the other matrices, which have as many rows, to the right of the first one's.
Block sideBySide(std::span<Block> blocks);
/// The factor is real or imaginary.
void scale(Block& block, Complex factor);
/// "1 value", "3 values".
std::string countOfValues(Index count);

} // namespace ffti::textio
