#pragma once

#include "ui/figure/chart.h"
#include "ui/figure/qcp/style.h"

#include <qcustomplot.h>

namespace ffti {

/// One panel in QCustomPlot's terms: an axis rectangle with its title, its colour scale and its plottables.
/// It is used again for the next figure, since making these takes longer than drawing them.
class PanelPlot {
public:
    /// The style must outlive it. The plot's layout must take over its elements.
    PanelPlot(QCustomPlot& plot, const ChartStyle& style);

    std::array<QCPLayoutElement*, 3> elements() const;
    const Panel& panel() const { return panel_; }
    const ChartStyle& style() const { return style_; }
    QCPAxis* xAxis() const { return x_; }
    QCPAxis* yAxis() const { return y_; }

    void setPanel(const Panel& panel);
    /// Chooses the ticks for a plot of that size, and wraps the title. False if some text had to be shortened.
    bool fitText(QSize plotSize, int titleWidth);
    /// The room that it needs around its plot.
    QMargins margins() const;
    int titleWidth() const { return titleSize_.width(); }
    /// The title stays between `left` and `right`.
    void moveTo(const QRect& plot, int left, int right);
    PanelPlace place() const;

    /// A scale of 0 leaves the labels out.
    void setContent(const Content& content, double labelScale);
    void clearContent();
    void setRanges(Range x, Range y);

private:
    bool showsBar() const { return panel_.colourBar && panel_.showsColourBar; }
    bool fitColourBar(int height);
    void addPointer();

    QCustomPlot& plot_;
    const ChartStyle& style_;
    Panel panel_;
    QCPAxisRect* rect_;
    QCPAxis* x_;
    QCPAxis* y_;
    QCPTextElement* title_;
    QCPColorScale* bar_;
    std::optional<ColourMap> barMap_;
    QSize titleSize_;
    /// How far the numbers on the x axis can reach past its ends.
    int overhang_ = 0;
    std::vector<QCPLayerable*> content_;
};

} // namespace ffti
