#include "app/reader/picture.h"

#include "app/reader/readers.h"
#include "core/io/formats.h"
#include "core/support/memory.h"

namespace ffti {
namespace {

Picture readPicture(Source& source, std::string_view extension) {
    const std::string format(imageFormatOf(source.peek(0, 64), extension));
    if (format == "tiff")
        return readTiff(source);
    requireMemory(static_cast<double>(source.size()), "the image");
    const std::string bytes = source.peek(0, source.size());
    return format == "netpbm" ? readNetpbm(bytes) : readWithQt(bytes, format);
}

std::vector<std::string> notesOn(const Picture& picture) {
    std::vector<std::string> notes;
    if (picture.white > 0)
        notes.push_back(fmt::format("Grey levels run from 0 to {}, with the top row first.", picture.white));
    if (picture.isNegative)
        notes.emplace_back("The file shows its lowest value as white. The values are as stored.");
    if (picture.hadColour)
        notes.emplace_back("Colours became grey as 0.299 R + 0.587 G + 0.114 B, unrounded.");
    if (picture.hadAlpha)
        notes.emplace_back("Its alpha channel was left out.");
    if (picture.wasTurned)
        notes.emplace_back("It was rotated or mirrored as its orientation tag says, so the rows are not as stored.");
    if (picture.imageCount > 1)
        notes.push_back(fmt::format("Only the first of its {} images was read.", picture.imageCount));
    return notes;
}

} // namespace

double greyOf(double red, double green, double blue) {
    if (red == green && green == blue)
        return red;
    return (299 * red + 587 * green + 114 * blue) / 1000;
}

Error truncatedImage(Index size) {
    return Error("the image is truncated: it ends at byte {}, before its last pixel; save or copy it again", size);
}

Contents openImage(Source& source, std::string_view extension) {
    const Picture picture = readPicture(source, extension);
    const Variable variable{.shape = picture.levels.shape(),
                            .storedType = picture.storedType,
                            .type = picture.levels.type(),
                            .notes = notesOn(picture)};
    return {{variable}, [levels = picture.levels](std::size_t) { return levels; }};
}

} // namespace ffti
