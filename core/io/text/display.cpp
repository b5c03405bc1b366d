#include "core/io/text/display.h"

#include "core/io/text/labels.h"
#include "core/io/text/value.h"

namespace ffti::textio {
namespace {

/// Each matches a whole line. Its first group is a name, and its second holds the numbers.
const std::pair<Pattern, Marker::Kind> markers[] = {
    {R"((?:```|~~~)[\w`~ +]*$)", Marker::Kind::Fence},
    {R"([ \t,;:|()\[\]]*+\.[ \t.,;:|()\[\]]*$|:[: \t]*$)", Marker::Kind::Gap},
    {R"([ \t,;"'`|=_+:-]*$)", Marker::Kind::Blank},
    {R"((?i)()(?|([\d.e+-]+) *\*|common scale factor is (\S+))$)", Marker::Kind::Scale},
    {R"((?i)()(?|columns? *([1-9]\d*(?: +(?:through|and|to) +\d+)?):?|((?: *\[,[1-9]\d*\])++))$)",
     Marker::Kind::Columns},
    {R"((?:\[\[\d+\]\]|@[\w.]+)$)", Marker::Kind::Heading},
    {R"((?|(\w*)[(\[]:, *:,((?: *\d+,?)++)[)\]] *=?|(), ((?:, +\d+)++))$)", Marker::Kind::Page},
    {R"((?=\S+ +(.*(?:vector|matrix|array)|(?=.*(?:\{|eltype)).*:)$)(\d+(?:[*x]\d+)+|\d+(?=-element)))",
     Marker::Kind::Size},
};

} // namespace

std::optional<Marker> markerOf(std::string_view line, Index lineNumber) {
    if (line == "\"\"" || line == "-") // An empty cell.
        return std::nullopt;
    line = trimmed(line);
    if (beginsWithNumber(line) && isDigit(line.back())) // Most lines are rows.
        return std::nullopt;
    for (const auto& [pattern, kind] : markers) {
        const Match match = pattern(line);
        if (!match)
            continue;
        Marker marker{kind, numberIn(match[2]), integersIn(match[2])};
        marker.name = kind == Marker::Kind::Size ? typeNamedIn(match[1]) : excerpt(match[1]);
        if (kind == Marker::Kind::Page)
            std::ranges::reverse(marker.numbers);
        if (kind != Marker::Kind::Columns && std::ssize(marker.numbers) > maxRank)
            throw tooManyAxes(lineNumber);
        if (kind == Marker::Kind::Scale && !std::isnormal(marker.scale))
            throw notANumber(lineNumber, line);
        return marker;
    }
    return std::nullopt;
}

bool Display::continuesWith(const Marker& marker) const {
    switch (marker.kind) {
    case Marker::Kind::Page:
        return !hasPieces() || (marker.numbers.size() == page_.numbers.size() && marker.numbers > page_.numbers &&
                                marker.name == page_.name);
    case Marker::Kind::Columns:
        return !pageBegun() || marker.numbers[0] > 1;
    case Marker::Kind::Scale:
        return !pageBegun() || (!columns_.empty() && columns_[0] > pages_.back().columns);
    default:
        return !hasPieces();
    }
}

void Display::mark(const Marker& marker) {
    if (marker.kind == Marker::Kind::Scale) {
        scale_ = marker.scale;
    } else if (marker.kind == Marker::Kind::Columns) {
        columns_ = marker.numbers;
    } else if (marker.kind == Marker::Kind::Page) {
        scale_ = page_.numbers.empty() ? scale_ : 1; // Each page has a scale of its own.
        page_ = marker;
        columns_.clear();
    } else {
        size_ = marker;
    }
}

void Display::apply(Block& block) const {
    scale(block, scale_);
    if (size_.numbers.empty())
        return;
    block.declaredShape = size_.numbers;
    block.declaredType = size_.name;
}

void Display::addPiece(Block piece) {
    if (!pageBegun())
        pages_.push_back({page_.numbers});
    Page& page = pages_.back();
    if (piece.shape.size() != 2)
        throw Error("line {}: a page or block of columns must be a matrix", piece.line);
    if (!columns_.empty() && piece.shape[1] != columns_.back() - columns_[0] + 1)
        throw Error("line {} has {} under the heading of columns {} to {}; check that it was copied whole", piece.line,
                    countOfValues(piece.shape[1]), columns_[0], columns_.back());
    if ((columns_.empty() ? 1 : columns_[0]) != page.columns + 1)
        throw Error("line {}: these rows don't continue from column {}; copy every block of columns", piece.line,
                    page.columns + 1);
    if (!page.pieces.empty() && piece.shape[0] != page.pieces[0].shape[0])
        throw Error("line {}: this block of columns has {} rows, but the first has {}; check that it was copied whole",
                    piece.line, piece.shape[0], page.pieces[0].shape[0]);
    apply(piece);
    page.columns += piece.shape[1];
    page.pieces.push_back(std::move(piece));
}

Block Display::joined(Allowance& allowance) {
    std::vector<Block> pages;
    Shape grid(pages_[0].position.size(), 1);
    // Along the slowest axis, the pages are counted from the first that is shown.
    const Position first = pages_[0].position;
    for (Page& page : pages_) {
        pages.push_back(sideBySide(page.pieces));
        if (pages.back().shape != pages[0].shape)
            throw Error("line {}: this page is {}, but the first is {}; check that it was copied whole",
                        pages.back().line, formatShape(pages.back().shape), formatShape(pages[0].shape));
        for (std::size_t axis = 0; axis < grid.size(); ++axis) {
            page.position[axis] -= axis == 0 ? first[0] : std::min<Index>(page.position[axis], 1);
            grid[axis] = std::max(grid[axis], page.position[axis] + 1);
        }
    }
    if (pages[0].heading.empty())
        pages[0].heading = page_.name;
    if (pages.size() == 1)
        return std::move(pages[0]);
    Block block = stacked(pages);
    spread(block, grid, allowance, [&](Index page) { return offsetOf(pages_[page].position, grid); });
    movePagesLast(block);
    return block;
}

} // namespace ffti::textio
