#pragma once

#include "core/analysis/plane.h"
#include "core/experiment/comparison.h"
#include "ui/plots/view_state.h"

namespace ffti {

/// The cells of the Values view as text, each made when it is asked for. A plane is a matrix of one array; a line
/// has a row for each cell, and a column for each array of its domain.
class ValueTable {
public:
    ValueTable() = default;
    ValueTable(ComparisonPtr comparison, const ViewState& view);

    Index rows() const;
    Index columns() const;
    Domain domain() const { return domain_; }

    /// In the view's form and digits. Empty for a missing cell.
    std::string text(Index row, Index column) const;
    QString rowName(Index row) const;
    QString columnName(Index column) const;
    Position positionAt(Index row, Index column) const;
    /// The row and column of the cell or of its stored partner. On a line, any column would do.
    std::optional<std::pair<Index, Index>> placeOf(const Cursor& cursor) const;
    bool isLine() const { return plane_.isLine(); }
    /// Whether it lies on the DC or Nyquist slice of a half spectrum.
    bool isOnEdge(Index row, Index column) const;

    bool operator==(const ValueTable&) const = default;

private:
    ComparisonPtr comparison_;
    Domain domain_ = Domain::Spectrum;
    Plane plane_;
    std::vector<Table> arrays_;
    ValueForm form_ = ValueForm::Parts;
    int digits_ = 0;
};

} // namespace ffti
