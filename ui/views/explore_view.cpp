#include "ui/views/explore_view.h"

#include "core/experiment/edits.h"
#include "core/experiment/round_trip.h"
#include "core/io/read.h"
#include "core/support/text.h"
#include "core/teaching/first_steps.h"
#include "ui/views/explore_canvas.h"
#include "ui/views/view_controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QListView>
#include <QToolBar>

namespace ffti {
namespace {

using StepEntry = std::pair<QString, std::function<void()>>;

/// It shows its title, and acts on the entry that is chosen.
Choice* commandChoice(const QString& name, const QString& title, const QString& tip,
                      const std::vector<StepEntry>& entries) {
    auto* choice = new Choice(name, tip);
    // A hidden entry, since a placeholder would be greyed and look disabled.
    choice->addItem(title);
    qobject_cast<QListView*>(choice->view())->setRowHidden(0, true);
    for (const StepEntry& entry : entries)
        choice->addItem(entry.first);
    choice->setFixedWidth(choice->fontMetrics().horizontalAdvance(title) + 2 * choice->fontMetrics().height());
    choice->onChosen([choice, entries](int index) {
        choice->setCurrentIndex(0);
        if (index > 0)
            entries.at(index - 1).second();
    });
    return choice;
}

QAction* addBarAction(QToolBar& bar, const QString& name, const QString& text, const QString& tip) {
    QAction* action = bar.addAction(text);
    action->setToolTip(tip);
    bar.widgetForAction(action)->setObjectName(name);
    return action;
}

QAction* addViewSwitch(QToolBar& bar, Session& session, const QString& name, const QString& text, const QString& tip,
                       bool ViewState::*member) {
    QAction* action = addBarAction(bar, name, text, tip);
    action->setCheckable(true);
    action->setChecked(session.view().*member);
    QObject::connect(action, &QAction::triggered, &session,
                     [&session, member](bool on) { session.changeView([&](ViewState& view) { view.*member = on; }); });
    QObject::connect(&session, &Session::viewChanged, action,
                     [&session, action, member] { action->setChecked(session.view().*member); });
    return action;
}

} // namespace

ExploreView::ExploreView(Session& session) : session_(session), canvas_(new ExploreCanvas(session)) {
    QToolBar* bar = foldingBar();
    QHBoxLayout* row = addBarAndBody(*this, canvas_);
    row->setContentsMargins(4, 0, 6, 0);
    addStepChoices(*row);
    row->addWidget(bar, 1);
    addTools(*bar);
    bar->addSeparator();
    addPinButtons(*bar);
    bar->addSeparator();
    addSwitches(*bar);
    row->addWidget(sideChoice(session, "exploreSide"));
}

void ExploreView::addStepChoices(QHBoxLayout& bar) {
    const auto filter = [this](const char* title, FilterKind kind) {
        return StepEntry(title, [this, kind] { addFilter(kind); });
    };
    bar.addWidget(
        commandChoice("addFilter", "Filter", "Adds a filter, whose limits you can drag on the spectrum",
                      {filter("Low-pass (blur)", FilterKind::Lowpass),
                       filter("High-pass (edges)", FilterKind::Highpass), filter("Band-pass", FilterKind::Bandpass),
                       filter("Notch (remove a hum)", FilterKind::Notch), filter("Sharpen", FilterKind::Sharpen)}));
    bar.addWidget(commandChoice("addPhase", "Phase", "Keeps only the magnitudes or the phases, or takes other phases",
                                {{"Magnitude only", [this] { addStep(Keep::Magnitude); }},
                                 {"Phase only", [this] { addStep(Keep::Phase); }},
                                 {"Phase from a file…", [this] { addStepFromFile(Combination::Use::Phase); }},
                                 {"Phase from noise", [this] {
                                      addStep(Combination{Combination::Use::Phase, SignalSpec::parse("normal:seed=1")});
                                  }}}));
    const auto kernel = [this](const char* title, Generator generator) {
        return StepEntry(title, [=, this] { addStep(firstKernel(generator, session_.experiment().transform)); });
    };
    bar.addWidget(commandChoice("addConvolution", "Convolve", "Multiplies the spectrum by that of a second signal",
                                {kernel("With a box", Generator::Box),
                                 kernel("With a Gaussian", Generator::Gaussian),
                                 kernel("With a disc", Generator::Disc),
                                 {"With a file…", [this] { addStepFromFile(Combination::Use::Convolution); }}}));
}

void ExploreView::addTools(QToolBar& bar) {
    using Tool = ExploreCanvas::Tool;
    auto* tools = new QActionGroup(this);
    tools->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    const auto addTool = [&](const char* name, const char* text, const char* tip, Tool tool) {
        QAction* action = tools->addAction(addBarAction(bar, name, text, tip));
        action->setCheckable(true);
        action->setData(static_cast<int>(tool));
    };
    addTool("segmentTool", "Segment", "Drag on the signal to transform only that part", Tool::Segment);
    addTool("eraseTool", "Erase", "Drag on the spectrum to set its bins to zero", Tool::Erase);
    addTool("restoreTool", "Restore", "Drag on the spectrum to take back bins that were erased or filtered",
            Tool::Restore);

    auto* width = new LiveEdit(session_, "brushWidth", "The brush's width in bins; empty to suit the zoom",
                               [this](const std::string& typed) {
                                   if (typed.empty())
                                       return canvas_->setBrushWidth(std::nullopt);
                                   const double bins = parseNumber(typed, "the brush's width");
                                   if (!(bins >= 1 && bins <= maxElements))
                                       throw Error("the brush's width is a number of bins from 1 up");
                                   canvas_->setBrushWidth(bins);
                               });
    width->setPlaceholderText("width");
    width->setFixedWidth(3 * fontMetrics().height());
    const std::array brushControls{
        bar.addWidget(width),
        addViewSwitch(bar, session_, "brushTie", "Partners",
                      "The brush takes each bin's conjugate partner too. Without that, it can break the symmetry on "
                      "the Hermitian edges.",
                      &ViewState::tied)};
    const auto takeTool = [=, this] {
        const QAction* chosen = tools->checkedAction();
        const Tool tool = chosen != nullptr ? static_cast<Tool>(chosen->data().toInt()) : Tool::None;
        canvas_->setTool(tool);
        for (QAction* control : brushControls)
            control->setVisible(tool == Tool::Erase || tool == Tool::Restore);
    };
    connect(tools, &QActionGroup::triggered, this, takeTool);
    // Left in hand, the brush would paint on the next signal where its user means to drag a handle.
    for (const auto otherData : {&Session::aboutToImport, &Session::experimentReplaced})
        connect(&session_, otherData, this, [tools] {
            if (QAction* chosen = tools->checkedAction())
                chosen->trigger();
        });
    takeTool();
}

void ExploreView::addPinButtons(QToolBar& bar) {
    connect(addBarAction(bar, "pin", "Pin", "Keeps this result on the plot while you change a setting"),
            &QAction::triggered, this, [this] { session_.tryEdit("Pin the result", pinResult); });
    QAction* unpin = addBarAction(bar, "unpin", "Unpin", "Takes the pinned results away");
    connect(unpin, &QAction::triggered, this,
            [this] { session_.edit("Unpin", [](Experiment& experiment) { experiment.pins.clear(); }); });
    const auto follow = [this, unpin] { unpin->setVisible(!session_.experiment().pins.empty()); };
    connect(&session_, &Session::experimentChanged, unpin, follow);
    follow();
}

void ExploreView::addSwitches(QToolBar& bar) {
    QAction* logarithmic =
        addViewSwitch(bar, session_, "showLog", "Log", "A logarithmic frequency axis (G)", &ViewState::logX);
    QAction* whole = addViewSwitch(bar, session_, "showWhole", "Whole",
                                   "Show the half of the spectrum that is implied, too", &ViewState::showsWhole);
    const auto follow = [=, this] {
        const Transform& transform = session_.experiment().transform;
        const bool isLine = rankOf(squeezed(transform.shape)) == 1;
        logarithmic->setVisible(isLine);
        whole->setEnabled(transform.isReal() && !(isLine && session_.view().logX));
    };
    for (const auto changed : {&Session::experimentChanged, &Session::viewChanged})
        connect(&session_, changed, this, follow);
    follow();
    addViewSwitch(bar, session_, "showPhase", "Phases", "Show the spectrum's phases too", &ViewState::showsPhase);
    addViewSwitch(bar, session_, "showRemoved", "Removed", "Show the signal less what comes back",
                  &ViewState::showsRemoved);
}

void ExploreView::addStep(const SpectralStep& step) {
    session_.tryEdit("Add a step", [&](Experiment& experiment) { experiment.steps.push_back(step); });
}

void ExploreView::addStepLater(Background::Work work) {
    background_.run(std::move(work),
                    [this](const QString& problem) { session_.notify("No step was added: " + problem + '.'); });
}

void ExploreView::addFilter(FilterKind kind) {
    if (const ComparisonPtr& comparison = session_.comparison())
        addStepLater([this, kind, comparison](const Background::Job&) {
            return [this, filter = firstFilter(kind, *comparison)] { addStep(filter); };
        });
}

void ExploreView::addStepFromFile(Combination::Use use) {
    askFileToOpen(*window(), "Open the second signal", {"All files (*)"}, [this, use](const QString& path) {
        addStepLater([this, use, path, transform = session_.experiment().transform](const Background::Job&) {
            const Dataset loaded = readFile(path.toStdString()).front().dataset;
            const Combination step{use, loaded};
            // For its errors.
            secondSignal(step, transform);
            return [this, step, values = loaded.values] {
                emit session_.arrayRead(values);
                addStep(step);
            };
        });
    });
}

} // namespace ffti
