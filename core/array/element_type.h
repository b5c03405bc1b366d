#pragma once

#include "core/support/names.h"

#include <complex>
#include <type_traits>

namespace ffti {

using Complex = std::complex<double>;

enum class Precision { Single, Double };
constexpr auto namesOf(Precision) {
    return std::to_array<Named<Precision>>({{Precision::Single, "single"}, {Precision::Double, "double"}});
}

/// Named as in NumPy: a complex type's size covers both parts.
enum class ElementType { Float32, Float64, Complex64, Complex128 };
constexpr auto namesOf(ElementType) {
    using enum ElementType;
    return std::to_array<Named<ElementType>>(
        {{Float32, "float32"}, {Float64, "float64"}, {Complex64, "complex64"}, {Complex128, "complex128"}});
}

constexpr bool isComplex(ElementType type) {
    return type == ElementType::Complex64 || type == ElementType::Complex128;
}
constexpr Precision precisionOf(ElementType type) {
    return type == ElementType::Float32 || type == ElementType::Complex64 ? Precision::Single : Precision::Double;
}
/// One value for each precision. A further precision stops this from compiling, so none is taken for another.
template <typename Value>
constexpr Value byPrecision(Precision precision, Value ofSingle, std::type_identity_t<Value> ofDouble) {
    switch (precision) {
    case Precision::Single:
        return ofSingle;
    case Precision::Double:
        break;
    }
    return ofDouble;
}

constexpr ElementType realType(Precision precision) {
    return byPrecision(precision, ElementType::Float32, ElementType::Float64);
}
constexpr ElementType complexType(Precision precision) {
    return byPrecision(precision, ElementType::Complex64, ElementType::Complex128);
}
constexpr ElementType withPrecision(ElementType type, Precision precision) {
    return isComplex(type) ? complexType(precision) : realType(precision);
}
constexpr std::size_t bytesOf(ElementType type) {
    return byPrecision(precisionOf(type), 4U, 8U) * (isComplex(type) ? 2U : 1U);
}
constexpr double epsilonOf(Precision precision) {
    return byPrecision(precision, 0x1p-23, 0x1p-52);
}

template <typename T>
inline constexpr bool isComplexValue = !std::is_floating_point_v<T>;

/// float for float and std::complex<float>, and likewise for the others.
template <typename T>
using PartOf = decltype(std::real(T{}));

template <typename T>
inline constexpr ElementType
    elementTypeOf = withPrecision(isComplexValue<T> ? ElementType::Complex64 : ElementType::Float32,
                                  sizeof(PartOf<T>) == 4 ? Precision::Single : Precision::Double);

/// Converts between any two element types. Complex to real keeps the real part.
template <typename To, typename From>
constexpr To elementCast(From value) {
    using Part = PartOf<To>;
    if constexpr (isComplexValue<To>)
        return {static_cast<Part>(std::real(value)), static_cast<Part>(std::imag(value))};
    else
        return static_cast<Part>(std::real(value));
}

/// Calls the function with a zero of the C++ type that `type` stands for.
template <typename Function>
decltype(auto) withElementType(ElementType type, Function&& function) {
    switch (type) {
    case ElementType::Float32:
        return function(float{});
    case ElementType::Float64:
        return function(double{});
    case ElementType::Complex64:
        return function(std::complex<float>{});
    case ElementType::Complex128:
        break;
    }
    return function(Complex{});
}

} // namespace ffti
