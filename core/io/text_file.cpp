#include "core/io/formats.h"
#include "core/io/text/read_text.h"
#include "core/support/memory.h"
#include "core/support/text.h"

#include <QStringDecoder>

namespace ffti {
namespace {

std::string_view viewOf(const QByteArray& text) {
    return {text.data(), static_cast<std::size_t>(text.size())};
}

/// The decoder drops the byte-order mark.
QString decoded(std::string_view bytes) {
    const QByteArrayView view(bytes.data(), std::ssize(bytes));
    return QStringDecoder(QStringConverter::encodingForData(view).value_or(QStringConverter::Utf8))(view);
}

/// Each column whose name picks nothing else, with the indices that place its rows.
void addColumns(Listing& listing, const QByteArray& text, const SourceTable& table, ReadOptions options) {
    options.table = table.number;
    for (std::size_t column = 0; column < table.names.size(); ++column) {
        const std::string& name = table.names[column];
        if (name.empty() || name.find_first_not_of("0123456789") == std::string::npos ||
            std::ranges::count(table.names, name) > 1)
            continue;
        options.columns = table.roles;
        std::ranges::replace_if(
            options.columns, [](ColumnRole role) { return role != ColumnRole::Indices; }, ColumnRole::Skip);
        options.columns[column] = ColumnRole::Value;
        const auto load = [text, options, name] {
            Dataset dataset = readText(viewOf(text), options).front().dataset;
            dataset.name = name;
            return dataset;
        };
        listing.entries.push_back({.key = name, .storedType = "decimal", .load = load, .isHidden = true});
    }
}

} // namespace

bool isText(std::string_view start) {
    // Consoles write the control characters from bell to carriage return, and escapes for colour.
    return std::ranges::none_of(decoded(start), [](QChar letter) {
        const char16_t code = letter.unicode();
        return code < '\a' || (code > '\r' && code < 0x1a) || (code > 0x1b && code < ' ');
    });
}

Listing listText(Source& source, const ReadOptions& options) {
    const auto size = static_cast<double>(source.size());
    if (source.size() > maxTextBytes)
        throw Error("the text is too large: it has {} and the limit is {}; save it as NPY", formatBytes(size),
                    formatBytes(maxTextBytes));
    requireMemory(6 * size, "the text");
    const QByteArray text = decoded(source.peek(0, source.size())).toUtf8();
    const std::vector<FoundArray> arrays = readText(viewOf(text), options);
    Listing listing{arrays.front().format};
    for (const FoundArray& found : arrays)
        listing.entries.push_back({.key = found.key,
                                   .shape = found.dataset.values.shape(),
                                   .storedType = found.storedType,
                                   .load = [dataset = found.dataset] { return dataset; },
                                   .notes = found.notes,
                                   .table = found.table,
                                   .source = found.source});
    Index lastTable = 0;
    for (const FoundArray& found : arrays)
        if (std::exchange(lastTable, found.table.number) != found.table.number)
            addColumns(listing, text, found.table, options);
    return listing;
}

} // namespace ffti
