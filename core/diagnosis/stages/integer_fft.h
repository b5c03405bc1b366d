#pragma once

#include "core/diagnosis/stages/staged_fft.h"

namespace ffti::stages {

/// A signed word, and what becomes of a value that doesn't fit it.
struct Word {
    int bits = 16;
    bool saturates = false;

    double largest() const;
    double operator()(double value) const;
};

/// How integer routines differ in their last bit. Where a value is about to wrap, that decides the whole result.
struct IntegerRounding {
    /// Products are rounded to the nearest count, not shifted down.
    bool toNearest = false;
    /// Each of the four real products is, not only their sums.
    bool eachProduct = false;
    /// Twiddles are cut towards 0, not rounded.
    bool cutsTwiddles = false;
};

/// A radix-2 FFT of whole numbers that scales nothing, and keeps every value in the word.
LineTransform integerFft(Algorithm algorithm, Index length, int sign, Word word, IntegerRounding rounding);

} // namespace ffti::stages
