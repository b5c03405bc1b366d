#pragma once

#include "core/io/text/cursor.h"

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

} // namespace ffti::textio
