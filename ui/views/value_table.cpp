#include "ui/views/value_table.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/grid.h"

#include <cmath>

namespace ffti {
namespace {

template <typename T>
std::string exactText(T value) {
    if constexpr (isComplexValue<T>)
        return fmt::format("{}{}{}i", value.real(), value.imag() < 0 ? '-' : '+', std::abs(value.imag()));
    else
        return fmt::format("{}", value);
}

} // namespace

ValueTable::ValueTable(ComparisonPtr comparison, const ViewState& view) : comparison_(std::move(comparison)) {
    const Transform& transform = comparison_->transform();
    const bool input = view.table == Table::Input;
    domain_ = input ? inputDomain(transform) : outputDomain(transform);
    plane_ = Grid(transform, view, domain_, storedShape(transform, domain_)).plane();
    if (!input && isLine())
        arrays_ = {Table::A, Table::B, Table::Difference};
    else if (!input || comparison_->input)
        arrays_ = {view.table};
}

Index ValueTable::rows() const {
    return arrays_.empty() ? 0 : isLine() ? plane_.columns.length : plane_.rows.length;
}

Index ValueTable::columns() const {
    return arrays_.empty() || isLine() ? std::ssize(arrays_) : plane_.columns.length;
}

Position ValueTable::positionAt(Index row, Index column) const {
    return isLine() ? plane_.positionAt(0, row) : plane_.positionAt(row, column);
}

std::optional<std::pair<Index, Index>> ValueTable::placeOf(const Cursor& cursor) const {
    if (arrays_.empty() || cursor.domain != domain_ || !contains(comparison_->transform().shape, cursor.position))
        return std::nullopt;
    const Transform& transform = comparison_->transform();
    const Position cell = contains(storedShape(transform, domain_), cursor.position)
                              ? cursor.position
                              : conjugatePartner(cursor.position, transform);
    if (!plane_.contains(cell))
        return std::nullopt;
    const Index along = plane_.columns.placeOf(cell[plane_.columns.axis]);
    return isLine() ? std::pair(along, Index{0}) : std::pair(plane_.rows.placeOf(cell[plane_.rows.axis]), along);
}

bool ValueTable::isOnEdge(Index row, Index column) const {
    const Transform& transform = comparison_->transform();
    return domain_ == Domain::Spectrum && transform.isReal() &&
           std::ranges::count(hermitianEdges(transform), positionAt(row, column)[transform.halvedAxis()]) > 0;
}

std::string ValueTable::text(Index row, Index column) const {
    const Index offset = offsetOf(positionAt(row, column), storedShape(comparison_->transform(), domain_));
    const Table array = arrays_[isLine() ? column : 0];
    const Dataset& a = comparison_->a.data;
    const Dataset& b = comparison_->b.data;
    if (array == Table::Difference) {
        const Complex difference = a.values.at(offset) - b.values.at(offset);
        if (a.isMissing(offset) || b.isMissing(offset))
            return {};
        return a.values.isComplex() || b.values.isComplex() ? exactText(difference) : exactText(difference.real());
    }
    const Dataset& data = array == Table::Input ? *comparison_->input : array == Table::A ? a : b;
    return data.isMissing(offset) ? "" : data.values.visit([&](auto values) { return exactText(values[offset]); });
}

QString ValueTable::rowName(Index row) const {
    return QString::number(row + (isLine() ? plane_.columns : plane_.rows).firstCoordinate);
}

QString ValueTable::columnName(Index column) const {
    if (!isLine())
        return QString::number(column + plane_.columns.firstCoordinate);
    const std::array<std::string, 4> names{"Input", "A: " + comparison_->a.data.name, "B: " + comparison_->b.data.name,
                                           "A − B"};
    return QString::fromStdString(names.at(static_cast<std::size_t>(arrays_[column])));
}

} // namespace ffti
