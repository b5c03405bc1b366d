#include "ui/panels/sides_panel.h"

#include "core/experiment/edits.h"
#include "core/support/text.h"
#include "ui/panels/connect_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/code_dialog.h"
#include "ui/widgets/file_dialogs.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStandardItemModel>

namespace ffti {
namespace {

void setEngine(Experiment& experiment, SideId id, const EngineSpec& spec) {
    experiment.side(id).source = spec;
    if (!isUsersCode(spec))
        return;
    experiment.side(id).planted.clear();
    experiment.criteria.format = spec.options.format;
}

} // namespace

SidesPanel::SidesPanel(Session& session)
    : Section("Sides"), session_(session),
      mistake_(new Choice("plant", "Make a known mistake on side B, to see its fingerprint")),
      cufftNote_(plainLabel("cufftNote")) {
    setObjectName("sides");
    for (const SideId id : {SideId::A, SideId::B}) {
        const QString name = QString::fromStdString(nameOf(id));
        auto* choice = sides_.at(static_cast<std::size_t>(id)) = new Choice(
            "side" + name, "An engine. The reference is FFTW in the next higher precision. For your own result, open a "
                           "file or paste numbers.");
        choice->onChosen([this, id, name](int index) {
            if (index < std::ssize(session_.engineList()))
                session_.edit("Change side " + name,
                              [&](Experiment& experiment) { setEngine(experiment, id, session_.engineList()[index]); });
        });
        form().addRow(name, choice);
    }
    addOutsideRows();
    mistake_->onChosen([this](int index) {
        if (index <= std::ssize(plantable_))
            session_.edit("Plant a mistake", [&](Experiment& experiment) {
                experiment.b.planted = index == 0 ? Chain() : Chain{plantable_[index - 1].mistake};
            });
    });
    form().addRow(mistake_);
    cufftNote_->setForegroundRole(QPalette::PlaceholderText);
    form().addRow(cufftNote_);
    addCriteriaRows();
    addLibraryRow();
    connect(&session, &Session::experimentChanged, this, [this] {
        if (!session_.isDragging())
            showExperiment();
    });
    connect(&session, &Session::dragEnded, this, &SidesPanel::showExperiment, Qt::QueuedConnection);
    connect(&session, &Session::enginesChanged, this, &SidesPanel::showExperiment);
    showExperiment();
}

void SidesPanel::addOutsideRows() {
    auto* buttons = new QHBoxLayout;
    const auto addButton = [buttons](const QString& name, const QString& text, const QString& tip) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        buttons->addWidget(button);
        return button;
    };
    myCode_ =
        addButton("myCode", "My code…",
                  "Run your own function, program or Python callable as side B. It runs again when it is rebuilt.");
    connect(myCode_, &QPushButton::clicked, this, [this] {
        askForCode(*window(), session_.experiment().transform,
                   [this](const EngineSpec& spec, const Transform& computed) { useCode(spec, computed); });
    });
    connect(addButton("connect", "Connect…", "Use the engines of another machine, through your own ssh"),
            &QPushButton::clicked, this, [this] { askToConnect(session_, *window()); });
    form().addRow(buttons);

    printed_ = new QPlainTextEdit;
    printed_->setObjectName("printed");
    printed_->setToolTip("What your code printed in its latest run");
    printed_->setReadOnly(true);
    printed_->setFixedHeight(5 * fontMetrics().height());
    form().addRow(printed_);
    connect(&session_, &Session::stateChanged, this, &SidesPanel::showPrinted);
    showPrinted();
}

void SidesPanel::useCode(const EngineSpec& spec, const Transform& computed) {
    session_.addEngine(spec);
    const Experiment before = session_.experiment();
    session_.edit("Run my code", [&](Experiment& experiment) {
        setEngine(experiment, SideId::B, spec);
        setKind(experiment, computed.kind, computed.direction);
        experiment.transform.precision = computed.precision;
    });
    if (session_.experiment() == before)
        session_.rerun();
}

void SidesPanel::showPrinted() {
    if (session_.state() == Session::State::Computing && printed_->isVisibleTo(this))
        return;
    std::string text;
    for (const Side* side : {&session_.experiment().a, &session_.experiment().b})
        if (side->runsOneThat(isUsersCode))
            text += engine(*side->engine()).printed();
    printed_->setPlainText(QString::fromStdString(text).trimmed());
    printed_->moveCursor(QTextCursor::End);
    form().setRowVisible(printed_, !text.empty());
}

void SidesPanel::addCriteriaRows() {
    const auto setTolerance = [this](const std::string& typed) {
        std::optional<double> tolerance;
        if (!typed.empty())
            tolerance = parseNumber(typed, "the tolerance");
        if (tolerance && !isValidTolerance(*tolerance))
            throw Error("the tolerance must be above 0 and at most {}; clear it to allow only rounding",
                        largestAgreement);
        session_.edit("Change the tolerance",
                      [&](Experiment& experiment) { experiment.criteria.tolerance = tolerance; });
    };
    tolerance_ =
        new LiveEdit(session_, "tolerance", "The sides agree up to this relative error, such as 1e-4", setTolerance);
    tolerance_->setPlaceholderText("rounding");
    strict_ = new QCheckBox("Strict: no partial results");
    strict_->setObjectName("strict");
    strict_->setToolTip(
        "Your result must have every value, both parts, and the result's shape or a flat list of its size");
    connect(strict_, &QCheckBox::clicked, this, [this](bool on) {
        session_.edit("Change the strictness", [on](Experiment& experiment) { experiment.criteria.strict = on; });
    });
    format_ = new Choice("numberFormat", "The numbers that your own result was computed in",
                         {"The transform's precision", "Half", "bfloat16", "Q15", "Q31"});
    format_->onChosen([this](int index) {
        const auto format = index == 0 ? std::nullopt : std::optional(namesOf(NumberFormat{}).at(index - 1).value);
        session_.edit("Change the number format",
                      [format](Experiment& experiment) { experiment.criteria.format = format; });
    });
    more().addRow("Yours is in", format_);
    more().addRow("Tolerance", tolerance_);
    more().addRow(strict_);
}

void SidesPanel::addLibraryRow() {
    auto* button = new QPushButton("Another cuFFT…");
    button->setObjectName("cufftLibrary");
    button->setToolTip("Run side B with a libcufft.so of your choice, to compare two versions");
    const auto use = [this](const QString& path) {
        const EngineSpec spec{engines::cufft.id, path.toStdString()};
        session_.addEngine(spec);
        session_.edit("Change side B", [&](Experiment& experiment) { setEngine(experiment, SideId::B, spec); });
    };
    connect(button, &QPushButton::clicked, this, [this, use] {
        askFileToOpen(*window(), "Choose a cuFFT library", {"cuFFT (libcufft.so*)", "All files (*)"}, use);
    });
    more().addRow(button);
}

void SidesPanel::showCriteria() {
    const Criteria& criteria = session_.experiment().criteria;
    tolerance_->setValue(criteria.tolerance ? fmt::format("{}", *criteria.tolerance) : "");
    format_->setCurrentIndex(criteria.format ? 1 + static_cast<int>(*criteria.format) : 0);
    strict_->setChecked(criteria.strict);
    // They change the verdict, and must not do so unseen.
    if (criteria != Criteria())
        showMore();
}

void SidesPanel::showSide(SideId id) {
    const Experiment& experiment = session_.experiment();
    const Side& side = experiment.side(id);
    Choice& choice = *sides_.at(static_cast<std::size_t>(id));
    auto& items = *static_cast<QStandardItemModel*>(choice.model());
    choice.clear();
    for (const EngineSpec& spec : session_.engineList()) {
        const bool off = session_.isOff(spec);
        const bool recorded = hasRecording(experiment, spec);
        std::string title = titleOf(spec);
        if (off)
            title += recorded ? " (recorded)" : " (off)";
        choice.addItem(QString::fromStdString(title));
        QStandardItem& entry = *items.item(choice.count() - 1);
        entry.setEnabled(experiment.signal && (!off || recorded));
        if (const auto status = session_.statusOf(spec))
            entry.setToolTip(plainTip(QString::fromStdString(status->detail)));
    }
    const auto& listed = session_.engineList();
    const auto chosen = std::ranges::find_if(listed, [&](const EngineSpec& spec) { return side.runs(spec); });
    if (const auto* own = std::get_if<OwnResult>(&side.source))
        choice.addItem("Yours: " + QString::fromStdString(own->data.name));
    else if (chosen == listed.end())
        choice.addItem(QString::fromStdString(titleOf(*side.engine())));
    choice.setCurrentIndex(static_cast<int>(chosen - listed.begin()));
}

void SidesPanel::listMistakes() {
    const Transform& transform = session_.experiment().transform;
    if (std::exchange(listedFor_, transform) == transform)
        return;
    plantable_.clear();
    lister_.run(
        [this, transform](const Background::Job&) {
            return [this, plantable = plantableMistakes(transform)] {
                plantable_ = plantable;
                showMistakes();
            };
        },
        // Such a transform can't be computed either, and the verdict says why.
        [](const QString&) {});
}

void SidesPanel::showMistakes() {
    const Experiment& experiment = session_.experiment();
    mistake_->clear();
    mistake_->addItem(experiment.b.planted.empty() ? "Plant a mistake…" : "No mistake");
    for (const PlantableMistake& entry : plantable_) {
        mistake_->addItem(QString::fromStdString(entry.mistake.cause + ": " + entry.title));
        if (experiment.b.planted == Chain{entry.mistake})
            mistake_->setCurrentIndex(mistake_->count() - 1);
    }
    if (!experiment.b.planted.empty() && mistake_->currentIndex() == 0) {
        QStringList causes;
        for (const Mistake& mistake : experiment.b.planted)
            causes.append(QString::fromStdString(mistake.cause));
        mistake_->addItem(causes.join(" + "));
        mistake_->setCurrentIndex(mistake_->count() - 1);
    }
    mistake_->setEnabled(!experiment.b.isUsers());
}

void SidesPanel::showExperiment() {
    showSide(SideId::A);
    showSide(SideId::B);
    myCode_->setEnabled(session_.experiment().signal.has_value());
    showCriteria();
    listMistakes();
    showMistakes();
    QStringList notes;
    for (const EngineSpec& spec : builtInEngines()) {
        if (!needsHardware(spec))
            continue;
        const auto status = session_.statusOf(spec);
        if (!status)
            notes << "Looking for a GPU…";
        else if (status->available)
            notes << QString::fromStdString(status->detail);
        else
            notes << QString::fromStdString(titleOf(spec) + " is off: " + status->detail);
    }
    cufftNote_->setText(notes.join('\n'));
}

} // namespace ffti
