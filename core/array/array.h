#pragma once

#include "core/array/element_type.h"
#include "core/array/shape.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <span>

namespace ffti {

/// An immutable, row-major array. Copies share the values.
class Array {
public:
    Array() = default;
    /// Adopts memory that nobody writes to any more. Its deleter may hand it back to a pool.
    Array(Shape shape, ElementType type, std::shared_ptr<const std::byte> memory);

    bool empty() const { return size_ == 0; }
    const Shape& shape() const { return shape_; }
    int rank() const { return rankOf(shape_); }
    Index size() const { return size_; }
    ElementType type() const { return type_; }
    bool isComplex() const { return ffti::isComplex(type_); }
    Precision precision() const { return precisionOf(type_); }
    std::span<const std::byte> bytes() const { return {memory_.get(), size_ * bytesOf(type_)}; }

    template <typename T>
    std::span<const T> values() const {
        assert(elementTypeOf<T> == type_);
        return {reinterpret_cast<const T*>(memory_.get()), static_cast<std::size_t>(size_)};
    }

    /// Calls the function with the values as a span of their own type.
    template <typename Function>
    decltype(auto) visit(Function&& function) const {
        return withElementType(type_, [&]<typename T>(T) -> decltype(auto) { return function(values<T>()); });
    }

    Complex at(Index offset) const {
        return visit([offset](auto all) { return elementCast<Complex>(all[offset]); });
    }
    Complex at(const Position& position) const { return at(offsetOf(position, shape_)); }

    /// The same bytes under another shape, and perhaps another type. They must cover it.
    Array reshaped(Shape shape) const { return reinterpreted(std::move(shape), type_); }
    Array reinterpreted(Shape shape, ElementType type) const;

    /// Identity, not value: equal arrays share their memory. That makes it cheap to see that nothing changed.
    bool operator==(const Array&) const = default;

private:
    Shape shape_;
    Index size_ = 0;
    ElementType type_ = ElementType::Float64;
    std::shared_ptr<const std::byte> memory_;
};

/// Uninitialised memory for an array. Throws an Error if it won't fit.
std::shared_ptr<std::byte> allocateArray(const Shape& shape, ElementType type);

/// An array while it is being filled. It starts uninitialised.
template <typename T>
class ArrayBuilder {
public:
    explicit ArrayBuilder(Shape shape)
        : shape_(std::move(shape)), size_(elementCount(shape_)), memory_(allocateArray(shape_, elementTypeOf<T>)) {}
    ArrayBuilder(Shape shape, T fill) : ArrayBuilder(std::move(shape)) { std::fill_n(data(), size_, fill); }
    ArrayBuilder(ArrayBuilder&&) noexcept = default;
    ArrayBuilder& operator=(ArrayBuilder&&) noexcept = default;

    const Shape& shape() const { return shape_; }
    Index size() const { return size_; }
    T* data() { return reinterpret_cast<T*>(memory_.get()); }
    std::span<T> values() { return {data(), static_cast<std::size_t>(size_)}; }
    T& operator[](Index offset) { return data()[offset]; }

    /// Leaves the builder empty.
    Array finish() { return {std::move(shape_), elementTypeOf<T>, std::move(memory_)}; }

private:
    Shape shape_;
    Index size_;
    std::shared_ptr<std::byte> memory_;
};

template <typename T>
Array arrayOf(Shape shape, const std::vector<T>& values) {
    ArrayBuilder<T> builder(std::move(shape));
    assert(builder.size() == std::ssize(values));
    std::copy(values.begin(), values.end(), builder.data());
    return builder.finish();
}

} // namespace ffti
