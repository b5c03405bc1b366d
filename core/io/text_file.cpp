#include "core/io/formats.h"
#include "core/io/text/read_text.h"
#include "core/support/memory.h"
#include "core/support/text.h"

#include <QStringDecoder>

namespace ffti {
namespace {

/// The decoder drops the byte-order mark.
QString decoded(std::string_view bytes) {
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    return QStringDecoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8))(view);
}

} // namespace

bool isText(std::string_view start) {
    // Consoles write the control characters from bell to carriage return, and escapes for colour.
    return std::ranges::none_of(decoded(start), [](QChar letter) {
        const char16_t code = letter.unicode();
        return code < '\a' || (code > '\r' && code < 0x1a) || (code > 0x1b && code < ' ');
    });
}

Listing listText(Source& source, Pairing pairing) {
    const auto size = static_cast<double>(source.size());
    if (source.size() > maxTextBytes)
        throw Error("the text is too large: it has {} and the limit is {}; save it as NPY", formatBytes(size),
                    formatBytes(maxTextBytes));
    requireMemory(6 * size, "the text");
    const QByteArray text = decoded(source.peek(0, source.size())).toUtf8();
    Listing listing;
    for (const FoundArray& found : readText({text.data(), static_cast<std::size_t>(text.size())}, pairing)) {
        listing.format = found.format;
        listing.entries.push_back({found.key, found.dataset.values.shape(), found.storedType,
                                   [dataset = found.dataset] { return dataset; }, found.notes});
    }
    return listing;
}

} // namespace ffti
