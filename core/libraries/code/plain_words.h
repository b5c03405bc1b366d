#pragma once

#include "core/libraries/conversion.h"

// Words that suit any library. Each is a clause, with no capital and no full stop.
namespace ffti::libraries {

/// "the forward complex DFT (exponent -i) of 8 values, unscaled"
std::string transformInWords(const Transform& transform);
std::string repairInWords(const Transform& transform);
std::string conversionInWords(const std::vector<ConversionStep>& steps);

} // namespace ffti::libraries
