#pragma once

#include "core/array/transform.h"

#include <variant>

// Whole-array operations that turn a result as it was observed into the intended one. Causes say which are needed,
// and each library words them. Shapes and axes are row-major, and axes count from 0.
namespace ffti::operation {

/// The same values in row-major order, under a shape of the same size. It may have any number of axes.
struct Reshape {
    Shape shape;
};
/// As numpy.transpose.
struct Transpose {
    Axes order;
};
/// Keeps the start of each axis.
struct Crop {
    Shape shape;
};
struct Scale {
    Complex factor;
};
/// Halves the values from index `first` up to `end` of an axis.
struct HalveRange {
    int axis = 0;
    Index first = 0;
    Index end = 0;
};
struct Conjugate {};
/// As numpy.roll, with an amount for each axis.
struct Roll {
    Shape amounts;
};
/// y[-k mod n] on these axes.
struct Reverse {
    Axes axes;
};
/// y times (-1)^k on these axes.
struct Alternate {
    Axes axes;
};
/// y[k with its digits reversed] along an axis whose length is a power of the radix.
struct ReverseDigits {
    int axis = 0;
    Index radix = 2;
};
/// y[(step k + start) mod n] along an axis.
struct Stride {
    int axis = 0;
    Index step = 1;
    Index start = 0;
};
/// y[indices[k]] along an axis.
struct Take {
    int axis = 0;
    std::vector<Index> indices;
};
/// Complex values become one row of reals: re, im, re, im, ...
struct ToParts {};
/// The reverse: any real array of even size becomes one row of complex values.
struct ToComplex {};
struct RealPart {};

enum class PackedFormat { Pack, Perm, Halfcomplex, OpenCv };
/// Reals in the logical shape of this R2C transform become its half spectrum. They are packed along its halved
/// axis; OpenCv is Pack with the edge columns packed again along its other axis.
struct Unpack {
    PackedFormat format = PackedFormat::Pack;
    Transform transform;
};
/// The half spectrum of this R2C transform becomes the full one, by X[k] = conj(X[-k mod n]).
struct Mirror {
    Transform transform;
};

} // namespace ffti::operation

namespace ffti {

using Operation =
    std::variant<operation::Reshape, operation::Transpose, operation::Crop, operation::Scale, operation::HalveRange,
                 operation::Conjugate, operation::Roll, operation::Reverse, operation::Alternate,
                 operation::ReverseDigits, operation::Stride, operation::Take, operation::ToParts, operation::ToComplex,
                 operation::RealPart, operation::Unpack, operation::Mirror>;
using Operations = std::vector<Operation>;

struct Conversion {
    /// Of the array that the first operation is given.
    Shape shape;
    /// It may hold needless ones, such as a Reshape that changes nothing. They are left out when it is worded.
    Operations operations;
};

struct ConversionStep {
    /// Of the array that the operation is given.
    Shape shape;
    Operation operation;
};

/// The same conversion with no needless operation, and with neighbours merged. Each step changes something: amounts
/// are reduced to [0, n), axes that an operation leaves as they are aren't listed, and ToParts and ToComplex are
/// given one row.
std::vector<ConversionStep> stepsOf(const Conversion& conversion);

} // namespace ffti
