#include "core/experiment/experiment_file.h"

#include "core/experiment/json_archive.h"
#include "core/io/npz.h"
#include "core/io/source.h"

#include <limits>

namespace ffti {
namespace {

constexpr const char* formatName = "fft-inspector-experiment";
constexpr int formatVersion = 2;
constexpr const char* manifestName = "experiment.json";

QJsonObject readManifest(const ZipReader& archive) {
    return parseDocument(readMember(archive, manifestName, maxDocumentBytes), manifestName);
}

bool fitsFirstVersion(const Signal& signal) {
    const auto isNew = [](const SignalTerm& term) {
        return term.generator > Generator::Hermitian || term.options.contains("hz") || term.options.contains("phase");
    };
    const auto* spec = std::get_if<SignalSpec>(&signal.source);
    return !signal.segment && (spec == nullptr || std::ranges::none_of(spec->terms, isNew));
}

/// The oldest that holds all of it, so that older programs open what they can, and misread nothing.
int versionFor(const SavedExperiment& saved) {
    const Experiment& experiment = saved.experiment;
    const QStringList firstViews{"compare", "symmetry", "memory", "values"};
    if (!firstViews.contains(saved.view["view"].toString("compare")))
        return 2;
    if (!experiment.steps.empty() || !experiment.pins.empty() || experiment.transform.rank() > 3)
        return 2;
    if (experiment.criteria != Criteria{})
        return 2;
    if (experiment.signal && !fitsFirstVersion(*experiment.signal))
        return 2;
    return experiment.recording && !fitsFirstVersion(experiment.recording->signal) ? 2 : 1;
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
    SavedExperiment saved{
        experimentFromJson(manifest["experiment"].toObject(),
                           [&](const std::string& name) { return Dataset{readNpyMember(archive, name)}; }),
        manifest["view"].toObject()};
    takeSampleRateFromView(saved.experiment, saved.view);
    return saved;
}

} // namespace

bool isExperimentFile(const std::filesystem::path& path) {
    return lowerCaseExtension(path) == ".fftexp";
}

void saveExperiment(const std::filesystem::path& path, const SavedExperiment& saved) {
    JsonArchiveWriter archive;
    const QJsonObject experiment = experimentToJson(saved.experiment, archive.namer());
    try {
        experimentFromJson(experiment, archive.finder());
    } catch (const Error& error) {
        throw Error("the experiment can't be saved as it stands: {}", error.what());
    }
    archive.write(
        path, manifestName,
        {{"format", formatName}, {"version", versionFor(saved)}, {"experiment", experiment}, {"view", saved.view}});
}

SavedExperiment loadExperiment(const std::filesystem::path& path) {
    try {
        return load(path);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

} // namespace ffti
