#pragma once

#include "core/array/dataset.h"
#include "core/array/layout.h"

#include <filesystem>

namespace ffti {

/// How real numbers pair up into complex ones.
enum class Pairing {
    Auto,        ///< By the format's own rules. A guess is always reported in the notes.
    None,        ///< Every number is a real value, and no column is an index.
    Interleaved, ///< re, im, re, im, ...: for two columns, the first is re and the second im.
    Split,       ///< All real parts, then all imaginary parts.
};
constexpr auto namesOf(Pairing) {
    using enum Pairing;
    return std::to_array<Named<Pairing>>(
        {{Auto, "auto"}, {None, "none"}, {Interleaved, "interleaved"}, {Split, "split"}});
}

enum class ByteOrder { Little, Big };
constexpr auto namesOf(ByteOrder) {
    return std::to_array<Named<ByteOrder>>({{ByteOrder::Little, "little"}, {ByteOrder::Big, "big"}});
}

/// The user's corrections to what a file says or leaves open.
struct ReadOptions {
    std::optional<Shape> shape;
    /// The order in which the values fill `shape`.
    Order order = Order::RowMajor;
    Pairing pairing = Pairing::Auto;
    /// Reads the file as raw values of this type, such as "int16" or "complex64", whatever its extension.
    std::string rawType;
    ByteOrder byteOrder = ByteOrder::Little;
    Index byteOffset = 0;

    bool operator==(const ReadOptions&) const = default;
};

/// One array of a file or a paste, with what was understood about it.
struct FoundArray {
    Dataset dataset;
    /// What picks it in FILE:NAME. Its number from 1 always does too.
    std::string key;
    /// "NPY", "text", ...
    std::string format;
    /// The type in the file, such as "int16".
    std::string storedType;
    /// Each choice that was made for the user, and how to choose otherwise.
    std::vector<std::string> notes;
};

// These never return an empty list. They throw an Error that gives the cause, and the line or offset.

std::vector<FoundArray> readFile(const std::filesystem::path& path, const ReadOptions& options = {});
/// One array, by its key or its number. The key may be empty if the file holds no other.
FoundArray readFromFile(const std::filesystem::path& path, std::string_view key, const ReadOptions& options = {});
/// Bytes as they were pasted or piped. `name` stands for the source in names and errors.
std::vector<FoundArray> readBytes(std::string_view bytes, const std::string& name, const ReadOptions& options = {});
/// An ARRAY of the command line: FILE, FILE:NAME, FILE:2, or - for standard input.
FoundArray readArray(const std::string& argument, const ReadOptions& options = {});

} // namespace ffti
