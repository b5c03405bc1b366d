#pragma once

#include "core/diagnosis/fit/trial.h"

namespace ffti::causes {

/// What should be there beside what is, cell by cell. Of a large array it holds an even sample.
struct Contrast {
    struct Entry {
        Index cell = 0;
        Complex meant;
        Complex seen;
        /// The largest difference that rounding and printing account for.
        double allowed = 0;
        /// How many cells it stands for.
        double weight = 1;

        bool isFinite() const { return std::isfinite(seen.real() + seen.imag()); }
        bool isRight() const { return std::norm(seen - meant) <= allowed * allowed; }
        /// Large enough for its ratio and its phase to mean something.
        bool isClear() const { return isFinite() && std::norm(meant) > 400 * allowed * allowed; }
    };

    Shape shape;
    /// Both parts of each cell are known.
    bool complex = true;
    bool sampled = false;
    /// Of the meant values. The entries are divided by it, so that their squares don't overflow.
    double unit = 1;
    /// By cell.
    std::vector<Entry> entries;
};

/// The observed values against the intended result.
/// A large result is sampled. Where its error has no explanation, the sample has to show more of it.
enum class Detail { Coarse, Fine };

Contrast contrastOfResult(const Trial& intended, Detail detail);

/// The input that would have given the observed result, against the real one. Nothing unless the result is whole.
std::optional<Contrast> contrastOfInput(const Trial& intended);

/// The cells that are off, thinned to a few thousand.
std::vector<Index> wrongCells(const Contrast& contrast);

} // namespace ffti::causes
