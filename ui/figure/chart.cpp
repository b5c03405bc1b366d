#include "ui/figure/chart.h"

#include "ui/figure/qcp/page_layout.h"
#include "ui/figure/qcp/plottables.h"

namespace ffti {
namespace {

/// Labels that would be smaller than this share of the font are left out.
constexpr double smallestLabelScale = 0.66;

/// The font that was asked for, then smaller ones, and then the smallest with less and less text.
std::vector<ChartStyle> stylesToTry(QFont font, const Theme& theme) {
    const int smallest = std::min(font.pixelSize(), std::max(6, font.pixelSize() * 3 / 5));
    std::vector<ChartStyle> styles{{font, theme}};
    while (font.pixelSize() > smallest) {
        font.setPixelSize(std::max(smallest, font.pixelSize() * 15 / 16));
        styles.push_back({font, theme});
    }
    styles.push_back({font, theme, ChartStyle::Text::NumbersOnly});
    styles.push_back({font, theme, ChartStyle::Text::None});
    return styles;
}

QCPItemRect* addOverlayRect(QCustomPlot& plot, QCPItemPosition::PositionType type, const QRectF& area) {
    auto* item = new QCPItemRect(&plot);
    item->setLayer("overlay");
    item->setClipToAxisRect(false);
    item->topLeft->setType(type);
    item->bottomRight->setType(type);
    item->topLeft->setCoords(area.topLeft());
    item->bottomRight->setCoords(area.bottomRight());
    return item;
}

} // namespace

class Chart::Parts {
public:
    /// Gives access to the layout pass, which QCustomPlot otherwise runs only when it draws.
    class Plot : public QCustomPlot {
    public:
        using QCustomPlot::QCustomPlot;
        using QCustomPlot::updateLayout;
    };

    explicit Parts(QWidget* parent)
        : plot(parent), veil(addOverlayRect(plot, QCPItemPosition::ptViewportRatio, {-1, -1, 3, 3})),
          page(new PageLayout(plot, style)) {}

    // Before the plot, whose parts refer to it.
    ChartStyle style{QFont(), Theme::of(false)};
    Plot plot;
    QCPItemRect* veil;
    PageLayout* page;
    std::vector<QCPItemRect*> marks;
};

Chart::Chart(QWidget* parent) : parts_(std::make_unique<Parts>(parent)) {
    QCustomPlot& plot = parts_->plot;
    plot.setAttribute(Qt::WA_TransparentForMouseEvents);
    plot.setFocusPolicy(Qt::NoFocus);
    plot.setAutoAddPlottableToLegend(false);
    parts_->style.font.setPixelSize(12);
    parts_->veil->setPen(Qt::NoPen);
    parts_->veil->setVisible(false);
}

Chart::~Chart() = default;

void Chart::setFigure(const Figure& figure, const Theme& theme, const QFont& font, QSize size) {
    Parts::Plot& plot = parts_->plot;
    // QCustomPlot reads the ratio only once, and a window can move to another screen.
    plot.setBufferDevicePixelRatio(plot.parentWidget() != nullptr ? plot.devicePixelRatioF() : 1);
    plot.setViewport({{}, size});
    plot.setBackground(theme.background);
    QColor veil = theme.background;
    veil.setAlpha(190);
    parts_->veil->setBrush(veil);
    parts_->page->setFigure(figure);
    for (const ChartStyle& style : stylesToTry(font, theme)) {
        parts_->style = style;
        if (parts_->page->fit(size))
            break;
    }
    plot.updateLayout();
}

void Chart::setContents(const std::vector<Content>& contents) {
    const auto& panels = parts_->page->panels();
    std::vector<double> scales;
    std::map<Domain, double> valueScales;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const Content& content = contents[i];
        scales.push_back(labelScaleFor(*panels[i], content.labels));
        if (content.valuesOf) {
            double& shared = valueScales.try_emplace(*content.valuesOf, 1).first->second;
            shared = std::min(shared, content.labels.empty() ? 0 : scales[i]);
        }
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const std::optional<Domain> domain = contents[i].valuesOf;
        const double scale = domain ? valueScales[*domain] : scales[i];
        panels[i]->setContent(contents[i], scale < smallestLabelScale ? 0 : scale);
    }
}

void Chart::setRanges(std::size_t panel, Range x, Range y) {
    parts_->page->panels()[panel]->setRanges(x, y);
}

void Chart::resize(QSize size) {
    parts_->plot.resize(size);
}

const Panel& Chart::panel(std::size_t index) const {
    return parts_->page->panels()[index]->panel();
}

PanelPlace Chart::placeOf(std::size_t panel) const {
    return parts_->page->panels()[panel]->place();
}

std::vector<Canvas> Chart::canvases() const {
    const double ratio = parts_->plot.bufferDevicePixelRatio();
    const auto inDevicePixels = [ratio](int length) { return std::max(1, static_cast<int>(length * ratio)); };
    std::vector<Canvas> canvases;
    for (const auto& panel : parts_->page->panels()) {
        const QRect plot = panel->place().plot;
        canvases.push_back({{inDevicePixels(plot.width()), inDevicePixels(plot.height())}, em() * ratio});
    }
    return canvases;
}

double Chart::em() const {
    return parts_->style.em();
}

void Chart::setMarks(const std::vector<Mark>& marks) {
    QCustomPlot& plot = parts_->plot;
    if (marks.empty() && parts_->marks.empty())
        return;
    for (QCPItemRect* item : std::exchange(parts_->marks, {}))
        plot.removeItem(item);
    for (const Mark& mark : marks) {
        const double width = mark.weight * parts_->style.hairline();
        // The rim keeps it visible on any colour.
        for (const QPen& pen : {QPen(parts_->style.theme.background, width + 2), QPen(mark.colour, width)})
            parts_->marks.emplace_back(addOverlayRect(plot, QCPItemPosition::ptAbsolute, mark.area))->setPen(pen);
    }
    plot.layer("overlay")->replot();
}

void Chart::setVeiled(bool veiled) {
    parts_->veil->setVisible(veiled);
    parts_->plot.layer("overlay")->replot();
}

void Chart::replot() {
    parts_->plot.replot(QCustomPlot::rpQueuedRefresh);
}

void Chart::paint(QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, device.devType() != QInternal::Image);
    painter.setMode(QCPPainter::pmNonCosmetic);
    // Without this, a PDF gets its heatmaps as JPEG.
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const QSize size = parts_->plot.viewport().size();
    parts_->plot.toPainter(&painter, size.width(), size.height());
}

} // namespace ffti
