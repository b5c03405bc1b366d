#include "ui/files/origin.h"

#include "core/io/arrange.h"

#include <QFileInfo>

namespace ffti {

Origin Origin::ofFile(const QString& path) {
    const QFileInfo file(path);
    return {file.absoluteFilePath(), {}, file.fileName().toStdString()};
}

std::vector<FoundArray> Origin::read(const ReadOptions& options) const {
    return isFile() ? readFile(path.toStdString(), options)
                    : readBytes({pasted.data(), static_cast<std::size_t>(pasted.size())}, name, options);
}

FoundArray ArraySource::read() const {
    if (origin.isFile())
        return readFromFile(origin.path.toStdString(), key, options);
    // The shape is for this array alone, and may not fit the others.
    for (FoundArray& found : origin.read({.pairing = options.pairing}))
        if (found.key == key)
            return arranged(std::move(found), {.shape = options.shape, .order = options.order});
    throw Error("array {} of {} can't be read with this pairing", key, origin.name);
}

} // namespace ffti
