#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// A whole line that a console prints to say how the rows around it fit together.
struct Marker {
    enum class Kind {
        Blank,   ///< Also an empty row of a spreadsheet, and a rule like -----.
        Fence,   ///< ```
        Gap,     ///< ... or ⋮
        Scale,   ///< 1.0e+03 *
        Columns, ///< Columns 1 through 4, or [,1] [,2]
        Page,    ///< ans(:,:,2,1) =, [:, :, 2] =, or , , 2
        Size,    ///< 3×6 Matrix{Float64}:, or 1×4 single row vector
        Heading, ///< R's [[1]] and the @0040 of a Verilog memory file, which are no values.
    };
    Kind kind = Kind::Blank;
    double scale = 1;
    /// The shape, or the columns or the page, counted from 1. A page's slowest axis comes first.
    std::vector<Index> numbers;
    /// A page's variable, or a size's element type.
    std::string name;
};

std::optional<Marker> markerOf(std::string_view line, Index lineNumber);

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
