#include "core/io/stored_type.h"

#include "core/array/operations.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace ffti {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr Index partsPerPiece = 1 << 16;

struct Half {
    std::uint16_t bits;

    explicit operator double() const {
        const int exponent = bits >> 10 & 31;
        const int fraction = bits & 1023;
        const double size = exponent == 31  ? (fraction != 0 ? NAN : INFINITY)
                            : exponent == 0 ? std::ldexp(fraction, -24)
                                            : std::ldexp(fraction + 1024, exponent - 25);
        return bits >> 15 != 0 ? -size : size;
    }

    static Half nearest(double value) {
        const double size = std::abs(value);
        int bits = std::isnan(value) ? 0x7e00 : 0x7c00;
        if (size < 65520) {
            // A fraction that rounds up to the next power of two carries into the exponent by itself.
            const int exponent = size < 0x1p-14 ? -14 : std::ilogb(size);
            bits = ((exponent + 14) << 10) + static_cast<int>(std::nearbyint(std::ldexp(size, 10 - exponent)));
        }
        return {static_cast<std::uint16_t>(bits | (std::signbit(value) ? 0x8000 : 0))};
    }
};

/// Long double pads its ten bytes with whatever was in memory.
template <typename Part>
constexpr std::size_t usedBytes = std::is_same_v<Part, long double> ? 10 : sizeof(Part);

template <typename Function>
void withPartType(StoredType type, Function function) {
    const int bytes = type.partBytes();
    const auto choose = [&](auto one, auto two, auto four, auto eight) {
        bytes == 1 ? function(one) : bytes == 2 ? function(two) : bytes == 4 ? function(four) : function(eight);
    };
    if (type.kind == 'i')
        choose(std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{});
    else if (type.kind == 'u' || type.kind == 'b')
        choose(std::uint8_t{}, std::uint16_t{}, std::uint32_t{}, std::uint64_t{});
    else if (bytes > 8)
        function(0.0L);
    else
        choose(Half{}, Half{}, float{}, double{});
}

void swapEachPart(std::span<std::byte> bytes, int partBytes) {
    for (auto part = bytes.begin(); part != bytes.end(); part += partBytes)
        std::reverse(part, part + partBytes);
}

template <typename Part>
Part encoded(double value, StoredType type) {
    if constexpr (std::is_integral_v<Part>) {
        const double end = type.kind == 'b' ? 2 : std::ldexp(1.0, std::numeric_limits<Part>::digits);
        if (value == std::trunc(value) && value >= (std::is_signed_v<Part> ? -end : 0) && value < end)
            return static_cast<Part>(value);
    } else {
        Part part;
        if constexpr (std::is_same_v<Part, Half>)
            part = Half::nearest(value);
        else
            part = static_cast<Part>(value);
        if (std::isinf(static_cast<double>(part)) == std::isinf(value))
            return part;
    }
    throw Error("{} can't hold the value {}: choose another type", type.name(), value);
}

} // namespace

StoredType StoredType::of(ElementType type) {
    return {isComplex(type) ? 'c' : 'f', static_cast<int>(bytesOf(type))};
}

std::vector<StoredType> StoredType::all() {
    return {{'f', 4}, {'f', 8}, {'c', 8}, {'c', 16}, {'f', 2}, {'f', 16}, {'c', 32}, {'i', 1},
            {'i', 2}, {'i', 4}, {'i', 8}, {'u', 1},  {'u', 2}, {'u', 4},  {'u', 8},  {'b', 1}};
}

StoredType StoredType::parse(std::string_view name, std::string_view what) {
    std::string names;
    for (const StoredType type : all()) {
        if (type.name() == name)
            return type;
        names += (names.empty() ? "" : ", ") + type.name();
    }
    throw Error("unknown {} '{}': choose one of {}", what, name, names);
}

bool StoredType::isKnown() const {
    return std::ranges::count(all(), *this) > 0 || *this == StoredType{'f', 12} || *this == StoredType{'c', 24};
}

std::string StoredType::name() const {
    const char* stem = kind == 'i' ? "int" : kind == 'u' ? "uint" : kind == 'c' ? "complex" : "float";
    return kind == 'b' ? "bool" : fmt::format("{}{}", stem, 8 * bytes);
}

ElementType StoredType::elementType() const {
    const auto precision = (kind == 'f' || kind == 'c') && partBytes() <= 4 ? Precision::Single : Precision::Double;
    return kind == 'c' ? complexType(precision) : realType(precision);
}

Array readValues(const ByteReader& read, StoredType type, ByteOrder byteOrder, const Shape& shape) {
    const ElementType elementType = type.elementType();
    const int width = type.partBytes();
    const Index parts = elementCount(shape) * (type.bytes / width);
    const auto readParts = [&](std::byte* into, Index count) {
        const std::span bytes(into, count * width);
        read(bytes);
        if (byteOrder == ByteOrder::Big)
            swapEachPart(bytes, width);
    };
    const auto memory = allocateArray(shape, elementType);
    if (type == StoredType::of(elementType)) {
        readParts(memory.get(), parts);
        return {shape, elementType, memory};
    }
    std::vector<std::byte> piece(std::min(parts, partsPerPiece) * width);
    for (Index first = 0; first < parts; first += partsPerPiece) {
        const Index count = std::min(partsPerPiece, parts - first);
        readParts(piece.data(), count);
        withPartType(type, [&]<typename Part>(Part part) {
            using Wide = std::conditional_t<std::is_same_v<Part, Half> || std::is_same_v<Part, float>, float, double>;
            Wide* out = reinterpret_cast<Wide*>(memory.get()) + first;
            for (Index i = 0; i < count; ++i) {
                std::memcpy(&part, &piece[i * width], usedBytes<Part>);
                out[i] = static_cast<Wide>(static_cast<double>(part));
            }
        });
    }
    return {shape, elementType, memory};
}

void writeValues(const ByteWriter& write, const Array& array, StoredType type, ByteOrder byteOrder) {
    if (type == StoredType::of(array.type()) && byteOrder == ByteOrder::Little) {
        write(asChars(array.bytes()));
        return;
    }
    if (array.isComplex() && type.kind != 'c')
        throw Error("{} can't hold complex values: choose a complex type", type.name());
    const int width = type.partBytes();
    const Array wide = converted(array, type.kind == 'c' ? ElementType::Complex128 : ElementType::Float64);
    const Index parts = wide.size() * (type.bytes / width);
    const auto values = wide.reinterpreted({parts}, ElementType::Float64).values<double>();
    for (Index first = 0; first < parts; first += partsPerPiece) {
        const Index count = std::min(partsPerPiece, parts - first);
        std::vector<std::byte> piece(count * width);
        withPartType(type, [&]<typename Part>(Part part) {
            for (Index i = 0; i < count; ++i) {
                part = encoded<Part>(values[first + i], type);
                std::memcpy(&piece[i * width], &part, usedBytes<Part>);
            }
        });
        if (byteOrder == ByteOrder::Big)
            swapEachPart(piece, width);
        write(asChars(piece));
    }
}

} // namespace ffti
