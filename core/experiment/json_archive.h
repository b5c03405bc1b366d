#pragma once

#include "core/experiment/experiment_json.h"
#include "core/io/zip_archive.h"

// A zip archive of one JSON document and the arrays that it names, as experiments and lessons are saved.
namespace ffti {

inline constexpr Index maxDocumentBytes = 16 << 20;

class JsonArchiveWriter {
public:
    /// Stores each array once, however often it is named.
    ArrayNamer namer();
    /// Finds the arrays that were named, so that a document can be read back before it is written.
    DataFinder finder() const;
    /// Atomic.
    void write(const std::filesystem::path& path, const std::string& documentName, const QJsonObject& document) const;

private:
    std::map<std::string, Array> arrays_;
};

/// Throws an Error if the member has more than `limit` bytes.
QByteArray readMember(const ZipReader& archive, const std::string& name, Index limit);
/// Throws an Error that gives the line of a fault. `name` stands for the text there.
QJsonObject parseDocument(const QByteArray& text, const std::string& name);

} // namespace ffti
