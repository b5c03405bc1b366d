#pragma once

#include "core/io/npy_header.h"

namespace ffti {

/// Reads the header of an NPY file of `size` bytes, and checks that the values that it declares are all there.
NpyHeader readNpyHeader(const ByteReader& read, Index size);
/// Reads the values that follow the header.
Array readNpyValues(const ByteReader& read, const NpyHeader& header);

struct NpyOptions {
    /// The array's own, by default.
    std::optional<StoredType> type;
    ByteOrder byteOrder = ByteOrder::Little;
    Order order = Order::RowMajor;
};

/// Atomic.
void writeNpy(const std::filesystem::path& path, const Array& array, const NpyOptions& options = {});

} // namespace ffti
