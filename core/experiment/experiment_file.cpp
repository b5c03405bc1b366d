#include "core/experiment/experiment_file.h"

#include "core/experiment/experiment_json.h"
#include "core/experiment/json_field.h"
#include "core/io/npy_header.h"
#include "core/io/npz.h"
#include "core/io/source.h"

#include <QJsonDocument>

#include <limits>

namespace ffti {
namespace {

constexpr const char* formatName = "fft-inspector-experiment";
constexpr int formatVersion = 1;
constexpr const char* manifestName = "experiment.json";
constexpr Index maxManifestBytes = 16 << 20;

QJsonObject readManifest(const ZipReader& archive) {
    const Index size = archive.sizeOf(manifestName);
    if (size > maxManifestBytes)
        throw Error("its {} is too large: {} bytes, and the limit is {}", manifestName, size, maxManifestBytes);
    QByteArray text(size, '\0');
    archive.open(manifestName)(std::as_writable_bytes(std::span(text.data(), size)));
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (document.isNull())
        throw Error("its {} is damaged at byte {}: {}", manifestName, error.offset, error.errorString().toStdString());
    return document.object();
}

SavedExperiment load(const std::filesystem::path& path) {
    Source source(path);
    constexpr std::string_view anotherKind = "it is not a saved experiment: open it as data instead";
    if (source.size() == 0)
        throw Error("the file is empty");
    if (source.peek(0, std::ssize(zipMagic)) != zipMagic)
        throw Error("{}", anotherKind);
    const ZipReader archive(source.path());
    const QJsonObject manifest = archive.has(manifestName) ? readManifest(archive) : QJsonObject();
    if (manifest["format"] != formatName)
        throw Error("{}", anotherKind);
    const Index version = JsonField(manifest)["version"].integer(1, std::numeric_limits<int>::max());
    if (version > formatVersion)
        throw Error("it was saved by a newer FFT Inspector, in format version {}, and this one reads up to version {}: "
                    "update FFT Inspector",
                    version, formatVersion);
    return {experimentFromJson(manifest["experiment"].toObject(),
                               [&](const std::string& name) { return Dataset{readNpyMember(archive, name)}; }),
            manifest["view"].toObject()};
}

} // namespace

bool isExperimentFile(const std::filesystem::path& path) {
    return lowerCaseExtension(path) == ".fftexp";
}

void saveExperiment(const std::filesystem::path& path, const SavedExperiment& saved) {
    struct Member {
        Array array;
        std::string header;
    };
    std::map<std::string, Member> arrays;
    const QJsonObject experiment = experimentToJson(saved.experiment, [&](const Array& array) {
        for (const auto& [name, member] : arrays)
            if (member.array == array)
                return name;
        std::string name = fmt::format("array{}.npy", arrays.size() + 1);
        arrays[name] = {array, formatNpyHeader({.type = StoredType::of(array.type()), .shape = array.shape()})};
        return name;
    });
    try {
        experimentFromJson(experiment, [&](const std::string& name) { return Dataset{arrays.at(name).array}; });
    } catch (const Error& error) {
        throw Error("the experiment can't be saved as it stands: {}", error.what());
    }

    const std::string manifest =
        QJsonDocument(
            {{"format", formatName}, {"version", formatVersion}, {"experiment", experiment}, {"view", saved.view}})
            .toJson()
            .toStdString();
    std::vector<ZipMember> members{{manifestName, {manifest}}};
    for (const auto& [name, member] : arrays)
        members.push_back({name, {member.header, asChars(member.array.bytes())}});
    writeZip(path, members);
}

SavedExperiment loadExperiment(const std::filesystem::path& path) {
    try {
        return load(path);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

} // namespace ffti
