#pragma once

#include "ui/figure/qcp/panel_plot.h"

// A panel's content as QCustomPlot's plottables and items. The plot owns what these return.
namespace ffti {

/// In the content's drawing order, but for its labels.
std::vector<QCPLayerable*> addContent(const PanelPlot& panel, const Content& content);

/// The share of the font's size at which all of the labels fit their areas; 1 at most.
double labelScaleFor(const PanelPlot& panel, const std::vector<Label>& labels);
QCPLayerable* addLabels(const PanelPlot& panel, const std::vector<Label>& labels, double scale);

} // namespace ffti
