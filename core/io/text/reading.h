#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// A text on its way to arrays. It is changed only in place, so that each number stays where it was pasted.
struct Reading {
    std::string text;
    const ReadOptions& options;
    Allowance allowance;
    std::vector<Block> blocks;
    /// Those that concern every array.
    Notes notes;
    /// The text before its hexadecimal words were masked.
    std::string unmasked;
    /// Some of them begin like 0x, so those that don't are decimal.
    bool prefixedWords = false;

    std::span<char> writable(std::string_view part) { return {text.data() + (part.data() - text.data()), part.size()}; }
    void blank(std::string_view part) { std::ranges::fill(writable(part), ' '); }
    void add(Block block) {
        if (std::ssize(blocks) == maxArrays)
            throw tooManyArrays(block.line);
        blocks.push_back(std::move(block));
    }
};

// The steps of readText, in their order.

/// The text with typographic minus signs, spaces, quotation marks and ellipses in ASCII, without terminal colours,
/// and with every line ended by \n. Lines keep their numbers.
std::string withPlainCharacters(std::string_view text);
/// Removes the marks of comments that quote an array. Those among rows are left, as rows that were switched off.
void uncoverComments(Reading& reading);
/// Removes the character that a debugger quotes after a byte: 65 'A'.
void blankQuotedCharacters(Reading& reading);
/// Removes what a logger put before each message. A tag that differs between the lines stays, as a label.
void blankMargins(Reading& reading);
/// If the text begins as Octave's `save` writes it, reads its numeric variables, those inside structs and cells too.
bool readOctaveSave(Reading& reading);
/// Reads each memory dump as one list, and removes its lines.
void takeDumps(Reading& reading);
/// Respells 1.234,5 and "1,234.5" as 1234.5, if the commas between digits belong to the numbers. A first line "sep=;"
/// or "sep=," settles that; a guess is noted. Throws an Error if the text mixes conventions.
void respellDecimalCommas(Reading& reading);
/// Throws a ReadError if the numbers are hexadecimal, since nothing says what type they hold. Notes those that may be.
void refuseHexWords(Reading& reading);
/// Replaces each hexadecimal word with a decimal number as long, so that the text can be laid out like any other.
void maskHexWords(Reading& reading);
/// Reads the tables and literals. What was typed at a prompt holds arguments, not results, so it is read only if there
/// is nothing else.
void readDocument(Reading& reading);
/// Joins neighbours that are the columns, slices or parts of one array, splits those that blank lines cut evenly, and
/// leaves out remarks.
void regroup(Reading& reading);
/// Gives the cells the values of the words that stand in their places in the unmasked text.
void decodeHexWords(Block& block, const Reading& reading);

} // namespace ffti::textio
