#include "ui/files/experiment_document.h"

#include "core/experiment/experiment_file.h"
#include "ui/session/background.h"
#include "ui/session/session.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>

namespace ffti {
namespace {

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
    : session_(session), window_(window), background_(background), recent_(recent), unsaved_(session, links) {
    connect(&session, &Session::experimentChanged, this, &ExperimentDocument::updateTitle);
    connect(&session, &Session::experimentReplaced, this, [this] {
        path_.clear();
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
            return [this, path, then, remark = saved.remark, experiment] {
                path_ = path;
                unsaved_.markSaved(experiment);
                recent_.add(path);
                updateTitle();
                session_.notify(QString("Saved %1.").arg(path) + remark);
                if (then)
                    then();
            };
        },
        [this](const QString& problem) { warn(window_, "The experiment wasn't saved.", problem); });
}

void ExperimentDocument::updateTitle() {
    const bool isModified = !unsaved_.namesShown().isEmpty();
    const QString name = !path_.isEmpty() ? QFileInfo(path_).fileName() : isModified ? "Unsaved" : "";
    window_.setWindowTitle(name.isEmpty() ? "FFT Inspector[*]" : name + "[*] – FFT Inspector");
    window_.setWindowModified(isModified);
}

bool ExperimentDocument::mayClose() {
    if (const QStringList names = unsaved_.namesShown(); !names.isEmpty()) {
        askAboutShown(names);
        return false;
    }
    const QStringList setAside = unsaved_.namesSetAside();
    if (setAside.isEmpty() || std::exchange(keepsSetAside_, false))
        return true;
    askAboutSetAside(setAside);
    return false;
}

void ExperimentDocument::askAboutShown(const QStringList& names) {
    QMessageBox& box = warn(window_, "Save this experiment before closing?",
                            "It holds data that is in no file: " + names.join(", ") + '.');
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    onButton(box, QMessageBox::Save, [this] { save([this] { window_.close(); }); });
    onButton(box, QMessageBox::Discard, [this] {
        unsaved_.discardShown();
        window_.close();
    });
}

void ExperimentDocument::askAboutSetAside(const QStringList& names) {
    QMessageBox& box = warn(window_, "Keep your earlier data for the next start?",
                            "It is no longer on screen, and is in no file: " + names.join(", ") + '.');
    box.setStandardButtons(QMessageBox::Yes | QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
    box.button(QMessageBox::Yes)->setText("&Keep");
    box.button(QMessageBox::Open)->setText("&Show it");
    box.setDefaultButton(QMessageBox::Yes);
    onButton(box, QMessageBox::Yes, [this] {
        keepsSetAside_ = true;
        window_.close();
    });
    onButton(box, QMessageBox::Open, [this] {
        path_.clear();
        unsaved_.showSetAside();
    });
    onButton(box, QMessageBox::Discard, [this] {
        unsaved_.discardSetAside();
        window_.close();
    });
}

void ExperimentDocument::onButton(QMessageBox& box, int button, const std::function<void()>& action) {
    const auto onAnswer = [button, action](int answer) {
        if (answer == button)
            action();
    };
    // Once the box has gone, or it would keep the window from closing.
    connect(&box, &QDialog::finished, this, onAnswer, Qt::QueuedConnection);
}

bool ExperimentDocument::offerRecovery(std::optional<RecoveryFile::Holds> only) {
    const auto file = RecoveryFile::newestAbandoned(only);
    if (!file)
        return false;
    QMessageBox& box =
        warn(window_, "Recover your unsaved work?",
             QString("This was kept on %1: %2.\n\nFile > Recover unsaved work asks again.")
                 .arg(QLocale().toString(file->lastWritten(), QLocale::ShortFormat), file->description()));
    box.setStandardButtons(QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
    box.button(QMessageBox::Open)->setText("&Recover");
    box.button(QMessageBox::Cancel)->setText("&Later");
    box.setDefaultButton(QMessageBox::Open);
    onButton(box, QMessageBox::Open, [this, file] {
        using Holds = RecoveryFile::Holds;
        if (file->holds() == Holds::Lesson)
            recoverLesson_(file);
        else
            recover(file);
        // One run can leave one of each, and the window has room for both.
        offerRecovery(file->holds() == Holds::Lesson ? Holds::Experiment : Holds::Lesson);
    });
    onButton(box, QMessageBox::Discard, [this, file] {
        file->remove();
        offerRecovery();
    });
    return true;
}

void ExperimentDocument::recover(const std::shared_ptr<RecoveryFile>& file) {
    background_.run(
        [this, file](const Background::Job&) {
            return [this, file, saved = loadExperiment(file->path().toStdString())] {
                path_.clear();
                unsaved_.adopt(file, saved);
            };
        },
        [this](const QString& problem) { warn(window_, "The work wasn't recovered.", problem); });
}

} // namespace ffti
