#include "ui/figure/png.h"

#include "core/support/parallel.h"

#include <QScopeGuard>
#include <QtEndian>

#include <zlib.h>

#include <cmath>
#include <span>
#include <vector>

namespace ffti {
namespace {

constexpr int rowsPerStrip = 64;

/// Some rows as a piece of the deflate stream that ends on a byte, so that pieces can be joined.
struct Strip {
    QByteArray chunk;
    uLong checksum = 0;
    z_off_t length = 0;
};

Bytef* zlibBytes(QByteArray& bytes) {
    return reinterpret_cast<Bytef*>(bytes.data());
}

QByteArray bigEndian(std::integral auto value) {
    QByteArray bytes(4, '\0');
    qToBigEndian(static_cast<quint32>(value), bytes.data());
    return bytes;
}

QByteArray chunk(const char* type, const QByteArray& data) {
    QByteArray body = type + data;
    return bigEndian(data.size()) + body + bigEndian(crc32_z(0, zlibBytes(body), body.size()));
}

/// No row is filtered: heatmaps repeat the few colours of their map, which deflate finds and a filter would hide.
QByteArray scanlines(const QImage& image, int firstRow, int endRow) {
    const int width = image.width();
    QByteArray lines((endRow - firstRow) * (1 + 3 * qsizetype{width}), Qt::Uninitialized);
    Bytef* to = zlibBytes(lines);
    for (int y = firstRow; y < endRow; ++y) {
        *to++ = 0;
        for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(image.constScanLine(y)), width))
            for (const int shift : {16, 8, 0})
                *to++ = static_cast<Bytef>(pixel >> shift);
    }
    return lines;
}

Strip deflateStrip(QByteArray lines, bool last) {
    constexpr int memoryLevel = 8;
    constexpr uLong flushMarkerBytes = 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, memoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const auto release = qScopeGuard([&] { deflateEnd(&stream); });
    QByteArray deflated(static_cast<qsizetype>(deflateBound(&stream, lines.size()) + flushMarkerBytes),
                        Qt::Uninitialized);
    stream.next_in = zlibBytes(lines);
    stream.avail_in = static_cast<uInt>(lines.size());
    stream.next_out = zlibBytes(deflated);
    stream.avail_out = static_cast<uInt>(deflated.size());
    deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH);
    deflated.resize(static_cast<qsizetype>(stream.total_out));
    return {chunk("IDAT", deflated), adler32_z(1, zlibBytes(lines), lines.size()), lines.size()};
}

} // namespace

QByteArray encodePng(const QImage& image, int dpi) {
    const int height = image.height();
    std::vector<Strip> strips((height + rowsPerStrip - 1) / rowsPerStrip);
    parallelFor(height, rowsPerStrip, [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        strips[begin / rowsPerStrip] =
            deflateStrip(scanlines(image, static_cast<int>(begin), static_cast<int>(end)), end == height);
    });

    const QByteArray eightBitRgb("\x08\x02\0\0\0", 5);
    const QByteArray dotsPerMetre = bigEndian(std::lround(dpi / 0.0254));
    QByteArray png = "\x89PNG\r\n\x1a\n" + chunk("IHDR", bigEndian(image.width()) + bigEndian(height) + eightBitRgb) +
                     chunk("pHYs", dotsPerMetre + dotsPerMetre + '\1') + chunk("IDAT", "\x78\x01");
    uLong checksum = 1;
    for (const Strip& strip : strips) {
        png += strip.chunk;
        checksum = adler32_combine(checksum, strip.checksum, strip.length);
    }
    png += chunk("IDAT", bigEndian(checksum)) + chunk("IEND", {});
    return png;
}

} // namespace ffti
