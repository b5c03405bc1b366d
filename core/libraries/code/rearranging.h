#pragma once

#include "core/libraries/conversion.h"

#include <optional>

// What every wording of a conversion needs to know about its operations.
namespace ffti::libraries {

/// The axes that a roll moves.
Axes rolledAxes(const operation::Roll& roll);
/// "ifftshift" or "fftshift", if the roll is that on each axis that it moves.
std::optional<std::string> shiftName(const operation::Roll& roll, const Shape& shape);
/// The amounts on the axes that it moves, each the shorter way round.
Shape shortestAmounts(const operation::Roll& roll, const Shape& shape);

/// How many digits an index has.
int digitCount(const operation::ReverseDigits& digits, const Shape& shape);

/// Whether the axes are all those longer than 1.
bool coversArray(const Axes& axes, const Shape& shape);

} // namespace ffti::libraries
