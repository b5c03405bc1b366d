#pragma once

#include "core/array/array.h"
#include "core/io/bytes.h"

namespace ffti {

/// Level 5, with the array as the variable `data`.
void writeMat(const ByteWriter& write, const Array& array);
void writeCsv(const ByteWriter& write, const Array& array);
/// 32-bit floats, so nothing is clipped. Each column of a matrix is a channel.
void writeWav(const ByteWriter& write, const Array& array, double sampleRate);

/// The fewest digits that give back the same value in that precision, even when they are read as a double first.
std::string exactDigits(double value, Precision precision);

} // namespace ffti
