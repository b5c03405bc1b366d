#include "ui/widgets/figure_widget.h"

#include "ui/figure/figure_painter.h"

#include <QEvent>
#include <QFontInfo>
#include <QPainter>

namespace ffti {
namespace {

FigureWidget::Frame frameOf(Figure figure, QSize size, const QFont& font, const Theme& theme) {
    FigureLayout layout = layOut(figure, size, font);
    QImage image = renderFigure(figure, layout, theme);
    return {std::move(figure), std::move(layout), std::move(image)};
}

} // namespace

FigureWidget::FigureWidget(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
}

void FigureWidget::setSource(Source source) {
    source_ = std::move(source);
    requestFrame();
}

void FigureWidget::setStale(bool stale) {
    if (std::exchange(stale_, stale) != stale)
        update();
}

Theme FigureWidget::theme() const {
    return Theme::of(palette().color(QPalette::Window).lightness() < 128);
}

void FigureWidget::requestFrame() {
    ++requested_;
    if (!isVisible()) {
        // It would show old data when the widget comes back, and hold on to it until then.
        frame_.reset();
        return;
    }
    if (!source_ || size().isEmpty())
        return;
    const double ratio = devicePixelRatioF();
    const QSize pixels = size() * ratio;
    const auto show = [this, number = requested_](const Frame& frame) {
        frame_ = std::make_shared<const Frame>(frame);
        shown_ = number;
        update();
        emit frameShown();
    };
    renderer_.run(
        [=, source = source_, colours = theme(),
         font = figureFont(fontInfo().pixelSize() * fontScale_ * ratio)](const Background::Job&) {
            return [show, frame = frameOf(source(colours), pixels, font, colours)] { show(frame); };
        },
        [=](const QString& problem) {
            show({{.caption = problem}, {.size = pixels}});
        });
}

QRectF FigureWidget::inWidget(const QRectF& framePixels) const {
    return QTransform::fromScale(1.0 * width() / frame_->layout.size.width(),
                                 1.0 * height() / frame_->layout.size.height())
        .mapRect(framePixels);
}

std::optional<FigureWidget::Hit> FigureWidget::hitAt(QPointF position) const {
    for (std::size_t i = 0; frame_ && i < frame_->layout.panels.size(); ++i)
        if (inWidget(frame_->layout.panels[i].frame).contains(position)) {
            const QRectF plot = inWidget(frame_->layout.panels[i].plot);
            return Hit{&frame_->figure.panels[i], toData(frame_->figure.panels[i], plot, position), plot};
        }
    return std::nullopt;
}

QRectF FigureWidget::plotOf(const QString& panelId) const {
    for (std::size_t i = 0; frame_ && i < frame_->layout.panels.size(); ++i)
        if (frame_->figure.panels[i].id == panelId)
            return inWidget(frame_->layout.panels[i].plot);
    return {};
}

void FigureWidget::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Theme colours = theme();
    if (!frame_ || frame_->image.isNull()) {
        painter.fillRect(rect(), colours.background);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, frame_ ? frame_->figure.caption : QString());
        return;
    }
    // The window has moved to a screen of another density.
    if (isSettled() && frame_->image.size() != size() * devicePixelRatioF())
        requestFrame();
    painter.drawImage(rect(), frame_->image);
    if (stale_) {
        QColor veil = colours.background;
        veil.setAlpha(190);
        painter.fillRect(rect(), veil);
        return;
    }
    painter.setWindow(frame_->image.rect());
    paintOverlay(painter);
}

void FigureWidget::resizeEvent(QResizeEvent* /*event*/) {
    requestFrame();
}

void FigureWidget::showEvent(QShowEvent* /*event*/) {
    if (!isSettled())
        requestFrame();
}

void FigureWidget::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        requestFrame();
    QWidget::changeEvent(event);
}

} // namespace ffti
