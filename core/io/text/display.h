#pragma once

#include "core/io/text/block.h"
#include "core/io/text/marker.h"

namespace ffti::textio {

/// One array as a console displays it: under a size and a scale, and cut into pages and blocks of columns.
class Display {
public:
    /// Whether a marker has said anything about it.
    bool isMarked() const { return isCut() || scale_ != 1 || !size_.numbers.empty(); }
    bool isCut() const { return !page_.numbers.empty() || !columns_.empty(); }
    bool hasPieces() const { return !pages_.empty(); }
    /// Whether the marker belongs to this array, as opposed to beginning the next.
    bool continuesWith(const Marker& marker) const;
    void mark(const Marker& marker);

    /// Gives a whole array the scale, size and type that were announced for it.
    void apply(Block& block) const;
    /// Takes the rows under the latest markers. Throws an Error if they don't fit the others.
    void addPiece(Block piece);
    /// All pieces as one array, with the pages along its last axes. The cells of skipped pages are missing.
    Block joined(Allowance& allowance);

private:
    struct Page {
        Position position;
        Index columns = 0;
        std::vector<Block> pieces;
    };

    bool pageBegun() const { return hasPieces() && pages_.back().position == page_.numbers; }

    double scale_ = 1;
    Marker size_;
    Marker page_;
    std::vector<Index> columns_;
    std::vector<Page> pages_;
};

} // namespace ffti::textio
