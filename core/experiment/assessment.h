#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/comparison.h"

namespace ffti {

/// The diagnosis of a comparison, and the side that it is about.
struct Assessment {
    Diagnosis diagnosis;
    SideId suspect = SideId::B;
    /// Which side is off, and how we know. Empty where the sides agree.
    std::string blame;
};

using AssessmentPtr = std::shared_ptr<const Assessment>;

/// Trusts neither side: given the input, each is checked against the reference. With steps, so is the way back.
Assessment assess(const Comparison& comparison, const std::stop_token& stop = {});

} // namespace ffti
