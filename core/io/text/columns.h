#pragma once

#include "core/io/text/table.h"

namespace ffti::textio {

struct Column {
    Index at = 0;
    std::string name;
    Role role = Role::Value;
    std::string stem;
    bool key = false;
    /// Whether it counts the rows, and whether all its cells are integers, and real.
    bool counts = false;
    bool whole = false;
    bool real = false;
    /// The column that holds its imaginary part or phase, and whether it is such a column itself.
    Column* partner = nullptr;
    bool isPartner = false;

    bool holdsValues() const {
        return role != Role::Indices && role != Role::Coordinate && role != Role::Skip && !isPartner;
    }
    bool isPart() const { return role == Role::Real || role == Role::Imaginary; }
};

/// What a column rises by on each row, if it does so evenly. It may wrap round once, as frequencies do.
std::optional<double> evenStep(const Table& table, Index column);
/// Whether a column counts by one from 0 or 1, leaping only over ellipses.
bool countsRows(const Table& table, Index column);
/// How many columns, from `first` on and no more than `most`, count the rows or run through a whole grid.
Index bareIndexCount(const Table& table, Index first, Index most);
/// Whether a column rises as a time or a frequency does, unlike the `next` one.
bool isAxis(const Table& table, Index column, Index next);
/// Turns a first column of pairs that run through a grid, as in "(0,1) (1.5,2.5)", into two columns of keys.
void unpackPositions(Table& table);
/// Turns magnitudes and phases into real and imaginary parts, as precise as both allow. Guessed units are checked.
void convertPolar(Table& table, const Column& magnitude, Column& phase, bool guessed);
/// Moves each row of a block of {rows, columns} to where the table's index columns put it, with missing cells for the
/// indices that are skipped. Without any, the rows keep their order, with a gap at the table's ellipsis.
void place(Block& block, const Table& table, const std::vector<Index>& indexColumns, Allowance& allowance);

} // namespace ffti::textio
