#include "core/io/text/flat_list.h"

#include <utility>

namespace ffti::textio {
namespace {

constexpr Index numpyLineWidth = 75;
/// How many values NumPy and PyTorch show on each side of an ellipsis.
constexpr Index edgeItems = 3;

/// Python's imaginary unit is j.
const Pattern matlabUnit(R"((?s).*?(?<![A-Za-z_])im?(?![A-Za-z_]))");

/// Gives the break that ends an uneven row or page, if there is one.
std::optional<Break> layOut(Extent& extent, const FlatList& list, bool linesAreRows, bool lineEndEllipsisIsGap) {
    // For each axis, from the last: where its present run began, and how many values a step along it holds.
    std::array<Index, maxRank> starts{};
    std::array<Index, maxRank + 1> steps{1};
    const auto endsEvenly = [&](int axes, Index at) {
        for (int axis = 0; axis < axes; ++axis) {
            const Index length = at - std::exchange(starts[axis], at);
            if (steps[axis + 1] == 0)
                steps[axis + 1] = length;
            if (length != 0 && length != steps[axis + 1])
                return false;
        }
        return true;
    };
    const auto axesEnded = [](const Break& mark) { return std::max(1, mark.repeats - 1); };
    extent = {};
    int rank = 1;
    for (auto mark = list.breaks.begin(); mark != list.breaks.end(); ++mark) {
        if (mark->kind == Break::Ellipsis || (mark->kind == Break::EllipsisAtLineEnd && lineEndEllipsisIsGap)) {
            const bool endsRow = mark + 1 != list.breaks.end() && mark[1].at == mark->at;
            const int axis = steps[1] > 0 && mark->at == starts[0] && endsRow ? axesEnded(mark[1]) : 0;
            const Gap gap{axis, (mark->at - starts[axis]) / std::max<Index>(steps[axis], 1)};
            if (const auto known = std::ranges::find(extent.gaps, axis, &Gap::axis); known == extent.gaps.end())
                extent.gaps.push_back(gap);
            else if (*known != gap)
                throw secondEllipsis(mark->line);
            rank = std::max(rank, axis + 1);
        } else if (mark->repeats == 2 && mark->at < list.count) {
            throw Error("line {}: columns joined by ';;' can't be read; write the matrix row by row", mark->line);
        } else if (mark->kind == Break::Semicolons || (mark->kind == Break::LineEnd && linesAreRows)) {
            if (!endsEvenly(axesEnded(*mark), mark->at))
                return *mark;
            rank = std::max(rank, mark->repeats);
        }
    }
    if (!endsEvenly(maxRank, list.count))
        return Break{Break::Semicolons, list.count, list.breaks.back().line};
    for (int axis = 0; axis < rank || steps[axis] < list.count; ++axis)
        extent.shape.insert(extent.shape.begin(), steps[axis + 1] / steps[axis]);
    for (Gap& gap : extent.gaps)
        gap.axis = rankOf(extent.shape) - 1 - gap.axis;
    extent.pagesFirst = extent.shape.size() > 2;
    return std::nullopt;
}

/// For a list over several lines that has no semicolons.
bool linesAreRows(const FlatList& list, Index firstLineLength, Notes& notes) {
    // NumPy begins a new line only when the next value wouldn't fit.
    const bool full = firstLineLength + firstLineLength / std::max<Index>(list.breaks[0].at, 1) >= numpyLineWidth - 2;
    const bool rows = list.statement || !full || matlabUnit(list.text);
    Extent matrix;
    if (const auto uneven = layOut(matrix, list, true, false))
        return list.statement || (rows && uneven->at < list.count);
    if (matrix.shape.size() != 2 || matrix.shape[1] == 1)
        return rows;
    if (rows)
        notes.add({"for one list", ReadSetting::ArrayShape, std::to_string(list.count)},
                  "Each line in the brackets was read as a row.");
    else
        notes.add({"for a matrix", ReadSetting::ArrayShape, formatShape(matrix.shape)},
                  "The lines in the brackets were read as one wrapped list.");
    return rows;
}

} // namespace

Extent extentOf(const FlatList& list, Notes& notes) {
    const auto has = [&](Break::Kind kind) { return std::ranges::count(list.breaks, kind, &Break::kind) > 0; };
    const auto firstLineLength = static_cast<Index>(list.text.find('\n') + 1);
    const bool mayBeNumPy = !has(Break::Semicolons) && !list.statement;
    // At a line's end, MATLAB's ellipsis continues the row. NumPy's falls there by chance, in the very middle.
    const auto inMiddle = [](const Break& b) { return b.kind == Break::EllipsisAtLineEnd && b.at == edgeItems; };
    const bool elided =
        list.onlyWraps || (mayBeNumPy && list.count == 2 * edgeItems && std::ranges::any_of(list.breaks, inMiddle) &&
                           firstLineLength > numpyLineWidth / 2 && !matlabUnit(list.text));
    if (!elided && mayBeNumPy && has(Break::EllipsisAtLineEnd))
        notes.add("An ellipsis at a line's end was read as a continuation. If values were left out there, join the two "
                  "lines.");
    const bool onlyLines = has(Break::LineEnd) && !has(Break::Semicolons) && !has(Break::Ellipsis) && !elided;
    Extent extent;
    auto uneven = layOut(extent, list, onlyLines && linesAreRows(list, firstLineLength, notes), elided);
    // Some rows may end with a semicolon, and others only with their line.
    if (has(Break::Semicolons) && (uneven || extent.shape.size() == 1) && has(Break::LineEnd))
        uneven = layOut(extent, list, true, elided);
    if (uneven)
        throw Error("line {}: the row that ends at value {} differs in length from those before it; make them equal",
                    uneven->line, uneven->at);
    return extent;
}

} // namespace ffti::textio
