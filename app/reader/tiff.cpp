#include "app/reader/picture.h"
#include "core/array/operations.h"
#include "core/io/stored_type.h"
#include "core/support/memory.h"

#include <tiffio.h>

#include <bit>
#include <cstdio>

namespace ffti {
namespace {

/// libtiff says why it failed to its handler alone.
std::string firstComplaint;

Error damaged() {
    return Error("the TIFF image is truncated or damaged ({}): save or copy it again", firstComplaint);
}

Error unsupported(std::string_view what) {
    return Error("a TIFF image with {} is unsupported: save it as uncompressed grey or RGB, or as NPY", what);
}

/// The samples of a row that aren't whole bytes, with the highest bit first.
Array unpacked(std::span<const std::byte> row, Index count, int bits, bool isSigned) {
    ArrayBuilder<double> samples({count});
    for (Index i = 0, bit = 0; i < count; ++i) {
        Index value = 0;
        for (int taken = 0; taken < bits; ++taken, ++bit)
            value = 2 * value + (std::to_integer<int>(row[bit / 8]) >> (7 - bit % 8) & 1);
        const bool negative = isSigned && value >> (bits - 1) != 0;
        samples[i] = static_cast<double>(negative ? value - (Index{1} << bits) : value);
    }
    return samples.finish();
}

/// As the orientation tag says: values from 5 on swap the axes, and each of four mirrors them in its own way.
Array upright(const Array& stored, int orientation) {
    const Index rows = stored.shape()[0];
    const Index columns = stored.shape()[1];
    const bool swaps = orientation >= ORIENTATION_LEFTTOP;
    const bool lastRowFirst = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool lastColumnFirst = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    ArrayBuilder<Complex> turned(swaps ? Shape{columns, rows} : stored.shape());
    for (Index offset = 0; offset < stored.size(); ++offset) {
        const Index row = lastRowFirst ? rows - 1 - offset / columns : offset / columns;
        const Index column = lastColumnFirst ? columns - 1 - offset % columns : offset % columns;
        turned[swaps ? column * rows + row : row * columns + column] = stored.at(offset);
    }
    return converted(turned.finish(), stored.type());
}

class TiffReader {
public:
    explicit TiffReader(const std::string& path) : file_(TIFFOpen(path.c_str(), "rm"), TIFFClose) {
        if (!file_)
            throw damaged();
        rows_ = field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
        columns_ = field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
        samples_ = field(TIFFTAG_SAMPLESPERPIXEL);
        bits_ = field(TIFFTAG_BITSPERSAMPLE);
        photometric_ = field(TIFFTAG_PHOTOMETRIC, std::uint16_t{PHOTOMETRIC_MINISBLACK});
        isPlanar_ = field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        const std::uint16_t compression = field(TIFFTAG_COMPRESSION);
        if (TIFFIsCODECConfigured(compression) == 0)
            throw unsupported(fmt::format("compression {}", compression));
        if (compression == COMPRESSION_JPEG && photometric_ == PHOTOMETRIC_YCBCR) {
            TIFFSetField(file_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
            photometric_ = PHOTOMETRIC_RGB;
        }
        if (photometric_ > PHOTOMETRIC_PALETTE || samples_ < colours())
            throw unsupported("this colour space");
        type_ = storedType();
    }

    Picture read() {
        requireMemory(48.0 * static_cast<double>(rows_) * static_cast<double>(columns_),
                      fmt::format("a {}x{} image", rows_, columns_));
        std::vector<Array> channels;
        channels.reserve(colours());
        for (int channel = 0; channel < colours(); ++channel)
            channels.push_back(type_.kind == 'c' ? readChannel<Complex>(channel) : readChannel<double>(channel));
        Picture picture{.levels = converted(channels[0], type_.elementType()),
                        .storedType = type_.name(),
                        .white = type_.kind == 'u' ? std::ldexp(1.0, bits_) - 1 : 0,
                        .hadAlpha = samples_ > colours(),
                        .isNegative = photometric_ == PHOTOMETRIC_MINISWHITE};
        if (photometric_ == PHOTOMETRIC_PALETTE) {
            channels = lookedUp(channels[0]);
            picture.white = 255;
        }
        if (channels.size() == 3)
            mixColours(picture, channels);
        const int orientation = field(TIFFTAG_ORIENTATION);
        picture.wasTurned = orientation > ORIENTATION_TOPLEFT;
        if (picture.wasTurned)
            picture.levels = upright(picture.levels, orientation);
        picture.imageCount = static_cast<int>(TIFFNumberOfDirectories(file_.get()));
        return picture;
    }

private:
    template <typename T = std::uint16_t>
    T field(std::uint32_t tag, T value = 0) const {
        TIFFGetFieldDefaulted(file_.get(), tag, &value);
        return value;
    }
    int colours() const { return photometric_ == PHOTOMETRIC_RGB ? 3 : 1; }

    StoredType storedType() const {
        const std::uint16_t format = field(TIFFTAG_SAMPLEFORMAT);
        const int bytes = static_cast<int>(std::bit_ceil(static_cast<unsigned>(bits_ + 7) / 8));
        // libtiff has put the bytes of a 24-bit sample in this machine's order, unlike those of other odd widths.
        const bool integers = bits_ > 0 && bits_ != 24 && (bits_ <= 32 || bits_ == 64);
        if (integers && format == SAMPLEFORMAT_INT)
            return {'i', bytes};
        if (integers && (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID))
            return {'u', bytes};
        if (format == SAMPLEFORMAT_IEEEFP && (bits_ == 16 || bits_ == 32 || bits_ == 64))
            return {'f', bytes};
        if (format == SAMPLEFORMAT_COMPLEXIEEEFP && (bits_ == 64 || bits_ == 128) && samples_ == 1)
            return {'c', bytes};
        throw unsupported(fmt::format("{}-bit samples of format {}", bits_, format));
    }

    Array decoded(std::span<const std::byte> row, Index count) const {
        if (bits_ != 8 * type_.bytes)
            return unpacked(row, count, bits_, type_.kind == 'i');
        const auto read = [&](std::span<std::byte> into) {
            std::ranges::copy(row.first(into.size()), into.begin());
            row = row.subspan(into.size());
        };
        return readValues(read, type_, ByteOrder::Little, {count});
    }

    /// A strip is read as a tile that is as wide as the image.
    template <typename T>
    Array readChannel(int channel) {
        const bool tiled = TIFFIsTiled(file_.get()) != 0;
        const Index width = tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : columns_;
        const Index height = field<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
        const Index stride = isPlanar_ ? 1 : samples_;
        const Index rowBytes = (width * stride * bits_ + 7) / 8;
        if (width == 0 || height == 0)
            throw damaged();
        requireMemory(static_cast<double>(rowBytes) * static_cast<double>(std::min(height, rows_)), "the image");
        ArrayBuilder<T> values({rows_, columns_});
        for (Index top = 0; top < rows_; top += height)
            for (Index left = 0; left < columns_; left += width) {
                const Index rows = std::min(height, rows_ - top);
                const std::vector<std::byte> tile = readTile(left, top, isPlanar_ ? channel : 0, rows * rowBytes);
                for (Index row = 0; row < rows; ++row) {
                    const Array line = decoded(std::span(tile).subspan(row * rowBytes, rowBytes), width * stride);
                    for (Index column = 0; column < std::min(width, columns_ - left); ++column)
                        values[(top + row) * columns_ + left + column] =
                            elementCast<T>(line.at(column * stride + (isPlanar_ ? 0 : channel)));
                }
            }
        return values.finish();
    }

    std::vector<std::byte> readTile(Index left, Index top, int plane, Index size) {
        TIFF* file = file_.get();
        const auto x = static_cast<std::uint32_t>(left);
        const auto y = static_cast<std::uint32_t>(top);
        const auto sample = static_cast<std::uint16_t>(plane);
        std::vector<std::byte> bytes(size);
        const tmsize_t read =
            TIFFIsTiled(file) != 0
                ? TIFFReadEncodedTile(file, TIFFComputeTile(file, x, y, 0, sample), bytes.data(), size)
                : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, y, sample), bytes.data(), size);
        if (read != size)
            throw damaged();
        return bytes;
    }

    /// The red, green and blue of each entry of the palette, from 0 to 255.
    std::vector<Array> lookedUp(const Array& indices) const {
        std::array<std::uint16_t*, 3> palette{};
        if (type_.kind != 'u' ||
            TIFFGetField(file_.get(), TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]) == 0)
            throw unsupported("this palette");
        std::vector<Array> channels;
        for (const std::uint16_t* levels : palette) {
            ArrayBuilder<double> channel(indices.shape());
            std::ranges::transform(indices.values<double>(), channel.data(),
                                   [&](double index) { return levels[static_cast<Index>(index)] >> 8; });
            channels.push_back(channel.finish());
        }
        return channels;
    }

    static void mixColours(Picture& picture, const std::vector<Array>& channels) {
        const auto red = channels[0].values<double>();
        const auto green = channels[1].values<double>();
        const auto blue = channels[2].values<double>();
        ArrayBuilder<double> grey(channels[0].shape());
        for (Index i = 0; i < grey.size(); ++i)
            grey[i] = greyOf(red[i], green[i], blue[i]);
        picture.levels = grey.finish();
        picture.hadColour = !std::ranges::equal(red, green) || !std::ranges::equal(red, blue);
    }

    std::unique_ptr<TIFF, decltype(&TIFFClose)> file_;
    Index rows_ = 0;
    Index columns_ = 0;
    int samples_ = 0;
    int bits_ = 0;
    int photometric_ = 0;
    bool isPlanar_ = false;
    StoredType type_;
};

} // namespace

Picture readTiff(Source& source) {
    TIFFSetErrorHandler([](const char*, const char* format, va_list arguments) {
        std::array<char, 200> message{};
        std::vsnprintf(message.data(), message.size(), format, arguments);
        if (firstComplaint.empty())
            firstComplaint = message.data();
    });
    return TiffReader(source.path()).read();
}

} // namespace ffti
