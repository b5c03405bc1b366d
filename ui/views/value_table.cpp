#include "ui/views/value_table.h"

#include "core/array/half_spectrum.h"
#include "ui/plots/grid.h"

#include <cmath>

namespace ffti {
namespace {

/// With no digits given, the fewest that give the value back exactly.
std::string numberText(std::floating_point auto value, int digits) {
    return digits > 0 ? fmt::format("{:.{}g}", value, digits) : fmt::format("{}", value);
}

template <typename T>
std::string valueText(T value, ValueForm form, int digits) {
    if (form == ValueForm::Magnitude)
        return numberText(std::abs(value), digits);
    if (form == ValueForm::Decibels)
        return numberText(20 * std::log10(std::abs(value)), digits);
    if (form == ValueForm::Phase)
        return numberText(std::arg(value), digits);
    if constexpr (isComplexValue<T>)
        return fmt::format("{}{}{}i", numberText(value.real(), digits), value.imag() < 0 ? '-' : '+',
                           numberText(std::abs(value.imag()), digits));
    else
        return numberText(value, digits);
}

} // namespace

ValueTable::ValueTable(ComparisonPtr comparison, const ViewState& view)
    : comparison_(std::move(comparison)), form_(view.valueForm), digits_(view.digits) {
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
    const auto textOf = [this](auto value) { return valueText(value, form_, digits_); };
    if (array == Table::Difference) {
        const Complex difference = a.values.at(offset) - b.values.at(offset);
        if (a.isMissing(offset) || b.isMissing(offset))
            return {};
        return a.values.isComplex() || b.values.isComplex() ? textOf(difference) : textOf(difference.real());
    }
    const Dataset& data = array == Table::Input ? *comparison_->input : array == Table::A ? a : b;
    return data.isMissing(offset) ? "" : data.values.visit([&](auto values) { return textOf(values[offset]); });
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
