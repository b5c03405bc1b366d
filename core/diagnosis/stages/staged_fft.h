#pragma once

#include "core/diagnosis/stages/dft.h"

#include <array>

namespace ffti::stages {

/// A Stockham FFT has the butterflies and twiddles of one of these, and only stores its values elsewhere.
/// Where radix 4 leaves a factor of 2, that is the smallest stage. Saved files hold these by number.
enum class Algorithm { Radix2Time, Radix2Frequency, Radix4Time, Radix4Frequency };
inline constexpr std::array allAlgorithms{Algorithm::Radix2Time, Algorithm::Radix2Frequency, Algorithm::Radix4Time,
                                          Algorithm::Radix4Frequency};
constexpr auto namesOf(Algorithm) {
    using enum Algorithm;
    return std::to_array<Named<Algorithm>>(
        {{Radix2Time, "dit2"}, {Radix2Frequency, "dif2"}, {Radix4Time, "dit4"}, {Radix4Frequency, "dif4"}});
}

Index radixOf(Algorithm algorithm);
bool decimatesInTime(Algorithm algorithm);
bool suits(Algorithm algorithm, Index length);
/// "a radix-2 FFT with decimation in time"
std::string titleOf(Algorithm algorithm);

/// How a stage combines its values. Saved files hold these by number.
enum class Butterfly {
    Right,
    Skipped,
    /// Of radix 2: one output is stored before the other is computed, from the value that it replaced.
    FirstStoredEarly,
    SecondStoredEarly,
    /// The product of a value v and a twiddle w has the real part vr wr + vi wi.
    ProductAddsInRealPart,
    /// Its imaginary part is vi wr - vr wi, or the negative of that.
    ProductSubtractsSine,
    ProductSubtractsCosine,
    /// Its real part is stored before its imaginary part is computed.
    ProductStoredEarly,
    /// It is (vr wr, vi wi).
    ProductByParts,
    /// Of radix 2: b - a stands for a - b.
    DifferenceReversed,
    /// Of radix 4: i stands for -i, and -i for i.
    QuarterTurnReversed,
    /// Of radix 2: a twiddle that is advanced by products runs on from group to group, so every other group's is
    /// negated.
    TwiddleNotReset,
};

/// One pass over the buffer, which is cut into groups of `size` values. Butterfly k of a group takes `radix` values,
/// from place k on and span() apart.
struct Stage {
    Index size = 2;
    Index radix = 2;
    /// For each butterfly of a group, the factors of all its values but the first.
    Line twiddles;
    Butterfly butterfly = Butterfly::Right;

    Index span() const { return size / radix; }
    Index twiddleIndex(Index butterflyIndex, Index value) const { return butterflyIndex * (radix - 1) + value - 1; }
    /// That twiddle should be this many size-ths of a turn.
    Index exponentOf(Index twiddle) const { return twiddle / (radix - 1) * (twiddle % (radix - 1) + 1); }
};

/// An in-place FFT of a power of two, whose stages can be run one by one, undone and spoilt.
struct StagedFft {
    /// A right one. The algorithm suits the length.
    StagedFft(Algorithm kind, Index length, int exponentSign);

    Line operator()(const Line& input) const;

    /// The buffer as the first stage finds it.
    Line loaded(const Line& input) const;
    /// The result, from the buffer as the last stage leaves it.
    Line unloaded(Line buffer) const;
    /// The buffer as the last stage must have left it to give this result.
    Line leftFor(const Line& result) const;
    void run(const Stage& stage, Line& buffer) const;
    /// For a stage with right butterflies and twiddles of size 1.
    void undo(const Stage& stage, Line& buffer) const;
    /// The DFT of one butterfly's values, without twiddles. With `backwards`, its inverse.
    void combine(std::array<Complex, 4>& values, Index radix, bool backwards) const;

    Algorithm algorithm;
    int sign;
    /// In the order in which they run.
    std::vector<Stage> stages;
    /// By place in the buffer: the sample that is loaded there for decimation in time, else the bin that ends there.
    std::vector<Index> order;
};

} // namespace ffti::stages
