#include "tests/benchmark/stock_colour_map.h"

#include "tests/benchmark/measure.h"

#include <qcustomplot.h>

namespace ffti::benchmark {

double stockColourMapSeconds(const Array& spectrum, QSize size) {
    const auto rows = static_cast<int>(spectrum.shape()[0]);
    const auto columns = static_cast<int>(spectrum.shape()[1]);
    std::vector<double> levels(spectrum.size());
    for (Index i = 0; i < spectrum.size(); ++i)
        levels[i] = 10 * std::log10(std::norm(spectrum.at(i)));
    return medianSeconds(5, 1, [&](int) {
        QCustomPlot plot;
        auto* map = new QCPColorMap(plot.xAxis, plot.yAxis);
        map->data()->setSize(columns, rows);
        map->data()->setRange(QCPRange(0, columns - 1), QCPRange(0, rows - 1));
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < columns; ++column)
                map->data()->setCell(column, row, levels[Index{row} * columns + column]);
        map->rescaleDataRange();
        plot.rescaleAxes();
        plot.toPixmap(size.width(), size.height());
    });
}

} // namespace ffti::benchmark
