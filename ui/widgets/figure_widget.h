#pragma once

#include "ui/figure/figure_layout.h"
#include "ui/figure/theme.h"
#include "ui/session/background.h"

#include <QWidget>

namespace ffti {

/// Shows a figure that is built, laid out and rendered off the GUI thread. The last frame stays until the next is
/// ready.
class FigureWidget : public QWidget {
    Q_OBJECT

public:
    /// Called on another thread, so it must hold all that it needs by value.
    using Source = std::function<Figure(const Theme&)>;

    struct Frame {
        Figure figure;
        FigureLayout layout;
        QImage image;
    };

    /// A point of the widget, in the data coordinates of the panel under it.
    struct Hit {
        const Panel* panel;
        QPointF point;
        /// In the widget's coordinates.
        QRectF plot;
    };

    explicit FigureWidget(QWidget* parent = nullptr);

    void setSource(Source source);
    /// Veils a frame that no longer matches the settings.
    void setStale(bool stale);
    bool isStale() const { return stale_; }
    /// Relative to the widget's font.
    void setFontScale(double scale) { fontScale_ = scale; }

    /// Light or dark, as the palette is.
    Theme theme() const;
    /// Null before the first frame. A Hit points into it.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// Whether the frame is that of the latest source and size.
    bool isSettled() const { return shown_ == requested_; }
    std::optional<Hit> hitAt(QPointF position) const;
    /// A panel's plot area in the widget's coordinates; empty if the frame has no such panel.
    QRectF plotOf(const QString& panelId) const;

signals:
    void frameShown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    /// Draws over the frame, in its pixels.
    virtual void paintOverlay(QPainter& /*painter*/) {}
    QRectF inWidget(const QRectF& framePixels) const;

private:
    void requestFrame();

    Source source_;
    std::shared_ptr<const Frame> frame_;
    double fontScale_ = 0.92;
    bool stale_ = false;
    quint64 requested_ = 0;
    quint64 shown_ = 0;
    Background renderer_{Background::Policy::NewestNext};
};

} // namespace ffti
