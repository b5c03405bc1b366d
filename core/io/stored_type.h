#pragma once

#include "core/io/bytes.h"
#include "core/io/read.h"

namespace ffti {

/// A numeric type as files have it.
struct StoredType {
    /// NumPy's letter: b(ool), i(nteger), u(nsigned), f(loat) or c(omplex).
    char kind = 'f';
    /// Of both parts, if it is complex. Parts of 12 or 16 bytes are x86's long double.
    int bytes = 8;

    static StoredType of(ElementType type);
    /// From a name such as "int16". `what` names the setting in the error.
    static StoredType parse(std::string_view name, std::string_view what);
    static std::vector<StoredType> all();

    bool isKnown() const;
    std::string name() const;
    int partBytes() const { return kind == 'c' ? bytes / 2 : bytes; }
    /// What it is read as: float32 for narrower floats, and float64 for integers and wider floats.
    ElementType elementType() const;

    bool operator==(const StoredType&) const = default;
};

/// Values that need no conversion go straight into the array.
Array readValues(const ByteReader& read, StoredType type, ByteOrder byteOrder, const Shape& shape);

/// Rounds to a narrower float. Throws an Error rather than lose an imaginary part, a fraction or a value's size.
void writeValues(const ByteWriter& write, const Array& array, StoredType type, ByteOrder byteOrder);

} // namespace ffti
