#pragma once

#include "core/io/read.h"

#include <QByteArray>
#include <QString>

namespace ffti {

/// A file or a paste.
struct Origin {
    /// Absolute. Empty for a paste.
    QString path;
    QByteArray pasted;
    /// What to call it.
    std::string name;

    static Origin ofFile(const QString& path);
    bool isFile() const { return !path.isEmpty(); }
    std::vector<FoundArray> read(const ReadOptions& options = {}, const std::stop_token& stop = {}) const;

    bool operator==(const Origin&) const = default;
};

/// How to get one array again.
struct ArraySource {
    Origin origin;
    std::string key;
    ReadOptions options;

    /// Throws an Error if it can't be read, or the array is no longer there.
    FoundArray read(const std::stop_token& stop = {}) const;

    bool operator==(const ArraySource&) const = default;
};

} // namespace ffti
