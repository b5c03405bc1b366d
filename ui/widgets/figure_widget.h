#pragma once

#include "ui/figure/chart.h"
#include "ui/session/background.h"

#include <QWidget>

namespace ffti {

/// Shows a figure that is built and reduced to pixels off the GUI thread. The last frame stays until the next is ready.
class FigureWidget : public QWidget {
    Q_OBJECT

public:
    /// Called on another thread, so it must hold all that it needs by value.
    using Source = std::function<Figure(const Theme&)>;

    struct Frame {
        Figure figure;
        std::vector<Canvas> canvases;
        std::vector<Content> contents;
    };

    /// The part of a panel that lies under a point of the widget.
    struct Hit {
        enum class Part { Plot, XAxis, YAxis, ColourBar };

        Panel panel;
        Part part;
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
    /// Null before the first frame.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// Whether the frame is that of the latest source and size.
    bool isSettled() const { return shown_ == requested_; }
    std::optional<Hit> hitAt(QPointF position) const;
    /// A panel's plot area in the widget's coordinates; empty if the frame has no such panel.
    QRectF plotOf(const QString& panelId) const;

signals:
    void frameShown();

protected:
    bool event(QEvent* event) override;

    Chart& chart() { return chart_; }
    const Chart& chart() const { return chart_; }
    std::size_t panelCount() const { return frame_ ? frame_->figure.panels.size() : 0; }
    /// What is outlined over the frame. Call updateMarks() when that changes.
    virtual std::vector<Mark> marks() const { return {}; }
    void updateMarks();

private:
    /// Contents are made for the canvases of the last layout. If the new one differs, they are made once more.
    void requestFrame(int attempt = 1);
    void showFrame(Frame frame, const Theme& colours, quint64 number, int attempt);

    Chart chart_{this};
    Source source_;
    std::shared_ptr<const Frame> frame_;
    /// By the panels' ids.
    std::map<QString, Canvas> canvases_;
    double fontScale_ = 0.92;
    bool stale_ = false;
    quint64 requested_ = 0;
    quint64 shown_ = 0;
    Background builder_{Background::Policy::NewestNext};
};

} // namespace ffti
