#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// What each cell's last digit is worth. Where a printer drops trailing zeros, a short number is as precise as its
/// longer neighbours show the printer to be: the 6. beside 5.67160145 is worth 1e-8, not 1.
Printing printingOf(const Block& block);

} // namespace ffti::textio
