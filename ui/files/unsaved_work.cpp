#include "ui/files/unsaved_work.h"

#include "ui/files/linked_files.h"
#include "ui/session/session.h"
#include "ui/session/storable.h"

#include <algorithm>

namespace ffti {
namespace {

/// Drawing changes an array many times a second.
constexpr std::chrono::milliseconds pauseBetweenWrites(1000);
/// Each keeps its memory. One that is forgotten, and comes back by Undo, merely counts as unsaved.
constexpr std::size_t mostSavedArrays = 16;

QStringList namesOfDatasets(const std::vector<Dataset>& datasets) {
    QStringList names;
    for (const Dataset& dataset : datasets)
        names << QString::fromStdString(dataset.name);
    return names;
}

std::vector<Dataset> secondSignalsIn(const Experiment& experiment) {
    std::vector<Dataset> datasets;
    for (const SpectralStep& step : experiment.steps)
        if (const auto* combination = std::get_if<Combination>(&step))
            if (const auto* data = std::get_if<Dataset>(&combination->second))
                datasets.push_back(*data);
    return datasets;
}

} // namespace

UnsavedWork::UnsavedWork(Session& session, const LinkedFiles& links) : session_(session), links_(links) {
    markSaved(session.experiment());
    afterChange_.setSingleShot(true);
    betweenWrites_.setSingleShot(true);
    betweenWrites_.setInterval(pauseBetweenWrites);
    connect(&session, &Session::arrayRead, this, &UnsavedWork::noteSaved);
    connect(&session, &Session::experimentChanged, &afterChange_, qOverload<>(&QTimer::start));
    connect(&afterChange_, &QTimer::timeout, this, &UnsavedWork::follow);
    connect(&betweenWrites_, &QTimer::timeout, this, [this] {
        if (writer_.isBusy())
            betweenWrites_.start();
        else
            writeChanged();
    });
    connect(&session, &Session::aboutToImport, this, [this] {
        follow();
        setAllAside();
    });
    connect(&session, &Session::experimentReplaced, this, [this] {
        setAllAside();
        markSaved(session_.experiment());
    });
}

UnsavedWork::~UnsavedWork() {
    writeChanged();
}

std::vector<Dataset> UnsavedWork::unsavedIn(Experiment experiment) const {
    std::vector<Dataset> unsaved = secondSignalsIn(experiment);
    for (const Dataset* dataset : datasetsIn(experiment))
        unsaved.push_back(*dataset);
    std::erase_if(unsaved, [this](const Dataset& dataset) {
        return links_.isOnDisk(dataset) || std::ranges::count(savedArrays_, dataset.values) > 0;
    });
    return unsaved;
}

void UnsavedWork::noteSaved(const Array& array) {
    std::erase(savedArrays_, array);
    savedArrays_.push_back(array);
    if (savedArrays_.size() > mostSavedArrays)
        savedArrays_.pop_front();
}

QStringList UnsavedWork::namesShown() const {
    return namesOfDatasets(unsavedIn(session_.experiment()));
}

QStringList UnsavedWork::namesSetAside() {
    follow();
    QStringList names;
    for (const Work& work : works_)
        if (!work.isShown)
            names << namesOfDatasets(work.datasets);
    names.removeDuplicates();
    return names;
}

void UnsavedWork::follow() {
    afterChange_.stop();
    const std::vector<Dataset> unsaved = unsavedIn(session_.experiment());
    // Undo may have brought back one that was set aside. Otherwise the one on screen has moved on.
    const auto hasSameData = [&](const Work& work) {
        return std::ranges::equal(work.datasets, unsaved, {}, &Dataset::values, &Dataset::values);
    };
    auto work = std::ranges::find_if(works_, hasSameData);
    if (work == works_.end())
        work = std::ranges::find(works_, true, &Work::isShown);
    setAllAside();
    if (unsaved.empty())
        return;
    if (work == works_.end())
        work = works_.insert(works_.end(), {.file = std::make_shared<RecoveryFile>(RecoveryFile::Holds::Experiment)});
    work->isShown = true;
    if (work->saved.experiment == session_.experiment())
        return;
    work->saved = {session_.experiment(), toJson(session_.view())};
    work->datasets = unsaved;
    work->isWritten = false;
    const auto isStillShown = [&](const Dataset& dataset) {
        return std::ranges::count(unsaved, dataset.values, &Dataset::values) > 0;
    };
    const auto isNeedless = [&](const Work& other) {
        return !other.isShown && std::ranges::all_of(other.datasets, isStillShown);
    };
    // The new file is written before an older one with part of its data goes.
    if (!betweenWrites_.isActive() || std::ranges::any_of(works_, isNeedless))
        writeChanged();
    discardIf(isNeedless);
}

void UnsavedWork::setAllAside() {
    for (Work& work : works_)
        work.isShown = false;
}

void UnsavedWork::writeChanged() {
    const auto report = [this](const QString& problem) {
        if (!std::exchange(hasReportedFailure_, true))
            session_.notify("Your unsaved data can't be kept against a crash: " + problem + '.');
    };
    for (Work& work : works_) {
        if (std::exchange(work.isWritten, true))
            continue;
        writer_.run(
            [file = work.file, saved = work.saved, names = namesOfDatasets(work.datasets)](const Background::Job&) {
                file->write("an experiment with " + names.join(", "), [&](const QString& path) {
                    saveExperiment(path.toStdString(), {withBuiltInEngines(saved.experiment), saved.view});
                });
                return [] {};
            },
            report);
        betweenWrites_.start();
    }
}

void UnsavedWork::discardIf(const std::function<bool(const Work&)>& condition) {
    std::erase_if(works_, [&](const Work& work) {
        if (!condition(work))
            return false;
        writer_.run(
            [file = work.file](const Background::Job&) {
                file->remove();
                return [] {};
            },
            [](const QString&) {});
        return true;
    });
}

void UnsavedWork::markSaved(const Experiment& experiment) {
    for (const Dataset& dataset : unsavedIn(experiment))
        noteSaved(dataset.values);
    const auto isSaved = [&](const Dataset& dataset) { return std::ranges::count(savedArrays_, dataset.values) > 0; };
    discardIf([&](const Work& work) { return std::ranges::all_of(work.datasets, isSaved); });
}

void UnsavedWork::discardShown() {
    follow();
    markSaved(session_.experiment());
}

void UnsavedWork::discardSetAside() {
    discardIf([](const Work& work) { return !work.isShown; });
}

void UnsavedWork::showSetAside() {
    const auto work = std::find_if(works_.rbegin(), works_.rend(), [](const Work& each) { return !each.isShown; });
    if (work != works_.rend())
        session_.restore("Show unsaved work", work->saved.experiment, viewStateFromJson(work->saved.view));
}

void UnsavedWork::adopt(const std::shared_ptr<RecoveryFile>& file, const SavedExperiment& saved) {
    works_.push_back({.saved = saved, .datasets = unsavedIn(saved.experiment), .file = file, .isWritten = true});
    showSetAside();
}

} // namespace ffti
