#pragma once

#include "core/io/read.h"
#include "core/io/text/cell.h"
#include "core/io/text/cursor.h"

#include <functional>
#include <span>

namespace ffti::textio {

inline constexpr Index maxArrays = 10'000;
/// A guess that rests on no more than a count of small integers allows for this many axes.
inline constexpr int usualRank = 3;

inline Error tooManyArrays(Index line) {
    return Error("line {}: the text has too many arrays: the limit is {}", line, maxArrays);
}
inline Error tooManyAxes(Index line) {
    return Error("line {}: the array is nested too deep: the limit is {} axes", line, maxRank);
}
inline Error notANumber(Index line, std::string_view text) {
    return Error("line {}: '{}' is not a number; correct or remove it", line, excerpt(text));
}
inline Error notCarriedOut(Index line, std::string_view operation) {
    return Error("line {}: '{}' is not carried out; paste the result instead", line, excerpt(operation));
}
inline Error unclearSign(Index line, std::string_view text) {
    return Error("line {}: '{}' may be negative or not; write it with a sign and no parentheses", line, excerpt(text));
}
inline Error secondEllipsis(Index line) {
    return Error("line {}: a second ellipsis leaves the places of the values unknown; keep one", line);
}
inline std::string countOfValues(Index count) {
    return fmt::format("{} value{}", count, count == 1 ? "" : "s");
}

struct Notes : std::vector<ReadNote> {
    template <typename... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        push_back({fmt::format(format, std::forward<Args>(args)...)});
    }
    template <typename... Args>
    void add(ReadRemedy remedy, fmt::format_string<Args...> format, Args&&... args) {
        push_back({fmt::format(format, std::forward<Args>(args)...), std::move(remedy)});
    }
};
inline const ReadRemedy asParts{"for real and imaginary parts", ReadSetting::PartPairing, "interleaved"};
inline ReadRemedy unpaired(std::string purpose) {
    return {std::move(purpose), ReadSetting::PartPairing, "none"};
}

/// An array, or a piece of one, as the text shows it.
struct Block {
    Shape shape;
    /// In row-major order.
    Cells cells;
    /// The hexadecimal words that those were decoded from.
    Cells words;
    /// Its words are a stretch of memory, and each shows its bytes in this order.
    std::optional<ByteOrder> wordOrder;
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
struct Allowance {
    Index limit = 0;
    double spent = 0;

    /// Throws an Error if widening `shown` cells to this shape passes the limit.
    void spend(const Shape& shape, Index shown, Index line);
};

/// A single row or column is 1-D.
void flattenVector(Block& block);
void reverseAxes(Block& block);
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
/// What each cell's last digit is worth. Where a printer drops trailing zeros, a short number is as precise as its
/// longer neighbours show the printer to be: the 6. beside 5.67160145 is worth 1e-8, not 1.
Printing printingOf(const Block& block);

} // namespace ffti::textio
