#pragma once

#include "ui/views/editor.h"
#include "ui/widgets/scene_view.h"

namespace ffti {

/// The Symmetry figure, on whose signal the pointer can draw.
class SymmetryCanvas : public SceneView {
public:
    SymmetryCanvas(Session& session, Editor& editor);

    /// While on, a drag on the signal draws instead of panning.
    void setDrawing(bool drawing) { drawing_ = drawing; }
    /// What a heatmap is painted with. On a line, the pointer's height gives the value.
    void setBrush(double value) { brush_ = value; }

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// The panel as it was at the press: later frames must not move it under the pointer.
    struct Pen {
        Panel panel;
        QRectF plot;
        Range scale;
        int gesture;
        bool erases;
        std::optional<Stroke> last;
    };

    std::optional<Hit> drawableAt(QPointF position) const;
    void drawTo(QPointF position);
    void liftPen();

    Editor& editor_;
    bool drawing_ = false;
    double brush_ = 1;
    std::optional<Pen> pen_;
};

} // namespace ffti
