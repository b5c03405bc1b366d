#include "ui/figure/qcp/panel_plot.h"

#include "ui/figure/coordinates.h"
#include "ui/figure/qcp/axes.h"
#include "ui/figure/qcp/glyphs.h"
#include "ui/figure/qcp/plottables.h"
#include "ui/figure/text.h"

namespace ffti {
namespace {

// In ems.
constexpr double barGap = 0.45;
constexpr double barWidth = 0.8;
constexpr double titleGap = 0.4;

/// QCustomPlot maps a range onto the pixels one above those of its rectangle.
QRect plotOf(const QCPAxisRect& rect) {
    return rect.rect().translated(0, -1);
}

class FramedAxisRect : public QCPAxisRect {
public:
    FramedAxisRect(QCustomPlot& plot, const ChartStyle& style) : QCPAxisRect(&plot, false), style_(style) {
        setMinimumMargins({});
    }

private:
    void draw(QCPPainter* painter) override {
        const int inset = style_.inset();
        drawFrame(*painter, plotOf(*this).adjusted(-inset, -inset, inset, inset), style_);
    }

    const ChartStyle& style_;
};

QCPAxis* addAxis(QCPAxisRect& rect, QCPAxis::AxisType type) {
    QCPAxis* axis = rect.addAxis(type);
    axis->setLayer("axes");
    axis->grid()->setLayer("grid");
    axis->setBasePen(Qt::NoPen);
    return axis;
}

QCPColorGradient gradientOf(ColourMap map) {
    const ColourTable& colours = coloursOf(map);
    QMap<double, QColor> stops;
    for (std::size_t i = 0; i < colours.size(); ++i)
        stops[static_cast<double>(i) / static_cast<double>(colours.size() - 1)] = colours[i];
    QCPColorGradient gradient;
    gradient.setColorStops(stops);
    return gradient;
}

} // namespace

PanelPlot::PanelPlot(QCustomPlot& plot, const ChartStyle& style)
    : plot_(plot), style_(style), rect_(new FramedAxisRect(plot, style)), x_(addAxis(*rect_, QCPAxis::atBottom)),
      y_(addAxis(*rect_, QCPAxis::atLeft)), title_(new QCPTextElement(&plot)), bar_(new QCPColorScale(&plot)) {
    rect_->setLayer("background");
    title_->setMargins({});
    title_->setTextFlags(Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip);
    bar_->setMinimumMargins({});
}

std::array<QCPLayoutElement*, 3> PanelPlot::elements() const {
    return {rect_, title_, bar_};
}

void PanelPlot::setPanel(const Panel& panel) {
    clearContent();
    panel_ = panel;
    bar_->setVisible(showsBar());
}

bool PanelPlot::fitText(QSize plotSize, int titleWidth) {
    // Only a title that holds a long file name is better shortened than set, with all other text, in smaller type.
    constexpr int longestOfOurOwn = 48;
    constexpr int mostTitleLines = 2;
    const bool hasTitle = panel_.showsTitle && style_.text == ChartStyle::Text::All;
    const WrappedText title = wrapText(hasTitle ? panel_.title : "", style_.bold(), titleWidth, mostTitleLines);
    title_->setText(title.text);
    title_->setFont(style_.bold());
    title_->setTextColor(style_.theme.text);
    titleSize_ = title.text.isEmpty() ? QSize(0, 0) : QFontMetrics(style_.bold()).size(0, title.text);
    bool fits = !title.isShortened || panel_.title.size() > longestOfOurOwn;

    for (QCPAxis* axis : {x_, y_})
        axis->setOffset(style_.inset() + 1);
    fits &= setUpAxis(*x_, panel_.x, style_, plotSize.width());
    fits &= setUpAxis(*y_, panel_.y, style_, plotSize.height());
    overhang_ = widestTickLabel(*x_) / 2;
    if (showsBar())
        fits &= fitColourBar(plotSize.height());
    for (QCPLayoutElement* element : elements()) {
        element->update(QCPLayoutElement::upPreparation);
        element->update(QCPLayoutElement::upMargins);
    }
    return fits;
}

bool PanelPlot::fitColourBar(int height) {
    if (!panel_.colourBar)
        return true;
    const ColourBar& bar = *panel_.colourBar;
    if (std::exchange(barMap_, bar.map) != bar.map)
        bar_->setGradient(gradientOf(bar.map));
    bar_->setBarWidth(style_.ems(barWidth));
    for (QCPAxis* side : bar_->axis()->axisRect()->axes())
        side->setBasePen(QPen(style_.theme.frame, style_.hairline()));
    return setUpAxis(*bar_->axis(), bar.axis, style_, height);
}

QMargins PanelPlot::margins() const {
    const int edge = style_.inset() + style_.ems(0.35);
    QMargins room = rect_->margins() | QMargins(overhang_, 0, overhang_, 0) | QMargins(edge, edge, edge, edge);
    if (!titleSize_.isEmpty())
        room.setTop(style_.inset() + style_.ems(titleGap) + titleSize_.height());
    // The extra gap keeps a bar's label from passing for the next panel's.
    if (showsBar())
        room.setRight(style_.inset() + style_.ems(barGap) + bar_->minimumSize().width() + style_.ems(0.3));
    return room + style_.ems(0.2);
}

void PanelPlot::moveTo(const QRect& plot, int left, int right) {
    const QRect shifted = plot.translated(0, 1);
    rect_->setOuterRect(shifted + rect_->margins());
    const int barLeft = plot.right() + 1 + style_.inset() + style_.ems(barGap);
    bar_->setOuterRect({barLeft, shifted.top(), bar_->minimumSize().width(), shifted.height()});
    const int titleLeft = std::min(plot.center().x() - titleSize_.width() / 2, right - titleSize_.width());
    const int titleTop = plot.top() - style_.inset() - style_.ems(titleGap) - titleSize_.height();
    title_->setOuterRect({QPoint(std::max(left, titleLeft), titleTop), titleSize_});
}

PanelPlace PanelPlot::place() const {
    const QRect plot = plotOf(*rect_);
    const int inset = style_.inset();
    return {plot, plot.adjusted(-inset, -inset, inset, inset), rect_->outerRect(),
            showsBar() ? plotOf(*bar_->axis()->axisRect()) : QRect()};
}

void PanelPlot::setContent(const Content& content, double labelScale) {
    clearContent();
    if (content.colourRange && panel_.colourBar) {
        panel_.colourBar->axis.range = *content.colourRange;
        bar_->axis()->setRange(plottedRange(panel_.colourBar->axis));
    }
    if (content.isReduced && showsBar() && panel_.colourBar && !panel_.colourBar->reducedLabel.isEmpty()) {
        panel_.colourBar->axis.label = panel_.colourBar->reducedLabel;
        fitColourBar(place().plot.height());
    }
    const bool isGraph = content.raster.isNull() && panel_.y.ticks != Axis::Ticks::None && !panel_.y.downwards;
    for (QCPAxis* axis : {x_, y_})
        axis->grid()->setVisible(isGraph && content.message.isEmpty());
    content_ = addContent(*this, content);
    if (labelScale > 0 && !content.labels.empty())
        content_.push_back(addLabels(*this, content.labels, labelScale));
    if (showsBar())
        addPointer();
}

void PanelPlot::addPointer() {
    if (!panel_.colourBar || !panel_.colourBar->mark)
        return;
    const double along = fractionAlong(panel_.colourBar->axis, *panel_.colourBar->mark);
    if (!(along >= 0 && along <= 1))
        return;
    auto* pointer = new QCPItemLine(&plot_);
    pointer->setLayer("legend");
    pointer->setClipToAxisRect(false);
    for (const auto& [position, across] : {std::pair(pointer->start, 0.0), std::pair(pointer->end, 0.35)}) {
        position->setAxisRect(bar_->axis()->axisRect());
        position->setType(QCPItemPosition::ptAxisRectRatio);
        position->setCoords(across, 1 - along);
    }
    pointer->setPen(QPen(style_.theme.highlight, 0));
    pointer->setHead({QCPLineEnding::esFlatArrow, 0.6 * style_.em(), 0.6 * style_.em()});
    content_.push_back(pointer);
}

void PanelPlot::clearContent() {
    for (QCPLayerable* part : std::exchange(content_, {})) {
        if (auto* item = qobject_cast<QCPAbstractItem*>(part))
            plot_.removeItem(item);
        else
            plot_.removePlottable(static_cast<QCPAbstractPlottable*>(part));
    }
}

void PanelPlot::setRanges(Range x, Range y) {
    panel_.x.range = x;
    panel_.y.range = y;
    x_->setRange(plottedRange(panel_.x));
    y_->setRange(plottedRange(panel_.y));
}

} // namespace ffti
