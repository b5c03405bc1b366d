#include "ui/files/experiment_document.h"

#include "core/experiment/experiment_file.h"
#include "ui/files/linked_files.h"
#include "ui/session/background.h"
#include "ui/session/session.h"
#include "ui/session/storable.h"
#include "ui/widgets/closing.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>

namespace ffti {
namespace {

bool keepsDataOf(Experiment before, Experiment after) {
    const bool wasGenerated = before.signal && std::holds_alternative<SignalSpec>(before.signal->source);
    const bool isGenerated = after.signal && std::holds_alternative<SignalSpec>(after.signal->source);
    if (wasGenerated && !isGenerated)
        return false;
    const std::vector<Dataset*> present = datasetsIn(after);
    return std::ranges::all_of(datasetsIn(before), [&](const Dataset* earlier) {
        return std::ranges::count(present, earlier->values, &Dataset::values) > 0;
    });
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
    // Arrays that take the place of the file's own make another experiment.
    connect(&session, &Session::imported, this, [this](const Experiment& before) {
        if (keepsDataOf(before, session_.experiment()))
            return;
        path_.clear();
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
            const Storable saved = withSlowResults(experiment, shown);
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

bool ExperimentDocument::mayClose(Closing& closing) {
    const QStringList shown = unsaved_.namesShown();
    if (!shown.isEmpty() && !closing.isAnswered(Closing::Question::ShownData)) {
        askAboutShown(shown, closing);
        return false;
    }
    const QStringList setAside = unsaved_.namesSetAside();
    if (setAside.isEmpty() || closing.isAnswered(Closing::Question::SetAsideData))
        return true;
    askAboutSetAside(setAside, closing);
    return false;
}

void ExperimentDocument::askAboutShown(const QStringList& names, Closing& closing) {
    QMessageBox& box = warn(window_, "Save this experiment before closing?",
                            "It holds data that is in no file: " + names.join(", ") + '.');
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    onAnswer(box, QMessageBox::Save, *this, [this, &closing] { save([&closing] { closing.resume(); }); });
    onAnswer(box, QMessageBox::Discard, *this,
             [this, &closing] { closing.answer(Closing::Question::ShownData, [this] { unsaved_.discardShown(); }); });
}

void ExperimentDocument::askAboutSetAside(const QStringList& names, Closing& closing) {
    QMessageBox& box = warn(window_, "Keep your earlier data for the next start?",
                            "It is no longer on screen, and is in no file: " + names.join(", ") + '.');
    box.setStandardButtons(QMessageBox::Yes | QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
    box.button(QMessageBox::Yes)->setText("&Keep");
    box.button(QMessageBox::Open)->setText("&Show it");
    box.setDefaultButton(QMessageBox::Yes);
    onAnswer(box, QMessageBox::Yes, *this, [&closing] { closing.answer(Closing::Question::SetAsideData, [] {}); });
    onAnswer(box, QMessageBox::Open, *this, [this] {
        path_.clear();
        unsaved_.showSetAside();
    });
    onAnswer(box, QMessageBox::Discard, *this, [this, &closing] {
        closing.answer(Closing::Question::SetAsideData, [this] { unsaved_.discardSetAside(); });
    });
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
    onAnswer(box, QMessageBox::Open, *this, [this, file] {
        using Holds = RecoveryFile::Holds;
        if (file->holds() == Holds::Lesson)
            recoverLesson_(file);
        else
            recover(file);
        // One run can leave one of each, and the window has room for both.
        offerRecovery(file->holds() == Holds::Lesson ? Holds::Experiment : Holds::Lesson);
    });
    onAnswer(box, QMessageBox::Discard, *this, [this, file] {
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
                if (RecoveryFile::newestAbandoned(RecoveryFile::Holds::Experiment))
                    session_.notify("Earlier work was kept too. File > Recover unsaved work offers it.");
            };
        },
        [this](const QString& problem) { warn(window_, "The work wasn't recovered.", problem); });
}

} // namespace ffti
