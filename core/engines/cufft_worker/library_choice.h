// SPDX-License-Identifier: MIT
#pragma once

#include "nvidia.h"

namespace ffti::worker {

/// The newest cuFFT that suits the card and its driver, and can plan a transform on them. Throws a Refusal that says
/// where it looked, what it passed over, and how to install one.
Cufft findCufft(const Card& card);

/// That one and no other. Throws a Refusal that says why it won't do.
Cufft namedCufft(const std::string& path, const Card& card);

/// "12.0.0"
std::string versionOf(const Cufft& cufft);

} // namespace ffti::worker
