#pragma once

#include "ui/tools/tool_result.h"
#include "ui/widgets/figure_widget.h"

namespace ffti {

/// A tool's figure, whose points and cells can be pointed at and clicked.
class ToolPlot : public FigureWidget {
    Q_OBJECT

public:
    /// `drawn` is the result's figure in any theme: its targets are the same in all.
    void setResult(const ToolResult& result, std::shared_ptr<const ToolFigure> drawn);

signals:
    /// Nothing once the pointer is on no item.
    void pointedAt(std::optional<std::size_t> item);
    void clicked(std::size_t item);

protected:
    std::vector<Mark> marks() const override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    std::optional<ToolFigure::Target> targetAt(QPointF position) const;
    void pointAt(const std::optional<ToolFigure::Target>& target);

    std::shared_ptr<const ToolFigure> drawn_;
    std::optional<ToolFigure::Target> pointed_;
};

} // namespace ffti
