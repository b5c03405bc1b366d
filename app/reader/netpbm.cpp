#include "app/reader/picture.h"
#include "core/support/pattern.h"

#include <charconv>

namespace ffti {
namespace {

const Pattern nextNumber(R"((?:\s++|#.*+)*+(\d{1,9})(?!\d))");
const Pattern nextDigit(R"((?:\s++|#.*+)*+([01]))");

/// PBM, PGM and PPM, plain or binary.
class NetpbmReader {
public:
    explicit NetpbmReader(std::string_view bytes) : size_(std::ssize(bytes)), rest_(bytes) {
        const int kind = size_ > 1 ? bytes[1] - '0' : 0;
        if (kind < 1 || kind > 6)
            throw Error("this kind of Netpbm image is unsupported: save it as PGM or TIFF");
        rest_.remove_prefix(2);
        isPlain_ = kind <= 3;
        isBitmap_ = kind % 3 == 1;
        isColour_ = kind % 3 == 0;
    }

    Picture read() {
        const Index columns = take(nextNumber);
        const Index rows = take(nextNumber);
        white_ = isBitmap_ ? 255 : take(nextNumber);
        if (white_ < 1 || white_ > 65535)
            throw Error("the image is damaged: its highest level is {}; save it again", white_);
        if (!isPlain_)
            takeByte();
        if (rows * columns > 8 * std::ssize(rest_))
            throw truncatedImage(size_);
        Picture picture{.storedType = white_ > 255 ? "uint16" : "uint8", .white = static_cast<double>(white_)};
        ArrayBuilder<double> levels({rows, columns});
        for (Index i = 0; i < levels.size(); ++i) {
            const double red = isBitmap_ ? takeBit(i % columns) : takeSample();
            const double green = isColour_ ? takeSample() : red;
            const double blue = isColour_ ? takeSample() : red;
            levels[i] = greyOf(red, green, blue);
            picture.hadColour = picture.hadColour || red != green || green != blue;
        }
        picture.levels = levels.finish();
        return picture;
    }

private:
    Index take(const Pattern& pattern) {
        const Match digits = pattern(rest_);
        if (!digits)
            throw Error("the image is truncated or damaged at byte {}: save or copy it again",
                        size_ - std::ssize(rest_));
        rest_.remove_prefix(digits[0].size());
        Index number = 0;
        std::from_chars(digits[1].begin(), digits[1].end(), number);
        return number;
    }

    int takeByte() {
        if (rest_.empty())
            throw truncatedImage(size_);
        const auto byte = static_cast<unsigned char>(rest_[0]);
        rest_.remove_prefix(1);
        return byte;
    }

    double takeSample() {
        if (isPlain_)
            return static_cast<double>(take(nextNumber));
        const int high = white_ > 255 ? takeByte() : 0;
        return 256 * high + takeByte();
    }

    /// A set bit is black, and each row begins a new byte.
    double takeBit(Index column) {
        if (isPlain_)
            return take(nextDigit) == 1 ? 0 : 255;
        bits_ = column % 8 == 0 ? takeByte() : bits_ << 1;
        return (bits_ & 0x80) != 0 ? 0 : 255;
    }

    Index size_;
    std::string_view rest_;
    bool isPlain_ = false;
    bool isBitmap_ = false;
    bool isColour_ = false;
    Index white_ = 0;
    int bits_ = 0;
};

} // namespace

Picture readNetpbm(std::string_view bytes) {
    return NetpbmReader(bytes).read();
}

} // namespace ffti
