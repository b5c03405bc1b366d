#include "core/engines/outside/routine_data.h"

#include "core/array/buffer_layout.h"
#include "core/array/cells.h"
#include "core/array/operations.h"
#include "core/io/stored_type.h"

#include <bit>
#include <cmath>
#include <cstring>

namespace ffti {
namespace {

/// Every real number of the array, as a flat list of doubles.
Array partsOf(const Array& array) {
    const Array wide = converted(array, withPrecision(array.type(), Precision::Double));
    return wide.reinterpreted({array.size() * (array.isComplex() ? 2 : 1)}, ElementType::Float64);
}

template <typename Function>
Array withEachPart(const Array& parts, Function function) {
    ArrayBuilder<double> changed(parts.shape());
    std::ranges::transform(parts.values<double>(), changed.data(), function);
    return changed.finish();
}

StoredType partTypeOf(const std::optional<NumberFormat>& format, Precision precision) {
    if (!format)
        return StoredType::of(realType(precision));
    if (*format == NumberFormat::Half)
        return {'f', 2};
    // bfloat16 is the upper half of a float, and travels as those bits.
    if (*format == NumberFormat::BFloat16)
        return {'u', 2};
    return {'i', *format == NumberFormat::Q15 ? 2 : 4};
}

std::string encodedParts(Array parts, const std::optional<NumberFormat>& format, Precision precision) {
    if (format == NumberFormat::BFloat16) {
        parts = withEachPart(parts, [](double value) {
            const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
            return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
        });
    } else if (format && isFixedPoint(*format)) {
        // +1 is a count too large to be held.
        const double full = 1 / spacingOf(*format);
        parts = withEachPart(parts, [full](double value) {
            const double counts = std::nearbyint(value);
            return counts == full ? full - 1 : counts;
        });
    }
    std::string bytes;
    writeValues([&](std::string_view more) { bytes += more; }, parts, partTypeOf(format, precision), ByteOrder::Little);
    return bytes;
}

Array decodedParts(std::string_view bytes, const std::optional<NumberFormat>& format, Precision precision) {
    const StoredType type = partTypeOf(format, precision);
    const Shape shape{std::ssize(bytes) / type.bytes};
    const auto read = [&](std::span<std::byte> into) {
        std::memcpy(into.data(), bytes.data(), into.size());
        bytes.remove_prefix(into.size());
    };
    Array parts = readValues(read, type, ByteOrder::Little, shape);
    if (format != NumberFormat::BFloat16)
        return parts;
    return withEachPart(parts,
                        [](double bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16); });
}

} // namespace

Array roundedTo(NumberFormat format, const Array& array) {
    const Array parts =
        decodedParts(encodedParts(partsOf(array), format, Precision::Double), format, Precision::Double);
    const ElementType type = withPrecision(array.type(), parts.precision());
    return converted(parts.reinterpreted(array.shape(), type), array.type());
}

RoutineData::RoutineData(const Transform& transform, const EngineOptions& options, const Array& input)
    : transform_(transform), options_(options), input_(input), outputShape_(transform.outputShape()) {
    if (isPacked() && transform.kind == Kind::C2R) {
        const BufferLayout packed(transform.inverted(), options.layout);
        input_ = converted(packed.store(input), realType(transform.precision)).reshaped(packed.shape());
    }
    if (isPacked() && transform.kind == Kind::R2C)
        outputShape_ = BufferLayout(transform, options.layout).shape();
    if (!options.format)
        return;
    const Array parts = partsOf(input);
    const auto isFraction = [](double part) { return std::abs(part) <= 1; };
    if (isFixedPoint(*options.format) && std::ranges::all_of(parts.values<double>(), isFraction))
        count_ = spacingOf(*options.format);
    // A float can't hold every 32-bit count.
    if (options.format == NumberFormat::Q31)
        input_ = converted(input_, withPrecision(input_.type(), Precision::Double));
    input_ = roundedTo(*options.format, scaled(input_, 1 / count_));
}

Index RoutineData::partBytes() const {
    return partTypeOf(options_.format, transform_.precision).bytes;
}

bool RoutineData::outputIsComplex() const {
    return transform_.kind != Kind::C2R && !isPacked();
}

Shape RoutineData::bufferShape(Shape shape, bool complex, bool inPlace) const {
    if (inPlace && !complex && !isPacked())
        shape[transform_.halvedAxis()] = 2 * halfLength(shape[transform_.halvedAxis()]);
    return shape;
}

std::string RoutineData::rawInput(bool inPlace) const {
    const Array padded = resized(input_, bufferShape(input_.shape(), input_.isComplex(), inPlace));
    if (!options_.format)
        return std::string(asChars(padded.bytes()));
    return encodedParts(partsOf(padded), options_.format, transform_.precision);
}

Index RoutineData::rawOutputBytes(bool inPlace) const {
    const Index values = elementCount(bufferShape(outputShape_, outputIsComplex(), inPlace));
    return values * (outputIsComplex() ? 2 : 1) * partBytes();
}

Dataset RoutineData::resultFromRaw(std::string_view bytes, bool inPlace) const {
    Array values = decodedParts(bytes, options_.format, transform_.precision);
    if (outputIsComplex() && values.size() % 2 == 0)
        values = values.reinterpreted({values.size() / 2}, complexType(values.precision()));
    if (std::ssize(bytes) == rawOutputBytes(inPlace))
        values = resized(values.reshaped(bufferShape(outputShape_, outputIsComplex(), inPlace)), outputShape_);
    return resultFrom({values});
}

Dataset RoutineData::resultFrom(Dataset given) const {
    given.values = scaled(given.values, count_);
    if (given.printing)
        given.printing->lastDigit = scaled(given.printing->lastDigit, count_);
    if (hasGaps(given))
        return given;
    const Shape shape = given.values.shape();
    const bool couldBePairs = !given.values.isComplex() && (rankOf(shape) == 1 || shape.back() == 2);
    if (outputIsComplex() && couldBePairs && given.values.size() == 2 * outputCount())
        given = joinInterleavedParts(given, {outputCount()});
    const Shape squeezedShape = squeezed(given.values.shape());
    const bool fits = rankOf(squeezedShape) == 1 || squeezedShape == squeezed(outputShape_);
    if (given.values.size() != outputCount() || !fits)
        return given;
    given = filling(given, outputShape_, Order::RowMajor).value();
    if (isPacked() && transform_.kind == Kind::R2C && !given.values.isComplex())
        return onLogicalBins(given, {.layout = options_.layout, .scale = options_.packedScale}, transform_);
    return given;
}

} // namespace ffti
