#pragma once

#include "ui/figure/qcp/legend.h"
#include "ui/figure/qcp/panel_plot.h"

namespace ffti {

/// The title, the panels, the legend and the caption. QCPLayoutGrid won't do for the panels: it has no spans, keeps no
/// aspect, and evens out their outer sizes, where it is their plots that must match to the pixel.
class PageLayout : public QCPLayout {
public:
    /// Takes the place of the plot's own layout elements. The style must outlive it.
    PageLayout(QCustomPlot& plot, const ChartStyle& style);
    ~PageLayout() override;

    void setFigure(const Figure& figure);
    /// Sets the text in the present style and places everything. False if that leaves too little room.
    bool fit(QSize page);
    const std::vector<std::unique_ptr<PanelPlot>>& panels() const { return panels_; }

    int elementCount() const override { return static_cast<int>(elements_.size()); }
    QCPLayoutElement* elementAt(int index) const override { return elements_.value(index); }
    QCPLayoutElement* takeAt(int index) override;
    bool take(QCPLayoutElement* element) override;

protected:
    void updateLayout() override;

private:
    /// A row or column: its plot area, and the room that labels need on either side.
    struct Track {
        double weight = 1;
        int before = 0;
        int size = 0;
        int after = 0;
        int start = 0;

        int outerSize() const { return before + size + after; }
    };
    using Tracks = std::vector<Track>;

    void add(QCPLayoutElement* element);
    /// False if it had to be shortened to its share of the page's height.
    bool setParagraph(QCPTextElement& element, const QString& text, const QFont& font, QSize page, double share);
    void shareOut(QSize room);
    void closeUpAroundSquareCells(QSize room);
    QRect cellOf(const Panel& panel) const;
    void arrange(QSize page);

    const ChartStyle& style_;
    Figure figure_;
    QList<QCPLayoutElement*> elements_;
    QCPTextElement* heading_;
    QCPTextElement* caption_;
    FlowLegend* legend_;
    std::vector<std::unique_ptr<PanelPlot>> panels_;
    Tracks rows_;
    Tracks columns_;
    /// For each panel, what its title may take: the width of its columns before they closed up.
    std::vector<int> titleRooms_;
};

} // namespace ffti
