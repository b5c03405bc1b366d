#pragma once

#include "ui/figure/figure.h"
#include "ui/figure/qcp/style.h"

#include <qcustomplot.h>

namespace ffti {

/// A legend whose entries run on like words, so that a long one doesn't widen a whole column.
class FlowLegend : public QCPLegend {
public:
    /// It must be in a plot's layout by now. The style must outlive it.
    void setEntries(const std::vector<LegendEntry>& entries, const ChartStyle& style, int width);
    /// What the entries take up.
    QSize extent() const { return extent_; }

    void updateLayout() override;

private:
    /// From its top left corner.
    std::vector<QRect> places_;
    QSize extent_;
};

} // namespace ffti
