#include "app/cli/view_options.h"

#include "core/support/text.h"
#include "ui/plots/grid.h"
#include "ui/plots/slices.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

namespace ffti {
namespace {

/// Each has an opposite, to overrule a saved experiment's view.
struct Switch {
    const char* on;
    const char* off;
    bool ViewState::*member;
};
constexpr auto switches = std::to_array<Switch>({{"decibels", "linear", &ViewState::decibels},
                                                 {"centred", "uncentred", &ViewState::centred},
                                                 {"show-edges", "hide-edges", &ViewState::showsEdges},
                                                 {"show-input", "hide-input", &ViewState::showsInput},
                                                 {"show-ratio", "hide-ratio", &ViewState::showsRatio},
                                                 {"profiles", "no-profiles", &ViewState::showsProfiles},
                                                 {"histogram", "no-histogram", &ViewState::showsHistogram},
                                                 {"relative", "absolute", &ViewState::relative},
                                                 {"overlay", "no-overlay", &ViewState::overlay},
                                                 {"log-x", "linear-x", &ViewState::logX},
                                                 {"whole", "half", &ViewState::showsWhole},
                                                 {"show-phase", "hide-phase", &ViewState::showsPhase},
                                                 {"show-removed", "hide-removed", &ViewState::showsRemoved}});

std::vector<Index> integersOf(const Arguments& arguments, const std::string& option) {
    std::vector<Index> integers;
    if (const auto text = arguments.find(option))
        for (const auto piece : split(*text, ","))
            integers.push_back(parseInteger(piece, "--" + option));
    return integers;
}

/// From the first cell's near edge to the last one's far edge.
std::optional<Range> parseCellRange(std::string_view text) {
    if (text == ":")
        return std::nullopt;
    const auto ends = split(text, ":");
    if (ends.size() != 2 || parseInteger(ends[0], "--zoom") > parseInteger(ends[1], "--zoom"))
        throw Error("--zoom takes FIRST:LAST for each axis, such as 0:15,4:9, not '{}'", text);
    return Range{parseNumber(ends[0], "--zoom") - 0.5, parseNumber(ends[1], "--zoom") + 0.5};
}

Range fractionsOf(const std::optional<Range>& cells, const PlaneAxis& axis) {
    if (!cells)
        return {0, 1};
    const double start = static_cast<double>(axis.firstCoordinate) - 0.5;
    const auto length = static_cast<double>(axis.length);
    if (cells->low < start || cells->high > start + length)
        throw Error("--zoom {}:{} leaves axis {}, which runs from {} to {}", cells->low + 0.5, cells->high - 0.5,
                    axis.axis, axis.firstCoordinate, axis.firstCoordinate + axis.length - 1);
    return {(cells->low - start) / length, (cells->high - start) / length};
}

/// The grid that slices and zooms are counted on.
Grid shownGrid(const ViewState& view, const Transform& transform) {
    const bool showsBoth = view.view == ViewId::Symmetry || view.view == ViewId::Explore;
    const Domain domain = showsBoth ? Domain::Spectrum : outputDomain(transform);
    return gridOf(transform, view, {domain, positionOf(0, transform.shape)});
}

Cursor cursorAt(const std::vector<Index>& indices, const Transform& transform) {
    Cursor cursor{Domain::Spectrum, {}};
    for (int axis = 0; axis < transform.rank() && std::ssize(indices) == transform.rank(); ++axis)
        cursor.position.push_back(indices[axis] + (indices[axis] < 0 ? transform.shape[axis] : 0));
    if (cursor.position.empty() || !contains(transform.shape, cursor.position))
        throw Error("--cursor needs a bin within {}, with an index for each axis", formatShape(transform.shape));
    return cursor;
}

} // namespace

Options viewOptions() {
    return {{"view", "V", "compare (default), explore, symmetry, memory or stages"},
            {"algorithm", "NAME", "For the stages: " + allNames<stages::Algorithm>()},
            {"parts", "mag-phase|re-im", "How complex values are shown"},
            {"linear", "", "Magnitudes as they are; the opposite is --decibels"},
            {"centred", "", "Zero frequency in the middle; the opposite is --uncentred"},
            {"show-input", "", "Draw the input too; the opposite is --hide-input"},
            {"show-ratio", "", "Draw B / A too; the opposite is --hide-ratio"},
            {"hide-ratio", "", ""},
            {"hide-edges", "", "Leave the Hermitian edges unmarked; the opposite is --show-edges"},
            {"profiles", "", "Add the row and the column through the cursor; the opposite is --no-profiles"},
            {"histogram", "", "Add a histogram of the errors; the opposite is --no-histogram"},
            {"relative", "", "Decibels from the peak; the opposite is --absolute"},
            {"overlay", "", "On lines, B over A in one plot; the opposite is --no-overlay"},
            {"log-x", "", "On lines, a logarithmic frequency axis; the opposite is --linear-x"},
            {"half", "", "In the explore view, only the stored half of a spectrum; the opposite is --whole"},
            {"show-phase", "", "In the explore view, draw the phase too; the opposite is --hide-phase"},
            {"show-removed", "", "In the explore view, draw what was removed; the opposite is --hide-removed"},
            {"whole", "", ""},
            {"hide-phase", "", ""},
            {"hide-removed", "", ""},
            {"colour-map", "NAME", "For A, B and the input: " + allNames<ColourMap>()},
            {"aspect", "equal|fill|auto", "Square cells, or plots that fill their room"},
            {"reduce", "peak|rms", "What a pixel of a heatmap shows of its cells; default peak"},
            {"no-profiles", "", ""},
            {"no-histogram", "", ""},
            {"absolute", "", ""},
            {"no-overlay", "", ""},
            {"linear-x", "", ""},
            {"decibels", "", ""},
            {"uncentred", "", ""},
            {"hide-input", "", ""},
            {"show-edges", "", ""},
            {"colour-limits", "LOW:HIGH", "For the magnitudes or values of A and B, in their displayed unit"},
            {"zoom", "ROWS,COLUMNS", "FIRST:LAST bins as the axes number them, such as 0:15,4:9; one range for a line"},
            {"slice-axis", "AXIS,...", "With more than two axes, those that are held"},
            {"slice", "INDEX,...", "Where each is held; default: at the largest difference, or the most energy"},
            {"cursor", "BIN", "Mark a bin, such as 3,5"}};
}

ViewRequest::ViewRequest(const Arguments& arguments)
    : view_(arguments.choice<ViewId>("view")), algorithm_(arguments.choice<stages::Algorithm>("algorithm")),
      parts_(arguments.choice<Parts>("parts")), colourMap_(arguments.choice<ColourMap>("colour-map")),
      aspect_(arguments.choice<Aspect>("aspect")), reduction_(arguments.choice<Reduction>("reduce")),
      sliceAxes_(integersOf(arguments, "slice-axis")), slices_(integersOf(arguments, "slice")),
      cursor_(integersOf(arguments, "cursor")) {
    if (view_ == ViewId::Values)
        throw Error("the values view is a table, not a figure: 'fft-inspector run' prints or saves the values");
    for (const auto& [on, off, member] : switches) {
        if (arguments.has(on) && arguments.has(off))
            throw Error("give --{} or --{}, not both", on, off);
        if (arguments.has(on) || arguments.has(off))
            switches_.emplace_back(member, arguments.has(on));
    }
    if (const auto limits = arguments.find("colour-limits"))
        colourLimits_ = parseRange(*limits, "--colour-limits");
    if (const auto zoom = arguments.find("zoom"))
        std::ranges::transform(split(*zoom, ","), std::back_inserter(zoom_), parseCellRange);
}

ViewState ViewRequest::appliedTo(ViewState view, const Transform& transform) const {
    view.view = view_.value_or(view.view);
    view.algorithm = algorithm_.value_or(view.algorithm);
    view.aspect = aspect_.value_or(view.aspect);
    view.reduction = reduction_.value_or(view.reduction);
    if (colourMap_)
        view.colourMap = colourMap_;
    view.parts = parts_.value_or(view.parts);
    for (const auto& [member, value] : switches_)
        view.*member = value;
    view.colourLimits = colourLimits_ ? colourLimits_ : view.colourLimits;
    if (!cursor_.empty()) {
        const Position bin = view.cursor.emplace(cursorAt(cursor_, transform)).position;
        for (const int axis : heldAxesOf(transform, view))
            view.slices.at(axis) = bin[axis];
    }
    if (!sliceAxes_.empty() || !slices_.empty())
        applySlices(view, transform);
    if (!zoom_.empty())
        view.zoomOf(shownGrid(view, transform).domain()) = zoomIn(view, transform);
    return view;
}

void ViewRequest::applySlices(ViewState& view, const Transform& transform) const {
    const std::string shape = formatShape(transform.shape);
    const Axes longAxes = longAxesOf(transform.shape);
    const std::size_t heldCount = heldAxesOf(transform, view).size();
    if (heldCount == 0)
        throw Error("only an array that is 3-D or more is sliced, and this one is {}", shape);
    if (std::max(sliceAxes_.size(), slices_.size()) > heldCount)
        throw Error("a plot of {} holds {} of its axes, so --slice and --slice-axis take no more values", shape,
                    heldCount);
    Axes axes;
    for (const Index given : sliceAxes_) {
        const Index axis = given < 0 ? given + transform.rank() : given;
        if (std::ranges::count(longAxes, axis) == 0 || std::ranges::count(axes, axis) > 0)
            throw Error("--slice-axis takes each of {} once at most, not {}", fmt::join(longAxes, ", "), given);
        axes.push_back(static_cast<int>(axis));
    }
    if (!axes.empty())
        view.heldAxes = axes;
    else if (view.heldAxes.empty() && heldCount == 1)
        view.heldAxes = {longAxes.front()};
    for (const int axis : heldAxesOf(transform, view))
        if (std::ranges::count(axes, axis) == 0)
            axes.push_back(axis);
    for (std::size_t i = 0; i < slices_.size(); ++i) {
        const Index length = shownGrid(view, transform).shape()[axes[i]];
        if (slices_[i] < 0 || slices_[i] >= length)
            throw Error("--slice {} leaves axis {}, which runs from 0 to {}", slices_[i], axes[i], length - 1);
        view.slices.at(axes[i]) = slices_[i];
    }
}

QRectF ViewRequest::zoomIn(const ViewState& view, const Transform& transform) const {
    const Plane plane = shownGrid(view, transform).plane();
    if (zoom_.size() != (plane.isLine() ? 1 : 2))
        throw Error("--zoom needs {} here",
                    plane.isLine() ? "one range, such as 0:15," : "two ranges, such as 0:15,4:9,");
    const Range rows = fractionsOf(plane.isLine() ? std::nullopt : zoom_.front(), plane.rows);
    const Range columns = fractionsOf(zoom_.back(), plane.columns);
    return clampedZoom({columns.low, rows.low, columns.span(), rows.span()});
}

} // namespace ffti
