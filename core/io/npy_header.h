#pragma once

#include "core/io/stored_type.h"

namespace ffti {

inline constexpr std::string_view npyMagic = "\x93NUMPY";
/// Enough of any NPY file to tell how long its header is.
inline constexpr Index npyPreambleBytes = 12;

struct NpyHeader {
    StoredType type;
    ByteOrder byteOrder = ByteOrder::Little;
    Order order = Order::RowMajor;
    /// As the file has it: of any rank, perhaps empty, and within maxElements.
    Shape shape;

    Index dataBytes() const { return elementCount(shape) * type.bytes; }

    bool operator==(const NpyHeader&) const = default;
};

// These take a file's first bytes, whatever they are, and throw an Error that names what is wrong with them.

/// Where the values start. Needs the preamble only.
Index npyDataOffset(std::string_view start);
NpyHeader parseNpyHeader(std::string_view start);

/// All that comes before the values.
std::string formatNpyHeader(const NpyHeader& header);

} // namespace ffti
