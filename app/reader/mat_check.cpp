#include "app/reader/mat_check.h"

#include "core/io/formats.h"

#include <QtEndian>

#include <zlib.h>

namespace ffti {
namespace {

Index wordAt(const Source& source, Index offset, bool bigEndian) {
    source.requireBytes(offset + 4, "a variable's header");
    const std::string bytes = source.peek(offset, 4);
    return bigEndian ? qFromBigEndian<quint32>(bytes.data()) : qFromLittleEndian<quint32>(bytes.data());
}

bool inflatesCleanly(const Source& source, Index begin, Index end) {
    constexpr Index pieceBytes = 1 << 18;
    z_stream stream{};
    int status = inflateInit(&stream);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanUp(&stream, inflateEnd);
    std::string packed;
    std::vector<Bytef> discarded(pieceBytes);
    while (status == Z_OK) {
        if (stream.avail_in == 0) {
            packed = source.peek(begin, std::min(pieceBytes, end - begin));
            begin += std::ssize(packed);
            stream.next_in = reinterpret_cast<Bytef*>(packed.data());
            stream.avail_in = static_cast<uInt>(packed.size());
        }
        stream.next_out = discarded.data();
        stream.avail_out = pieceBytes;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    return status == Z_STREAM_END;
}

void checkLevel5(const Source& source) {
    constexpr Index headerBytes = 128;
    constexpr Index compressedTag = 15;
    source.requireBytes(headerBytes, "its header");
    const std::string version = source.peek(124, 4);
    if (version[0] == 2 || version[1] == 2)
        return; // Version 7.3 is HDF5, which checks its own length.
    const bool bigEndian = version.ends_with("MI");
    for (Index start = headerBytes; start < source.size();) {
        const Index end = start + 8 + wordAt(source, start + 4, bigEndian);
        source.requireBytes(end, fmt::format("the variable at byte {}", start));
        if (wordAt(source, start, bigEndian) == compressedTag && !inflatesCleanly(source, start + 8, end))
            throw Error("the compressed variable at byte {} is damaged: save or copy the file again", start);
        start = end;
    }
}

void checkLevel4(const Source& source) {
    constexpr std::array<Index, 6> bytesByType{8, 4, 4, 2, 2, 1};
    constexpr Index typeCodesEnd = 2000;
    const bool bigEndian = wordAt(source, 0, false) >= typeCodesEnd;
    for (Index start = 0; start < source.size();) {
        const auto field = [&](Index index) { return wordAt(source, start + 4 * index, bigEndian); };
        const Index type = field(0) / 10 % 10;
        if (field(0) >= typeCodesEnd || type >= std::ssize(bytesByType) || field(3) > 1 || field(4) == 0)
            throw Error("unknown format: there is no MAT variable at byte {}; save it with -v7", start);
        const Index end = start + 20 + field(4) + elementCount({field(1), field(2), 1 + field(3)}) * bytesByType[type];
        source.requireBytes(end, fmt::format("the variable at byte {}", start));
        start = end;
    }
}

} // namespace

void checkMatIsWhole(const Source& source) {
    if (isLevel5OrLaterMat(source.peek(0, 128)))
        checkLevel5(source);
    else
        checkLevel4(source);
}

} // namespace ffti
