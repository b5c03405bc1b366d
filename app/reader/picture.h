#pragma once

#include "core/array/array.h"
#include "core/io/source.h"
#include "core/support/error.h"

namespace ffti {

/// An image as one value for each pixel, with what was done to get that.
struct Picture {
    /// Rows x columns, with the top row first.
    Array levels;
    std::string storedType;
    /// The level of white, if the format has one.
    double white = 0;
    bool hadColour = false;
    bool hadAlpha = false;
    bool wasTurned = false;
    /// The file gives white the lowest value.
    bool isNegative = false;
    int imageCount = 1;
};

/// Exact for a pixel that is grey already.
double greyOf(double red, double green, double blue);
Error truncatedImage(Index size);

Picture readTiff(Source& source);
Picture readNetpbm(std::string_view bytes);
/// `format` is Qt's name for it.
Picture readWithQt(std::string_view bytes, const std::string& format);

} // namespace ffti
