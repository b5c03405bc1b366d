#include "ui/files/array_preview.h"

#include "core/support/text.h"

#include <QHeaderView>

namespace ffti {
namespace {

constexpr Index maxRows = 64;
constexpr Index maxColumns = 16;

QString cellText(const Dataset& dataset, Index offset) {
    if (dataset.isMissing(offset))
        return "left out";
    const int digits = dataset.printing ? std::clamp(dataset.printing->digits, 6, 9) : 6;
    const Complex value = dataset.values.at(offset);
    return dataset.values.isComplex() ? QString::fromStdString(formatComplex(value, digits))
                                      : QString::number(value.real(), 'g', digits);
}

/// Cells after an ellipsis can only be counted from the end.
Index shownIndex(const Dataset& dataset, int axis, Index index) {
    for (const Gap& gap : dataset.printing ? dataset.printing->gaps : std::vector<Gap>{})
        if (gap.axis == axis && index >= gap.before)
            return index - dataset.values.shape()[axis];
    return index;
}

} // namespace

ArrayPreview::ArrayPreview(QWidget* parent) : QTableWidget(parent) {
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setWordWrap(false);
    setAccessibleName("First values");
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
}

void ArrayPreview::setDataset(const Dataset& dataset) {
    const Array& values = dataset.values;
    const Index width = values.rank() > 1 ? values.shape().back() : 1;
    clear();
    setRowCount(static_cast<int>(std::min(values.size() / width, maxRows)));
    setColumnCount(values.empty() ? 0 : static_cast<int>(std::min(width, maxColumns)));
    horizontalHeader()->setVisible(values.rank() > 1);
    for (int column = 0; column < columnCount(); ++column)
        setHorizontalHeaderItem(column,
                                new QTableWidgetItem(QString::number(shownIndex(dataset, values.rank() - 1, column))));
    for (int row = 0; row < rowCount(); ++row) {
        Position start = positionOf(row * width, values.shape());
        start.resize(std::max(1, values.rank() - 1));
        for (int axis = 0; axis < rankOf(start); ++axis)
            start[axis] = shownIndex(dataset, axis, start[axis]);
        setVerticalHeaderItem(row, new QTableWidgetItem(QString::fromStdString(formatPosition(start))));
        for (int column = 0; column < columnCount(); ++column) {
            setItem(row, column, new QTableWidgetItem(cellText(dataset, row * width + column)));
            item(row, column)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    resizeColumnsToContents();
}

} // namespace ffti
