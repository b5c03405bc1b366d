#pragma once

#include "core/diagnosis/fit/trial.h"

// A norm over all values lets large ones excuse small ones. These find what it hides.
namespace ffti::causes {

/// A row of a batch shares no rounding with the others, however quiet it is beside them.
struct LostRow {
    Position first;
    /// The RMS of its right values.
    double rms = 0;
};

/// The loudest row that is off by most of its own size, and by more than `noise` in each number. Rows that are long or
/// many are sampled. Both buffers have the plan's output form.
std::optional<LostRow> lostRow(const View& meant, const View& seen, const Transform& plan, double noise);

/// For a declared number format, whose tolerance is wide: the value or the row that its rounding can't account for,
/// in words that follow "but". Nothing if there is none.
std::optional<std::string> hiddenError(const Trial& trial);

} // namespace ffti::causes
