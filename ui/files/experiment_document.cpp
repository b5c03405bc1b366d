#include "ui/files/experiment_document.h"

#include "core/experiment/experiment_file.h"
#include "ui/files/linked_files.h"
#include "ui/session/background.h"
#include "ui/session/session.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QUndoStack>

namespace ffti {
namespace {

std::vector<Array> arraysIn(Experiment experiment) {
    std::vector<Array> arrays;
    for (const Dataset* dataset : datasetsIn(experiment))
        arrays.push_back(dataset->values);
    return arrays;
}

bool isOutside(const EngineSpec& spec) {
    return !isBuiltIn(spec);
}

struct Recorded {
    Experiment experiment;
    /// What had to be left out.
    QString remark;
};

/// With the result of a slow engine, even if that was still being computed.
Recorded recorded(Experiment experiment, const ComparisonPtr& shown) {
    if (!experiment.a.runsOneThat(isSlow) && !experiment.b.runsOneThat(isSlow) && !experiment.recording)
        return {experiment};
    try {
        return {withRecording(shown && shown->experiment == experiment ? *shown : *evaluate(experiment, {}, shown))};
    } catch (const Error&) {
        // The user's data is worth saving even when it can't be transformed.
        QString remark;
        for (Side* side : {&experiment.a, &experiment.b}) {
            if (!side->runsOneThat(isOutside))
                continue;
            remark += QString(" %1 gave no result, so the file has the reference in its place.")
                          .arg(QString::fromStdString(titleOf(*side->engine())));
            *side = {engines::reference};
        }
        return {experiment, remark};
    }
}

} // namespace

ExperimentDocument::ExperimentDocument(Session& session, QWidget& window, Background& background,
                                       const LinkedFiles& links, RecentFiles& recent)
    : session_(session), window_(window), background_(background), links_(links), recent_(recent),
      keptArrays_(arraysIn(session.experiment())) {
    connect(&session, &Session::experimentChanged, this, &ExperimentDocument::updateTitle);
    connect(&session, &Session::experimentReplaced, this, [this] {
        path_.clear();
        keptArrays_ = arraysIn(session_.experiment());
        replacement_ = session_.history().command(session_.history().index() - 1);
        isReplacementUndone_ = false;
        updateTitle();
    });
    // On the other side of a replacement lies another experiment, which Save must not write over this file.
    connect(&session.history(), &QUndoStack::indexChanged, this, [this](int index) {
        const bool undone = replacement_ != nullptr && session_.history().command(index) == replacement_;
        if (std::exchange(isReplacementUndone_, undone) != undone) {
            path_.clear();
            updateTitle();
        }
    });
}

void ExperimentDocument::open(const QString& path) {
    background_.run(
        [this, path](const Background::Job&) {
            const SavedExperiment saved = loadExperiment(path.toStdString());
            return [this, path, experiment = saved.experiment, view = viewStateFromJson(saved.view)] {
                session_.replace("Open an experiment", experiment, view);
                path_ = QFileInfo(path).absoluteFilePath();
                recent_.add(path);
                updateTitle();
            };
        },
        [this](const QString& problem) { warn(window_, "The experiment wasn't opened.", problem); });
}

void ExperimentDocument::save(const std::function<void()>& then) {
    if (path_.isEmpty())
        saveAs(then);
    else
        write(path_, then);
}

void ExperimentDocument::saveAs(const std::function<void()>& then) {
    askFileToSave(window_, "Save the experiment", path_.isEmpty() ? "experiment" : path_, {"Experiments (*.fftexp)"},
                  [this, then](const QString& path) { write(path, then); });
}

void ExperimentDocument::write(const QString& path, const std::function<void()>& then) {
    background_.run(
        [this, path, then, experiment = session_.experiment(), shown = session_.comparison(),
         view = toJson(session_.view())](const Background::Job&) {
            const Recorded saved = recorded(experiment, shown);
            saveExperiment(path.toStdString(), {saved.experiment, view});
            return [this, path, then, remark = saved.remark, arrays = arraysIn(experiment)] {
                path_ = path;
                keptArrays_ = arrays;
                recent_.add(path);
                updateTitle();
                session_.notify(QString("Saved %1.").arg(path) + remark);
                if (then)
                    then();
            };
        },
        [this](const QString& problem) { warn(window_, "The experiment wasn't saved.", problem); });
}

QStringList ExperimentDocument::unsavedNames() const {
    Experiment experiment = session_.experiment();
    QStringList names;
    for (const Dataset* dataset : datasetsIn(experiment))
        if (!links_.isOnDisk(*dataset) && std::ranges::count(keptArrays_, dataset->values) == 0)
            names << QString::fromStdString(dataset->name);
    return names;
}

void ExperimentDocument::updateTitle() {
    const bool isModified = !unsavedNames().isEmpty();
    const QString name = !path_.isEmpty() ? QFileInfo(path_).fileName() : isModified ? "Unsaved" : "";
    window_.setWindowTitle(name.isEmpty() ? "FFT Inspector[*]" : name + "[*] – FFT Inspector");
    window_.setWindowModified(isModified);
}

bool ExperimentDocument::mayClose() {
    const QStringList names = unsavedNames();
    if (names.isEmpty() || std::exchange(isDiscarding_, false))
        return true;
    QMessageBox& box = warn(window_, "Save this experiment before closing?",
                            "It holds data that is in no file: " + names.join(", ") + '.');
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    connect(
        &box, &QDialog::finished, this,
        [this](int answer) {
            isDiscarding_ = answer == QMessageBox::Discard;
            if (isDiscarding_)
                window_.close();
            else if (answer == QMessageBox::Save)
                save([this] { window_.close(); });
        },
        Qt::QueuedConnection);
    return false;
}

} // namespace ffti
