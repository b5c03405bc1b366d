#pragma once

#include "core/io/text/row.h"

namespace ffti::textio {

/// A line of words above a table, which may name its columns.
class Header {
public:
    Header() = default;
    explicit Header(std::string_view line);
    /// For columns without names.
    Header(char delimiter, Index columns) : names_(columns), delimiter_(delimiter) {}

    /// Whether a spreadsheet's separator stands between the names.
    bool isDelimited() const { return delimiter_ != 0; }
    /// Whether a real and an imaginary part stand side by side among the names.
    bool namesParts() const { return namesParts_; }

    /// Adds the units in the row below to the names of magnitudes and phases, whose meaning they change.
    void addUnits(const Header& units);

    /// Reads a line field by field, as a spreadsheet would, if it is a row under this header. An empty field gives
    /// a missing cell, and so does one with text.
    bool readFields(std::string_view line, Row& row) const;

    /// The names of a table's columns, or none if this is only a title. `counts`: the first column is an index.
    std::vector<std::string> namesFor(Index columns, bool counts) const;

private:
    std::vector<std::string> names_;
    char delimiter_ = 0;
    /// The names are set apart by more than a space.
    bool aligned_ = false;
    bool namesParts_ = false;
};

} // namespace ffti::textio
