#include "core/io/text/flat_list.h"

#include <utility>

namespace ffti::textio {
namespace {

constexpr Index numpyLineWidth = 75;
/// How many values NumPy and PyTorch show on each side of an ellipsis.
constexpr Index edgeItems = 3;

void setGap(Extent& extent, Gap gap, Index line) {
    const auto known = std::ranges::find(extent.gaps, gap.axis, &Gap::axis);
    if (known == extent.gaps.end())
        extent.gaps.push_back(gap);
    else if (*known != gap)
        throw secondEllipsis(line);
}

} // namespace

void FlatList::addValues(Index count, char unit) {
    count_ += count;
    matlabUnit_ = matlabUnit_ || unit == 'i';
}

void FlatList::addSemicolon(Index line, bool repeated) {
    if (!repeated)
        breaks_.push_back({Kind::Semicolons, count_, line});
    else if (++breaks_.back().repeats > maxRank)
        throw tooManyAxes(line);
}

void FlatList::addEllipsis(Index line, const Token& next) {
    const bool last = next.kind == Token::Kind::LineEnd || next.kind == Token::Kind::Comment;
    breaks_.push_back({last ? Kind::EllipsisAtLineEnd : Kind::Ellipsis, count_, line});
}

void FlatList::addLineEnd(Index line, const Cursor& after, bool continued) {
    if (!firstLineLength_) {
        firstLineLength_ = std::ssize(after.since(start_));
        firstLineCount_ = count_;
    }
    if (!continued && count_ > 0 && (breaks_.empty() || breaks_.back().at < count_))
        breaks_.push_back({Kind::LineEnd, count_, line});
}

bool FlatList::has(Kind kind) const {
    return std::ranges::find(breaks_, kind, &Break::kind) != breaks_.end();
}

std::optional<FlatList::Break> FlatList::layOut(Extent& extent, bool linesAreRows, bool lineEndEllipsisIsGap) const {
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
    for (auto mark = breaks_.begin(); mark != breaks_.end(); ++mark) {
        if (mark->kind == Kind::Ellipsis || (mark->kind == Kind::EllipsisAtLineEnd && lineEndEllipsisIsGap)) {
            const auto next = mark + 1;
            const bool alone = steps[1] > 0 && mark->at == starts[0] && next != breaks_.end() && next->at == mark->at;
            const int axis = alone ? axesEnded(*next) : 0;
            setGap(extent, {axis, (mark->at - starts[axis]) / std::max<Index>(steps[axis], 1)}, mark->line);
            rank = std::max(rank, axis + 1);
        } else if (mark->repeats == 2 && mark->at < count_) {
            throw Error("line {}: columns joined by ';;' can't be read; write the matrix row by row", mark->line);
        } else if (mark->kind == Kind::Semicolons || (mark->kind == Kind::LineEnd && linesAreRows)) {
            if (!endsEvenly(axesEnded(*mark), mark->at))
                return *mark;
            rank = std::max(rank, mark->repeats);
        }
    }
    if (!endsEvenly(maxRank, count_))
        return Break{Kind::Semicolons, count_, breaks_.back().line};
    for (int axis = 0; axis < rank || steps[axis] < count_; ++axis)
        extent.shape.insert(extent.shape.begin(), steps[axis + 1] / steps[axis]);
    for (Gap& gap : extent.gaps)
        gap.axis = rankOf(extent.shape) - 1 - gap.axis;
    extent.pagesFirst = extent.shape.size() > 2;
    return std::nullopt;
}

bool FlatList::linesAreRows(bool statement, Notes& notes) const {
    if (!has(Kind::LineEnd) || has(Kind::Ellipsis))
        return false;
    // NumPy begins a new line only when the next value wouldn't fit.
    const bool full =
        firstLineCount_ > 0 && *firstLineLength_ + *firstLineLength_ / firstLineCount_ >= numpyLineWidth - 2;
    const bool rows = statement || matlabUnit_ || !full;
    Extent matrix;
    if (const auto uneven = layOut(matrix, true, false))
        return statement || (rows && uneven->at < count_);
    if (matrix.shape.size() != 2 || matrix.shape[1] == 1)
        return rows;
    if (rows)
        notes.push_back({"Each line in the brackets was read as a row.",
                         ReadRemedy{"for one list", ReadSetting::ArrayShape, std::to_string(count_)}});
    else
        notes.push_back({"The lines in the brackets were read as one wrapped list.",
                         ReadRemedy{"for a matrix", ReadSetting::ArrayShape, formatShape(matrix.shape)}});
    return rows;
}

Extent FlatList::extent(bool onlyWraps, bool statement, Notes& notes) const {
    if (breaks_.empty())
        return {{count_}};
    const bool semicolons = has(Kind::Semicolons);
    // At a line's end, MATLAB's ellipsis continues the row. NumPy's falls there by chance, in the very middle.
    const bool elided =
        onlyWraps ||
        (!semicolons && !statement && !matlabUnit_ && count_ == 2 * edgeItems &&
         std::ranges::any_of(
             breaks_, [](const Break& mark) { return mark.kind == Kind::EllipsisAtLineEnd && mark.at == edgeItems; }) &&
         *firstLineLength_ > numpyLineWidth / 2);
    if (!elided && !semicolons && !statement && has(Kind::EllipsisAtLineEnd))
        notes.push_back({"An ellipsis at a line's end was read as a continuation. If values were left out there, "
                         "join the two lines."});
    Extent extent;
    const bool byLines = !semicolons && !elided && linesAreRows(statement, notes);
    auto uneven = layOut(extent, byLines, elided);
    // Some rows may end with a semicolon, and others only with their line.
    if (semicolons && (uneven || extent.shape.size() == 1) && has(Kind::LineEnd))
        uneven = layOut(extent, true, elided);
    if (uneven)
        throw Error("line {}: the row that ends at value {} differs in length from those before it; make them equal",
                    uneven->line, uneven->at);
    return extent;
}

} // namespace ffti::textio
