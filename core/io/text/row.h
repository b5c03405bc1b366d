#pragma once

#include "core/io/text/labels.h"
#include "core/io/text/tokenizer.h"

namespace ffti::textio {

/// Neighbouring cells of a row under one label, which may be empty.
struct Field {
    std::string label;
    Index count = 0;
    /// They say where the values belong: the 3 of "X[3] =" or "3:".
    bool key = false;
    /// The label came with = or :, so it isn't just a word of a sentence.
    bool assigned = false;
    /// The line from its label on.
    std::string_view rest;
};

/// The numbers of one line, or of one record where a line has several.
struct Row {
    Cells cells;
    std::vector<Field> fields;
    /// For each field of a spreadsheet, what it held if that was no number.
    std::vector<std::string_view> texts;
    Index line = 0;
    /// The whole line.
    std::string_view text;
    /// What followed the numbers and was left out.
    std::string_view note;
    /// How many cells came before an ellipsis.
    std::optional<Index> gap;
    /// Its values stood in brackets of their own.
    bool bracketed = false;
    /// Commas or semicolons stood between its values.
    bool delimited = false;
    bool pairs = false;

    Index width() const { return std::ssize(cells); }
    bool isLabelled() const { return !std::ranges::all_of(fields, &std::string::empty, &Field::label); }
    bool isBareValue() const { return width() == 1 && !isLabelled() && !bracketed; }
    /// Begins another row, with the memory of this one.
    void restart(Index lineNumber, std::string_view lineText) {
        cells.clear();
        fields.clear();
        texts.clear();
        *this = {std::move(cells), std::move(fields), std::move(texts), lineNumber, lineText};
    }
};

/// Takes what is found on a line.
class RowSink {
public:
    virtual ~RowSink() = default;
    /// It may take the row's cells.
    virtual void addRow(Row& row) = 0;
    virtual void addLiteral(Block block) = 0;
    virtual void addHeading(std::string_view line, Index lineNumber) = 0;
    /// The line calls a function on numbers, which are therefore not its result.
    virtual void addCommand(std::string_view line, Index lineNumber) = 0;
};

/// Reads the rest of a line, and any further lines that its brackets span. `row` is scratch space.
void readLine(Tokenizer& tokens, Row& row, RowSink& sink, Allowance& allowance);

} // namespace ffti::textio
