#pragma once

#include "ui/plots/grid.h"
#include "ui/session/session.h"
#include "ui/widgets/scene_view.h"

namespace ffti {

/// The Explore figure, on which the pointer moves a filter's limits, paints the spectrum and picks a segment.
class ExploreCanvas : public SceneView {
public:
    /// What a drag does where the tool applies. Elsewhere it takes a handle, or pans.
    enum class Tool { None, Erase, Restore, Segment };

    explicit ExploreCanvas(Session& session);

    void setTool(Tool tool) { tool_ = tool; }
    /// In bins. Without one, the brush is about as wide as a letter, at any zoom.
    void setBrushWidth(std::optional<double> width) { brushWidth_ = width; }

protected:
    std::vector<Mark> marks() const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Handle {
        std::size_t step;
        std::size_t limit;
    };

    /// Each starts from the panel and the experiment as they were at the press, which later frames must not move.
    struct Gesture {
        Hit hit;
        Grid grid;
        Experiment before;
        QPointF start;
        QPointF end;
        /// A segment is being picked if it is neither.
        std::variant<std::monostate, Handle, BrushStroke> held;
    };

    /// What a press there would begin.
    std::optional<Gesture> gestureAt(QPointF position) const;
    std::optional<Handle> handleAt(const Hit& hit, const Grid& grid, QPointF position) const;
    BrushStroke emptyStrokeAt(const Hit& hit, const Grid& grid, QPointF position) const;
    QPointF pointInData(QPointF position) const;
    void moveHandle(Handle handle);
    void extendStroke(BrushStroke& stroke);
    void pickSegment();
    void follow(QPointF position);
    void endGesture();

    Tool tool_ = Tool::None;
    std::optional<double> brushWidth_;
    std::optional<Gesture> gesture_;
    std::optional<Session::Drag> edits_;
};

} // namespace ffti
