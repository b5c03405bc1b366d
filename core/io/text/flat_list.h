#pragma once

#include "core/io/text/block.h"
#include "core/io/text/tokenizer.h"

namespace ffti::textio {

struct Extent {
    Shape shape;
    std::vector<Gap> gaps;
    /// The axes before the last two count pages: see movePagesLast.
    bool pagesFirst = false;
};

/// Works out the shape of the values between one pair of brackets, from the semicolons, line ends and ellipses
/// among them. NumPy wraps one row over lines, where MATLAB and Julia begin a new row on each.
class FlatList {
public:
    explicit FlatList(const Cursor& start) : start_(start) {}

    Index count() const { return count_; }
    void addValues(Index count, char unit);
    void addSemicolon(Index line, bool repeated);
    void addEllipsis(Index line, const Token& next);
    void addLineEnd(Index line, const Cursor& after, bool continued);

    /// `onlyWraps`: these brackets can't be MATLAB's. `statement`: a semicolon follows them.
    Extent extent(bool onlyWraps, bool statement, Notes& notes) const;

private:
    enum class Kind { LineEnd, Semicolons, Ellipsis, EllipsisAtLineEnd };
    struct Break {
        Kind kind;
        /// How many values come before it.
        Index at;
        Index line;
        /// Julia writes as many semicolons as the number of the axis that they step along.
        int repeats = 1;
    };

    bool has(Kind kind) const;
    bool linesAreRows(bool statement, Notes& notes) const;
    /// Gives the break that ends an uneven row or page, if there is one.
    std::optional<Break> layOut(Extent& extent, bool linesAreRows, bool lineEndEllipsisIsGap) const;

    Cursor start_;
    Index count_ = 0;
    std::vector<Break> breaks_;
    /// The characters from the bracket to the first line end, and the values among them.
    std::optional<Index> firstLineLength_;
    Index firstLineCount_ = 0;
    bool matlabUnit_ = false;
};

} // namespace ffti::textio
