#include "ui/files/origin.h"

#include "core/io/arrange.h"

#include <QFileInfo>

#include <algorithm>

namespace ffti {

Origin Origin::ofFile(const QString& path) {
    const QFileInfo file(path);
    return {file.absoluteFilePath(), {}, file.fileName().toStdString()};
}

std::vector<FoundArray> Origin::read(const ReadOptions& options, const std::stop_token& stop) const {
    return isFile() ? readFile(path.toStdString(), options, stop)
                    : readBytes({pasted.data(), static_cast<std::size_t>(pasted.size())}, name, options);
}

FoundArray ArraySource::read(const std::stop_token& stop) const {
    if (origin.isFile() && options.columns.empty())
        return readFromFile(origin.path.toStdString(), key, options, stop);
    // The shape is for this array alone, and may not fit the others.
    ReadOptions shared = options;
    shared.shape.reset();
    shared.order = Order::RowMajor;
    std::vector<FoundArray> arrays = origin.read(shared, stop);
    auto found = std::ranges::find(arrays, key, &FoundArray::key);
    // Roles make one array of a table, whatever it is then called.
    if (!options.columns.empty() && arrays.size() == 1)
        found = arrays.begin();
    if (found == arrays.end())
        throw Error("array {} of {} can't be read with these settings", key, origin.name);
    return arranged(std::move(*found), {.shape = options.shape, .order = options.order});
}

} // namespace ffti
