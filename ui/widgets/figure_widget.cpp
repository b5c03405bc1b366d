#include "ui/widgets/figure_widget.h"

#include "ui/figure/drawing.h"
#include "ui/figure/text.h"

#include <QEvent>
#include <QFontInfo>

namespace ffti {
namespace {

/// The legend follows the contents and the layout follows the legend, so they could take turns for ever.
constexpr int mostAttempts = 3;

FigureWidget::Frame frameOf(Figure figure, const std::map<QString, Canvas>& known, const Canvas& page) {
    std::vector<Canvas> canvases;
    const QSize grid = figure.gridSize();
    const QSize guess = QSize(page.pixels.width() / grid.width(), page.pixels.height() / grid.height()) * 0.7;
    for (const Panel& panel : figure.panels)
        canvases.push_back(known.contains(panel.id) ? known.at(panel.id) : Canvas{guess.expandedTo({1, 1}), page.em});
    std::vector<Content> contents = contentsOf(figure, canvases);
    figure.legend = legendFor(figure, contents);
    return {std::move(figure), std::move(canvases), std::move(contents)};
}

} // namespace

FigureWidget::FigureWidget(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
}

void FigureWidget::setSource(Source source) {
    source_ = std::move(source);
    requestFrame();
}

void FigureWidget::setStale(bool stale) {
    if (std::exchange(stale_, stale) == stale)
        return;
    chart_.setVeiled(stale);
    updateMarks();
}

Theme FigureWidget::theme() const {
    return Theme::of(palette().color(QPalette::Window).lightness() < 128);
}

void FigureWidget::updateMarks() {
    chart_.setMarks(stale_ || panelCount() == 0 ? std::vector<Mark>() : marks());
}

void FigureWidget::requestFrame(int attempt) {
    if (!source_)
        return;
    ++requested_;
    const Theme colours = theme();
    if (!isVisible()) {
        // It would show old data when the widget comes back, and hold on to it until then.
        builder_.cancel();
        if (std::exchange(frame_, nullptr)) {
            chart_.setFigure({}, colours, figureFont(fontInfo().pixelSize()), size());
            updateMarks();
            chart_.replot();
        }
        return;
    }
    if (size().isEmpty())
        return;
    const double ratio = devicePixelRatioF();
    const Canvas page{size() * ratio, std::round(fontInfo().pixelSize() * fontScale_) * ratio};
    const auto show = [this, colours, attempt, number = requested_](const Frame& frame) {
        showFrame(frame, colours, number, attempt);
    };
    builder_.run(
        [show, page, colours, source = source_, known = canvases_](const Background::Job&) {
            return [show, frame = frameOf(source(colours), known, page)] { show(frame); };
        },
        [show](const QString& problem) { show({{.caption = problem}}); });
}

void FigureWidget::showFrame(Frame frame, const Theme& colours, quint64 number, int attempt) {
    chart_.setFigure(frame.figure, colours, figureFont(fontInfo().pixelSize() * fontScale_), size());
    chart_.setContents(frame.contents);
    const std::vector<Canvas> canvases = chart_.canvases();
    for (std::size_t i = 0; i < canvases.size(); ++i)
        canvases_[frame.figure.panels[i].id] = canvases[i];
    const bool fits = canvases == frame.canvases;
    frame_ = std::make_shared<const Frame>(std::move(frame));
    shown_ = number;
    chart_.replot();
    updateMarks();
    if (isSettled() && !fits && attempt < mostAttempts)
        requestFrame(attempt + 1);
    emit frameShown();
}

std::optional<FigureWidget::Hit> FigureWidget::hitAt(QPointF position) const {
    const auto em = static_cast<int>(chart_.em());
    for (std::size_t i = 0; i < panelCount(); ++i) {
        const PanelPlace place = chart_.placeOf(i);
        const QRect& frame = place.frame;
        const QRect bar = place.colourBar.isEmpty() ? QRect() : place.colourBar.adjusted(0, 0, 3 * em, 0);
        const std::array<std::pair<Hit::Part, QRect>, 4> parts{
            {{Hit::Part::Plot, frame},
             {Hit::Part::XAxis, {frame.bottomLeft(), QPoint(frame.right(), place.outer.bottom())}},
             {Hit::Part::YAxis, {QPoint(place.outer.left(), frame.top()), frame.bottomLeft()}},
             {Hit::Part::ColourBar, bar}}};
        for (const auto& [part, area] : parts)
            if (area.isValid() && area.contains(position.toPoint()))
                return Hit{chart_.panel(i), part, place.plot};
    }
    return std::nullopt;
}

QRectF FigureWidget::plotOf(const QString& panelId) const {
    for (std::size_t i = 0; i < panelCount(); ++i)
        if (frame_->figure.panels[i].id == panelId)
            return chart_.placeOf(i).plot;
    return {};
}

bool FigureWidget::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize:
        chart_.resize(size());
        requestFrame();
        break;
    case QEvent::Show:
        if (!isSettled())
            requestFrame();
        break;
    case QEvent::PaletteChange:
    case QEvent::FontChange:
    case QEvent::ScreenChangeInternal:
        requestFrame();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

} // namespace ffti
