#pragma once

#include "core/io/text/labels.h"
#include "core/io/text/table.h"

namespace ffti::textio {

/// Turns a column of magnitudes and one of phases into real and imaginary parts, as precise as both allow.
void convertPolar(Table& table, Index magnitudes, Role magnitudeRole, Index phases, Role phaseRole);

} // namespace ffti::textio
