#pragma once

#include "core/io/formats.h"

// matio and HDF5 crash, abort or loop on some damaged files, so they only ever run in a child process.
namespace ffti {

/// An array as one of those libraries describes it.
struct Variable {
    std::string key;
    /// As its writer would state it.
    Shape shape;
    Order order = Order::RowMajor;
    /// Its writer has no 1-D arrays, so 1xN and Nx1 stand for one.
    bool vectorsAreMatrices = false;
    std::string storedType;
    ElementType type = ElementType::Float64;
    std::string obstacle;
    std::string note;
};

/// Whether a variable still fits the buffer that was made for it, should the file have been rewritten since.
bool isSameArray(const Variable& a, const Variable& b);

/// Both run in the child, where they may throw an Error and must start no thread.
struct IsolatedReader {
    /// "MAT", "HDF5".
    std::string format;
    std::function<std::vector<Variable>()> list;
    /// Fills a buffer of the variable's type, in its order.
    std::function<void(const Variable&, std::byte* values)> read;
};

Listing listIsolated(const Source& source, const IsolatedReader& reader);

} // namespace ffti
