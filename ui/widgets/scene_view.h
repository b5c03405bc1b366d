#pragma once

#include "ui/plots/scene.h"
#include "ui/widgets/figure_widget.h"

#include <QTimer>

namespace ffti {

class Session;

/// A figure of the session's scene, with the zoom, pan and cursor that all views share.
class SceneView : public FigureWidget {
    Q_OBJECT

public:
    using Builder = std::function<Figure(const Scene&)>;

    SceneView(Session& session, Builder builder, QWidget* parent = nullptr);

    /// For a figure that depends on the cursor. Otherwise the cursor is only an overlay.
    void redrawWithCursor();
    void redrawWithAssessment();
    /// Shows the ready side while a slow engine is awaited. For the Compare view.
    void showEarlyResults();
    /// A double click then opens its panel in the Compare view.
    void makeThumbnail() { isThumbnail_ = true; }
    /// The comparison that the frame on screen was drawn from, once the view is settled.
    const ComparisonPtr& comparison() const { return comparison_; }

protected:
    Session& session() const { return session_; }
    void refresh();
    void setBuilder(Builder builder);

    std::vector<Mark> marks() const override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPointF start;
        /// As it was at the press.
        Hit hit;
        /// It frames the next view, instead of moving this one.
        bool drawsBox = false;
        std::optional<QPointF> end;
    };

    void updateVeil();
    void stretchToZoom();
    void pointAt(QPointF position, bool pin);
    void dragTo(QPointF position);
    void toggleFocus(const QString& panelId);

    Session& session_;
    Builder builder_;
    ComparisonPtr comparison_;
    bool showsEarlyResults_ = false;
    bool isThumbnail_ = false;
    bool showsFocus_ = false;
    std::optional<Drag> drag_;
    QTimer stretchDelay_;
    QTimer veilDelay_;
};

} // namespace ffti
