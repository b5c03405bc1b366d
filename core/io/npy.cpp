#include "core/io/npy.h"

#include "core/array/operations.h"
#include "core/io/atomic_file.h"
#include "core/io/formats.h"

namespace ffti {

NpyHeader readNpyHeader(const ByteReader& read, Index size) {
    std::string start;
    const auto readUpTo = [&](Index end) {
        const Index known = std::ssize(start);
        start.resize(std::clamp(end, known, size));
        read(std::as_writable_bytes(std::span(start)).subspan(known));
    };
    readUpTo(npyPreambleBytes);
    readUpTo(npyDataOffset(start));
    NpyHeader header = parseNpyHeader(start);
    if (const Index end = std::ssize(start) + header.dataBytes(); end > size)
        throw Error("the file is truncated: it ends at byte {}, and its {} {} values should reach byte {}; save or "
                    "copy it again",
                    size, formatShape(header.shape), header.type.name(), end);
    return header;
}

Array readNpyValues(const ByteReader& read, const NpyHeader& header) {
    const Array values = readValues(read, header.type, header.byteOrder, header.shape);
    return header.order == Order::ColumnMajor ? fromColumnMajor(values, header.shape) : values;
}

Listing listNpy(Source& source) {
    const ByteReader read = source.readerAt(0);
    const NpyHeader header = readNpyHeader(read, source.size());
    Entry entry{.shape = header.shape, .storedType = header.type.name(), .load = [read, header] {
                    return Dataset{readNpyValues(read, header)};
                }};
    if (const Index end = npyDataOffset(source.peek(0, npyPreambleBytes)) + header.dataBytes(); end < source.size())
        entry.notes.push_back({fmt::format("The array ends at byte {}; the {} bytes after it were not read. To keep "
                                           "several arrays in one file, use np.savez.",
                                           end, source.size() - end)});
    return {"NPY", {entry}};
}

void writeNpy(const std::filesystem::path& path, const Array& array, const NpyOptions& options) {
    const NpyHeader header{options.type.value_or(StoredType::of(array.type())), options.byteOrder, options.order,
                           array.shape()};
    writeAtomically(path, [&](const ByteWriter& write) {
        write(formatNpyHeader(header));
        writeValues(write, header.order == Order::ColumnMajor ? toColumnMajor(array) : array, header.type,
                    header.byteOrder);
    });
}

} // namespace ffti
