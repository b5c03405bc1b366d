#pragma once

#include "core/io/read.h"

namespace ffti {

/// "3x6 complex128, from text with 5 digits; 4 cells missing"
std::string describe(const FoundArray& found);

} // namespace ffti
