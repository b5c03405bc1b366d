#pragma once

#include "ui/figure/figure.h"
#include "ui/figure/qcp/style.h"

class QCPAxis;
class QCPRange;

namespace ffti {

/// The axis as QCustomPlot gets it. It refuses ranges near the ends of a double's, so those are scaled, and their unit
/// scales the ticks' numbers back.
Axis plottedAxis(const Axis& axis);
QCPRange plottedRange(const Axis& axis);

/// Gives it the range, ticks and label for a length in pixels. False if the label had to be shortened.
bool setUpAxis(QCPAxis& target, const Axis& axis, const ChartStyle& style, int length);

/// The width of its widest number; 0 if it shows none.
int widestTickLabel(const QCPAxis& axis);

} // namespace ffti
