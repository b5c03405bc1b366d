#pragma once

#include "core/io/text/header.h"

#include <map>

namespace ffti::textio {

/// Rows with the same labels, before their columns have been given a meaning.
struct Table {
    /// Takes the first row's cells.
    explicit Table(Row& first);

    /// Takes the row's cells, unless it begins another table. Throws an Error if it is ragged.
    /// `afterBlank`: a blank line came before it.
    bool add(Row& row, bool afterBlank);

    const Cell& at(Index row, Index column) const { return cells[row * width + column]; }
    template <typename Predicate>
    bool anyCell(Index column, Predicate matches) const {
        for (Index row = 0; row < rows; ++row)
            if (std::invoke(matches, at(row, column)))
                return true;
        return false;
    }
    template <typename Predicate>
    bool allCells(Index column, Predicate matches) const {
        return !anyCell(column, std::not_fn(matches));
    }
    /// What a column rises by on each row, if it does so evenly. It may wrap round once, as frequencies do.
    std::optional<double> evenStep(Index column) const;
    /// Whether a column counts by one from 0 or 1, leaping only over ellipses.
    bool counts(Index column) const;
    /// Whether it is a sentence or a setting with numbers in it, so far.
    bool isRemark() const;
    /// Whether it is never an array: words with numbers among them, once or over and over.
    bool isSentence() const;
    /// Whether most rows end in a note with numbers, which are more likely values in a form that wasn't understood.
    bool losesNumbers() const { return 2 * numericNotes_ > rows; }

    Cells cells;
    std::vector<Field> fields;
    Index rows = 1;
    Index width = 0;
    /// Among the tables of the text, from 1.
    Index number = 0;
    Index firstLine = 0;
    Index lastLine = 0;
    /// How many rows the text had when it took its last.
    Index lastRow = 0;
    std::string heading;
    Header header;
    Notes notes;

    /// How many rows came before each ellipsis line, and before each blank line.
    std::vector<Index> gapRows;
    std::vector<Index> blankRows;
    std::optional<Index> gapColumn;
    struct Text {
        Index line = 0;
        std::string_view text;
    };
    /// The first text in each column of a spreadsheet.
    std::map<Index, Text> texts;
    /// How many notes at a line's end were left out, and the first.
    Index endNotes = 0;
    Text firstEndNote;
    /// The first of them that has numbers and isn't marked as a comment.
    Text numericNote;

    /// The rows are one list, broken over lines of any width.
    bool wrapped = false;
    bool bracketed = false;
    bool delimited = false;
    bool pairs = false;
    /// A console showed it as a matrix, so that its bare columns are neither an index nor parts.
    bool matrix = false;
    /// It is a spreadsheet's single column under its name, where an empty line is an empty cell.
    bool namedColumn = false;
    /// A line above the rows numbered the columns of a matrix.
    bool numberedColumns = false;

private:
    bool matchLabels(Row& row);
    bool restarts(const Row& row, bool afterBlank) const;
    bool continuesList(const Row& row);
    bool replacesFirstRow(const Row& row);
    void take(Row& row);
    void takeNote(const Row& row);

    std::string_view firstText_;
    std::string_view lastText_;
    Index lastWidth_ = 0;
    Index numericNotes_ = 0;
    /// How many leading cells say where a row belongs.
    Index keys_ = 0;
    bool complex_ = false;
    /// The first column has counted the rows so far.
    bool counting_ = false;
    /// A wrapped list without indices has had its short last line.
    bool ended_ = false;
};

} // namespace ffti::textio
