#include "core/experiment/json_archive.h"

#include "core/io/npy_header.h"

#include <QJsonDocument>

#include <deque>

namespace ffti {

ArrayNamer JsonArchiveWriter::namer() {
    return [this](const Array& array) {
        for (const auto& [name, stored] : arrays_)
            if (stored == array)
                return name;
        std::string name = fmt::format("array{}.npy", arrays_.size() + 1);
        arrays_[name] = array;
        return name;
    };
}

DataFinder JsonArchiveWriter::finder() const {
    return [this](const std::string& name) { return Dataset{arrays_.at(name)}; };
}

void JsonArchiveWriter::write(const std::filesystem::path& path, const std::string& documentName,
                              const QJsonObject& document) const {
    // The members only point at their bytes.
    std::deque<std::string> texts{QJsonDocument(document).toJson().toStdString()};
    std::vector<ZipMember> members{{documentName, {texts.front()}}};
    for (const auto& [name, array] : arrays_) {
        texts.push_back(formatNpyHeader({.type = StoredType::of(array.type()), .shape = array.shape()}));
        members.push_back({name, {texts.back(), asChars(array.bytes())}});
    }
    writeZip(path, members);
}

QByteArray readMember(const ZipReader& archive, const std::string& name, Index limit) {
    const Index size = archive.sizeOf(name);
    if (size > limit)
        throw Error("its {} is too large: {} bytes, and the limit is {}", name, size, limit);
    QByteArray bytes(size, '\0');
    archive.open(name)(std::as_writable_bytes(std::span(bytes.data(), size)));
    return bytes;
}

QJsonObject parseDocument(const QByteArray& text, const std::string& name) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (document.isNull())
        throw Error("its {} is damaged at byte {}, in line {}: {}", name, error.offset,
                    text.left(error.offset).count('\n') + 1, error.errorString().toStdString());
    return document.object();
}

} // namespace ffti
