#pragma once

#include "core/array/dataset.h"
#include "core/array/transform.h"

namespace ffti {

enum class Order { RowMajor, ColumnMajor };
constexpr auto namesOf(Order) {
    return std::to_array<Named<Order>>({{Order::RowMajor, "row"}, {Order::ColumnMajor, "column"}});
}

/// How a buffer holds a transform's result.
enum class Layout {
    Natural,     ///< As the transform gives it: for R2C, the half spectrum.
    Full,        ///< Every bin of a real signal's spectrum, as MATLAB gives it.
    Half,        ///< The last transformed axis halved.
    HalfFirst,   ///< The first transformed axis halved, as Julia gives it.
    Split,       ///< Natural, with all real parts before all imaginary parts.
    Padded,      ///< Real rows of 2 (N/2 + 1), as an in-place C2R leaves them.
    Pack,        ///< R0 R1 I1 ... R(N/2): Intel's Pack, scipy.fftpack, and OpenCV, which also packs 2-D.
    Perm,        ///< R0 R(N/2) R1 I1 ...: Intel's Perm, CMSIS, vDSP.
    Halfcomplex, ///< R0 R1 ... I2 I1: FFTW's R2HC.
};
constexpr auto namesOf(Layout) {
    using enum Layout;
    return std::to_array<Named<Layout>>({{Natural, "natural"},
                                         {Full, "full"},
                                         {Half, "half"},
                                         {HalfFirst, "half-first"},
                                         {Split, "split"},
                                         {Padded, "padded"},
                                         {Pack, "pack"},
                                         {Perm, "perm"},
                                         {Halfcomplex, "halfcomplex"}});
}

/// What a user declares about their own result.
struct Storage {
    Layout layout = Layout::Natural;
    Order order = Order::RowMajor;
    /// Their library's normalisation, if it isn't the transform's.
    std::optional<Norm> norm;
    /// A further factor that their values carry, such as vDSP's 2.
    double scale = 1;
    /// The precision that it was computed in, if it isn't the transform's.
    std::optional<Precision> precision;

    /// It says more of the buffer than its precision.
    bool isDeclared() const { return *this != Storage{.precision = precision}; }

    bool operator==(const Storage&) const = default;
};

/// Undoes the declared storage: the result has the transform's output shape and scale, and its printed digits
/// follow their cells. Throws an Error if the data can't be what is declared.
Dataset onLogicalBins(const Dataset& stored, const Storage& storage, const Transform& transform);

} // namespace ffti
