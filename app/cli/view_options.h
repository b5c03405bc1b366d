#pragma once

#include "app/cli/command.h"
#include "ui/plots/view_state.h"

namespace ffti {

/// The settings of the window's View menu, and the zoom.
Options viewOptions();

/// Those options, checked as far as they can be without the transform.
class ViewRequest {
public:
    explicit ViewRequest(const Arguments& arguments);

    /// Changes only what was asked for. Throws an Error if a slice, cursor or zoom lies outside the transform.
    ViewState appliedTo(ViewState view, const Transform& transform) const;
    /// Whether the slices are still to be chosen, for a view that brings none of its own or gets other axes.
    bool leavesSliceOpen(bool isViewSaved) const { return slices_.empty() && (!sliceAxes_.empty() || !isViewSaved); }

private:
    void applySlices(ViewState& view, const Transform& transform) const;
    QRectF zoomIn(const ViewState& view, const Transform& transform) const;

    std::optional<ViewId> view_;
    std::optional<stages::Algorithm> algorithm_;
    std::optional<Parts> parts_;
    std::optional<ColourMap> colourMap_;
    std::optional<Aspect> aspect_;
    std::optional<Reduction> reduction_;
    std::vector<std::pair<bool ViewState::*, bool>> switches_;
    std::optional<Range> colourLimits_;
    std::vector<Index> sliceAxes_;
    std::vector<Index> slices_;
    std::vector<Index> cursor_;
    /// Rows, then columns; nothing for a whole axis.
    std::vector<std::optional<Range>> zoom_;
};

} // namespace ffti
