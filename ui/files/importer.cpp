#include "ui/files/importer.h"

#include "ui/files/import_dialog.h"
#include "ui/files/import_forms.h"
#include "ui/files/import_roles.h"
#include "ui/session/navigation.h"
#include "ui/session/session.h"
#include "ui/session/verdict_words.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recent_files.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QTime>

#include <utility>

namespace ffti {
namespace {

/// Reloads in a row are one step of the history, which would otherwise keep every version of a watched file.
constexpr int reloadGesture = std::numeric_limits<int>::max();

std::vector<ImportItem> readItems(const std::vector<Origin>& origins, const ReadOptions& options,
                                  const std::stop_token& stop) {
    std::vector<ImportItem> items;
    for (const Origin& origin : origins)
        for (const FoundArray& found : origin.read(options, stop))
            items.push_back({found, ArraySource{origin, found.key, options}});
    throwIfStopped(stop);
    return items;
}

bool isComplete(const ImportPlan& plan) {
    try {
        plan.experiment();
    } catch (const Error&) {
        return false;
    }
    return true;
}

bool isInDoubt(const ImportPlan& plan) {
    if (!isComplete(plan))
        return true;
    return std::ranges::any_of(plan.items, [](const ImportItem& item) {
        return item.source && (!item.found.notes.empty() || item.role == Role::Unused);
    });
}

/// The new input, if it is a picture or a recording and no result comes with it.
const FoundArray* lonePictureOrRecording(const ImportPlan& plan) {
    const ImportItem* input = plan.holderOf(Role::Input);
    if (input == nullptr || !input->isNewPictureOrRecording() || std::ranges::any_of(plan.items, &ImportItem::isSide))
        return nullptr;
    return &input->found;
}

/// Whether there is nothing for the dialog to ask, and nothing of the user's to lose.
bool needsNoReview(const ImportPlan& plan) {
    const auto isNew = [](const ImportItem& item) { return item.source.has_value(); };
    return lonePictureOrRecording(plan) != nullptr && std::ranges::count_if(plan.items, isNew) == 1 &&
           !comparesOwnResult(plan.current) && plan.unusedNames().empty() && isComplete(plan);
}

QString notesOf(const FoundArray& found) {
    QStringList notes;
    for (const ReadNote& note : found.notes)
        notes << QString::fromStdString(note.text);
    return notes.join(' ');
}

} // namespace

Importer::Importer(Session& session, QWidget& window, Background& background, RecentFiles& recent)
    : session_(session), window_(window), background_(background), recent_(recent),
      watcher_([this](const QStringList& paths) { reload(paths); }),
      settler_(Background::Policy::NewestOnly, &session) {
    connect(&session, &Session::experimentChanged, this, &Importer::updateWatch);
    // Its arrays may have the names of files that they owe nothing to.
    connect(&session, &Session::experimentReplaced, this, [this] {
        links_.clear();
        guessed_.reset();
        updateWatch();
    });
    slowRead_.setSingleShot(true);
    slowRead_.setInterval(300);
    slowRead_.callOnTimeout(
        [this] { session_.notify(QString("Reading %1… File > Stop reading gives up.").arg(beingRead_)); });
    stopAction_.setEnabled(false);
    connect(&stopAction_, &QAction::triggered, this, [this] { std::exchange(stop_, {}).request_stop(); });
}

Importer::~Importer() {
    stop_.request_stop();
}

void Importer::beginReading(const QString& what) {
    beingRead_ = what;
    slowRead_.start();
    stopAction_.setEnabled(true);
}

void Importer::endReading() {
    if (!slowRead_.isActive())
        session_.notify({});
    slowRead_.stop();
    stopAction_.setEnabled(false);
}

void Importer::import(const std::vector<Origin>& origins, Review review, const ReadOptions& options) {
    for (const Origin& origin : origins)
        if (origin.isFile())
            links_.stamp(origin.path);
    beginReading(QString::fromStdString(origins.front().name));
    const std::stop_token stop = stop_.get_token();
    background_.run(
        [this, origins, review, options, stop](const Background::Job&) -> Background::Finish {
            try {
                return [this, review, items = readItems(origins, options, stop)] { suggestRoles(items, review); };
            } catch (const ReadError& error) {
                if (error.remedy().setting != ReadSetting::HexType)
                    throw;
                return [this, origins, problem = QString(error.what())] { askHexType(origins, problem); };
            }
        },
        [this, origins, stop, isHex = !options.hexType.empty()](const QString& problem) {
            endReading();
            if (stop.stop_requested())
                session_.notify("Reading was stopped.");
            else if (isHex)
                askHexType(origins, problem);
            else
                reportFailure(origins, problem);
        });
}

void Importer::askHexType(const std::vector<Origin>& origins, const QString& problem) {
    endReading();
    auto* question = new QInputDialog(&window_);
    question->setObjectName("hexQuestion");
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setWindowTitle("Import");
    question->setLabelText(QString("<p>%1.</p><p>What do the words hold?</p>").arg(problem.toHtmlEscaped()));
    question->setComboBoxItems(hexTypes());
    question->setTextValue("int16");
    connect(question, &QInputDialog::textValueSelected, this,
            [this, origins](const QString& type) { import(origins, Review::Always, {.hexType = type.toStdString()}); });
    question->open();
}

void Importer::suggestRoles(const std::vector<ImportItem>& items, Review review) {
    const auto proceed = [this, items, review](const ImportPlan& plan) {
        // Roles that were suggested for an experiment that has changed since may no longer suit.
        if (plan.current != session_.experiment())
            return suggestRoles(items, review);
        endReading();
        if (needsNoReview(plan)) {
            apply(plan);
            session_.notify(notesOf(*lonePictureOrRecording(plan)));
        } else if (review == Review::Always || isInDoubt(plan)) {
            showDialog(plan);
        } else {
            apply(plan);
        }
    };
    background_.run(
        [items, proceed, current = session_.experiment(), links = links_](const Background::Job&) {
            ImportPlan plan = ImportPlan::of(current, items);
            suggestAll(plan);
            links.nameApart(plan);
            return [proceed, plan] { proceed(plan); };
        },
        [this](const QString& problem) {
            endReading();
            session_.notify("Nothing was imported: " + problem + '.');
        });
}

void Importer::reportFailure(const std::vector<Origin>& origins, const QString& problem) {
    const Origin& first = origins.front();
    if (!first.isFile())
        return session_.notify("Nothing was imported. " + problem + '.');
    QMessageBox& box = warn(window_, "Nothing was opened.", problem + '.');
    box.setStandardButtons(QMessageBox::Close);
    box.setDefaultButton(QMessageBox::Close);
    const QFileInfo file(first.path);
    if (origins.size() > 1 || !file.isFile() || !file.isReadable() || file.size() == 0)
        return;
    QPushButton* raw = box.addButton("Read as &raw…", QMessageBox::ActionRole);
    raw->setObjectName("readRaw");
    connect(raw, &QPushButton::clicked, this, [this, origins, size = file.size()] {
        import(origins, Review::Always, {.rawType = size % 4 == 0 ? "float32" : "uint8"});
    });
}

void Importer::editRoles() {
    showDialog(ImportPlan::of(session_.experiment(), {}));
}

void Importer::showDialog(const ImportPlan& plan) {
    auto* dialog = new ImportDialog(plan, background_, &window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { apply(dialog->plan()); });
    dialog->open();
}

void Importer::apply(ImportPlan plan) {
    // While the dialog is open, a watched file can be reloaded, and side B can move to cuFFT.
    plan.follow(session_.experiment());
    if (!isComplete(plan))
        return showDialog(plan);
    if (plan.hasNewArrays())
        emit session_.aboutToImport();
    links_.link(plan);
    for (const ImportItem& item : plan.items)
        if (item.source && item.source->origin.isFile() && item.role != Role::Unused)
            recent_.add(item.source->origin.path);
    open_ = choicesLeftOpenBy(plan);
    guessed_ = open_.kind ? std::optional(plan.transform) : std::nullopt;
    remarkOnUnused(plan);
    const Experiment before = session_.experiment();
    const int gesture = session_.newGesture();
    session_.edit(
        plan.hasNewArrays() ? "Import" : "Change roles",
        [&](Experiment& experiment) { experiment = plan.experiment(); }, gesture);
    if (plan.hasNewArrays())
        emit session_.imported(before);
    if (const FoundArray* lone = lonePictureOrRecording(plan))
        explore(session_, lone->sampleRate == 0);
    else if (std::ranges::any_of(plan.items, [](const ImportItem& item) { return item.source && item.isSide(); }))
        session_.changeView([](ViewState& view) {
            // The logarithmic axis that a recording brought would hide bin 0.
            if (std::exchange(view.view, ViewId::Compare) == ViewId::Explore)
                view.logX = false;
        });
    settle(gesture);
}

OpenChoices Importer::choicesLeftOpenBy(const ImportPlan& plan) const {
    const ImportItem* input = plan.holderOf(Role::Input);
    const bool isNewInput = input != nullptr && !input->isSignal && plan.current.signal &&
                            std::holds_alternative<SignalSpec>(plan.current.signal->source);
    const bool keepsUsersOwn = plan.transform == plan.current.transform && plan.transform != guessed_ && !isNewInput;
    if (plan.isTransformChosen || keepsUsersOwn || (input != nullptr && input->isGenerator()))
        return {};
    const auto hasOwnPairing = [](const ImportItem& item) {
        return item.source && item.source->options.pairing != ReadOptions().pairing;
    };
    return {.kind = true,
            .pairing = std::ranges::none_of(plan.items, hasOwnPairing),
            .axes = input == nullptr,
            .fullLayout = input != nullptr};
}

void Importer::remarkOnUnused(const ImportPlan& plan) {
    const std::string names = plan.unusedNames();
    const ImportItem* input = plan.holderOf(Role::Input);
    const std::string inputName = input != nullptr && !names.empty() ? input->found.dataset.name : "";
    const Warning warning{"unused", fmt::format("Not compared, for want of a role: {}. If your result is among them, "
                                                "import it again as side B.",
                                                names)};
    session_.remark(warning, [inputName](const Experiment& experiment) {
        const auto* data = experiment.signal ? std::get_if<Dataset>(&experiment.signal->source) : nullptr;
        return data != nullptr && !inputName.empty() && data->name == inputName && !comparesOwnResult(experiment);
    });
}

void Importer::settle(int gesture) {
    if (!guessed_ || !comparesOwnResult(session_.experiment()))
        return settler_.cancel();
    const auto adopt = [this, gesture](const Experiment& asked, Experiment settled, const std::vector<Warning>& notes) {
        // A side's engine may have changed meanwhile, and so may the transform, which is then no guess any more.
        if (session_.experiment() != asked) {
            if (session_.experiment().transform == asked.transform)
                settle(gesture);
            return;
        }
        if (settled == asked)
            return;
        guessed_ = settled.transform;
        std::vector<Dataset> asRead;
        for (const Dataset* dataset : datasetsIn(settled))
            asRead.push_back(*dataset);
        links_.remember(asRead, settled);
        for (const Warning& note : notes)
            session_.remark(note, [transform = settled.transform](const Experiment& experiment) {
                return experiment.transform == transform && comparesOwnResult(experiment);
            });
        session_.edit(
            "Take the transform that fits", [&](Experiment& experiment) { experiment = settled; }, gesture);
    };
    settler_.run(
        [adopt, asked = session_.experiment(), open = open_](const Background::Job& job) {
            const Settled settled = settleGuesses(asked, open, job.stop);
            return [=, experiment = settled.experiment, notes = settled.notes] { adopt(asked, experiment, notes); };
        },
        // The first guess stands, and its own evaluation says what is wrong.
        [](const QString&) {});
}

void Importer::setWatching(bool watching) {
    isWatching_ = watching;
    updateWatch();
}

void Importer::updateWatch() {
    watcher_.watch(isWatching_ ? links_.stampsOf(session_.experiment()) : QMap<QString, FileStamp>());
}

void Importer::reloadAll() {
    const QStringList paths = links_.stampsOf(session_.experiment()).keys();
    if (paths.isEmpty())
        session_.notify("There is nothing to reload: none of these arrays was opened from a file.");
    else
        reload(paths);
}

void Importer::reload(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths) {
        links_.stamp(path);
        names << QFileInfo(path).fileName();
    }
    updateWatch();
    auto sources = links_.sourcesOf(session_.experiment());
    std::erase_if(sources, [&](const auto& entry) { return !paths.contains(entry.second.origin.path); });
    const auto adopt = [this, sources, names](std::vector<Dataset> fresh) {
        endReading();
        // The user may have moved on to other data meanwhile.
        std::erase_if(fresh, [&, current = links_.sourcesOf(session_.experiment())](const Dataset& dataset) {
            return !current.contains(dataset.name) || current.at(dataset.name) != sources.at(dataset.name);
        });
        if (fresh.empty())
            return;
        links_.remember(fresh, session_.experiment());
        if (session_.experiment().transform != guessed_)
            guessed_.reset();
        session_.edit(
            "Reload", [&](Experiment& experiment) { experiment = withReplaced(experiment, fresh); }, reloadGesture);
        if (guessed_)
            guessed_ = session_.experiment().transform;
        settle(reloadGesture);
        session_.notify(QString("Reloaded %1 at %2.").arg(names.join(", "), QTime::currentTime().toString()));
    };
    beginReading(names.join(", "));
    background_.run(
        [sources, adopt, stop = stop_.get_token()](const Background::Job&) {
            std::vector<Dataset> fresh;
            for (const auto& [name, source] : sources)
                fresh.emplace_back(source.read(stop).dataset).name = name;
            return [adopt, fresh] { adopt(fresh); };
        },
        [this](const QString& problem) {
            endReading();
            session_.notify("Not reloaded, so these are the earlier values. " + problem + '.');
        });
}

} // namespace ffti
