#pragma once

#include "core/io/text/header.h"

#include <map>

namespace ffti::textio {

/// Rows with the same labels, before their columns have been given a meaning.
struct Table {
    /// Takes the first row's cells.
    explicit Table(Row& first);
    /// Takes the row's cells, unless it begins another table. Throws an Error if it is ragged.
    bool add(Row& row, bool afterBlank);
    /// Settles whether it is a remark, and what becomes of the notes at its lines' ends.
    void finish();
    /// Whether it is a sentence or a setting with numbers in it, so far.
    bool isRemark() const;

    const Cell& at(Index row, Index column) const { return cells[row * width + column]; }
    Cells cellsOf(Index column) const;
    bool anyCell(Index column, const auto& matches) const {
        for (Index row = 0; row < rows; ++row)
            if (std::invoke(matches, at(row, column)))
                return true;
        return false;
    }
    bool allCells(Index column, const auto& matches) const { return !anyCell(column, std::not_fn(matches)); }

    /// What each of its arrays starts from: the heading, the line, the notes and so on.
    Block origin;
    Cells cells;
    std::vector<Field> fields;
    Header header;
    Index rows = 0;
    Index width = 0;
    /// Among the tables of the text, from 1.
    Index number = 0;
    Index lastLine = 0;
    /// How many rows the text had when it took its last.
    Index lastRow = 0;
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

    /// The rows are one list, broken over lines of any width.
    bool wrapped = false;
    bool bracketed = false;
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

    std::vector<Text> endNotes_;
    std::string_view lastText_;
    Index lastWidth_ = 0;
    /// How many leading cells say where a row belongs.
    Index keys_ = 0;
    bool complex_ = false;
    /// The first column has counted the rows so far.
    bool counting_ = false;
};

/// The arrays in a table: its columns taken as indices, as the parts of complex values, or as the columns of a matrix.
/// Each has the shape {rows, columns}, unless its indices give it another.
std::vector<Block> arraysOf(Table table, const ReadOptions& options, Allowance& allowance);

} // namespace ffti::textio
