#include "core/io/text/display.h"

namespace ffti::textio {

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
    if (piece.shape.size() == 1)
        piece.shape.insert(piece.shape.begin(), 1);
    if (piece.shape.size() > 2)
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
