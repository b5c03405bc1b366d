#pragma once

#include "core/array/dataset.h"
#include "core/array/layout.h"
#include "core/io/note.h"

#include <filesystem>
#include <stop_token>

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

/// What a column of a table holds.
enum class ColumnRole {
    Value,
    Real,
    Imaginary,
    Magnitude,
    Decibels, ///< A magnitude, as 20 log10.
    Phase,    ///< In radians.
    Degrees,
    Indices,    ///< It says where its row belongs.
    Coordinate, ///< A time or a frequency: the rows keep their order.
    Skip,
};
constexpr auto namesOf(ColumnRole) {
    using enum ColumnRole;
    return std::to_array<Named<ColumnRole>>({{Value, "value"},
                                             {Real, "re"},
                                             {Imaginary, "im"},
                                             {Magnitude, "magnitude"},
                                             {Decibels, "db"},
                                             {Phase, "phase"},
                                             {Degrees, "degrees"},
                                             {Indices, "index"},
                                             {Coordinate, "axis"},
                                             {Skip, "skip"}});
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
    /// The words of a text are hexadecimal, and hold values of this type.
    std::string hexType;
    /// A role for each column. Only the tables of a text that have that many columns are read.
    std::vector<ColumnRole> columns;
    /// Narrows those to the one with this number, unless it is 0.
    Index table = 0;

    bool operator==(const ReadOptions&) const = default;
};

/// The table of a text that an array was taken from.
struct SourceTable {
    /// Counted from 1. It is 0 for an array that came from none.
    Index number = 0;
    /// For each column: its name, which may be empty, and what it was to this array.
    std::vector<std::string> names;
    std::vector<ColumnRole> roles;
};

/// The start of the text that an array was taken from, in plain characters.
struct SourceText {
    std::shared_ptr<const std::string> text;
    /// The offset and length in bytes of each number there that became a value.
    std::vector<std::pair<Index, Index>> numbers;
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
    std::vector<ReadNote> notes;
    SourceTable table;
    SourceText source;
    /// In hertz, if the file says. Otherwise 0.
    double sampleRate = 0;
};

// These never return an empty list. They throw an Error that gives the cause, and the line or offset: a ReadError, if
// a setting would help. A stop ends a wait for the reader process with Cancelled.

std::vector<FoundArray> readFile(const std::filesystem::path& path, const ReadOptions& options = {},
                                 const std::stop_token& stop = {});
/// One array, by its key or its number. The key may be empty if the file holds no other.
FoundArray readFromFile(const std::filesystem::path& path, std::string_view key, const ReadOptions& options = {},
                        const std::stop_token& stop = {});
/// Bytes as they were pasted or piped. `name` stands for the source in names and errors.
std::vector<FoundArray> readBytes(std::string_view bytes, const std::string& name, const ReadOptions& options = {});
/// An ARRAY of the command line: FILE, FILE:NAME, FILE:2, or - for standard input.
FoundArray readArray(const std::string& argument, const ReadOptions& options = {});

} // namespace ffti
