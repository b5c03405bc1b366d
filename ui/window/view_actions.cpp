#include "ui/window/view_actions.h"

#include "ui/session/navigation.h"
#include "ui/session/session.h"

#include <QInputDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QSlider>
#include <QToolBar>

namespace ffti {

ViewActions::ViewActions(Session& session, QWidget& window, QMenu& menu, QToolBar& bar)
    : QObject(&window), session_(session), window_(window), menu_(menu), bar_(bar) {
    const auto setParts = [](ViewState& view, Parts parts) {
        if (std::exchange(view.parts, parts) != parts)
            view.colourLimits.reset();
    };
    addSwitch(
        "magnitudePhase", "&Magnitude and phase", "Mag, phase", Qt::Key_M,
        [](const ViewState& view) { return view.parts == Parts::MagnitudePhase; },
        [=](ViewState& view, bool) { setParts(view, Parts::MagnitudePhase); });
    addSwitch(
        "realImaginary", "&Real and imaginary parts", "Re, im", Qt::Key_R,
        [](const ViewState& view) { return view.parts == Parts::RealImaginary; },
        [=](ViewState& view, bool) { setParts(view, Parts::RealImaginary); });
    bar.addSeparator();
    addScaleSwitches();
    addPanelSwitches();
    addHeatmapChoices();
    bar.addSeparator();
    addNavigation();
    window.installEventFilter(this);
}

void ViewActions::addScaleSwitches() {
    // Limits that were set in one unit mean nothing in another.
    const auto addUnitSwitch = [this](const char* name, const char* text, const char* button, const QKeySequence& key,
                                      bool ViewState::*member) {
        return addSwitch(name, text, button, key, member, [member](ViewState& view, bool on) {
            view.*member = on;
            view.colourLimits.reset();
        });
    };
    plotActions_ += addUnitSwitch("decibels", "Magnitudes in &decibels", "dB", Qt::Key_D, &ViewState::decibels);
    plotActions_ +=
        addUnitSwitch("relative", "Decibels relati&ve to the peak", "", QKeySequence("Shift+D"), &ViewState::relative);
    addSwitch("centred", "Zero frequency in the &centre", "Centred", Qt::Key_C, &ViewState::centred);
    plotActions_ += addSwitch("logX", "Lo&garithmic frequency axis on lines", "", Qt::Key_G, &ViewState::logX);
    addSwitch("edges", "Mark the Hermitian &edges", "Edges", Qt::Key_E, &ViewState::showsEdges);
}

void ViewActions::addPanelSwitches() {
    menu_.addSeparator();
    const qsizetype first = menu_.actions().size();
    addSwitch("input", "Show the &input beside the results", "Input", Qt::Key_I, &ViewState::showsInput);
    addSwitch("ratio", "Show the ratio &B / A", "B / A", Qt::Key_B, &ViewState::showsRatio);
    plotActions_ += addSwitch("overlay", "Overlay &A and B on lines", "", Qt::Key_O, &ViewState::overlay);
    plotActions_ +=
        addSwitch("profiles", "Row and column &through the cursor", "", Qt::Key_T, &ViewState::showsProfiles);
    plotActions_ += addSwitch("histogram", "&Histogram of the errors", "", Qt::Key_H, &ViewState::showsHistogram);
    // The Explore view has none of these panels.
    const auto follow = [this, switches = menu_.actions().mid(first)] {
        for (QAction* action : switches)
            action->setVisible(session_.view().view != ViewId::Explore);
    };
    connect(&session_, &Session::viewChanged, this, follow);
    follow();
}

template <typename Value>
void ViewActions::addChoices(const ViewChoice<Value>& setting) {
    QMenu* submenu = menu_.addMenu(setting.title);
    plotActions_ += submenu->menuAction();
    disableInStages(submenu->menuAction());
    const auto member = setting.member;
    for (const auto& choice : setting.entries) {
        const Value value = choice.second;
        QAction* action = submenu->addAction(
            choice.first, this, [=, this] { session_.changeView([&](ViewState& view) { view.*member = value; }); });
        action->setCheckable(true);
        connect(submenu, &QMenu::aboutToShow, action,
                [=, this] { action->setChecked(session_.view().*member == value); });
    }
}

void ViewActions::addHeatmapChoices() {
    menu_.addSeparator();
    addChoices(colourMapChoice());
    plotActions_ += addCommand("colourLimits", "Colour &limits…", Qt::Key_L, [this] { askForColourLimits(); });
    disableInStages(plotActions_.back());
    addChoices(aspectChoice());
    addChoices(reductionChoice());
}

void ViewActions::addNavigation() {
    menu_.addSeparator();
    addCommand("zoomIn", "Zoom i&n", Qt::Key_Plus, [this] {
        zoomBy(session_, 2);
    })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    addCommand("zoomOut", "Zoom &out", Qt::Key_Minus, [this] { zoomBy(session_, 0.5); });
    plotActions_.prepend(addCommand("fit", "&Fit", Qt::Key_F, [this] { fitView(session_); }));
    bar_.addAction(plotActions_.front());
    menu_.addSeparator();
    addCommand("worst", "Go to the &worst bin", Qt::Key_W, [this] { goToWorstCell(session_); });
    addCommand("partner", "Go to the conjugate &partner", Qt::Key_P, [this] { goToPartner(session_); });
    const auto stepSlice = [this](QAbstractSlider::SliderAction step) {
        if (auto* slider = window_.findChild<QSlider*>("slice"); slider->isVisible())
            slider->triggerAction(step);
    };
    addCommand("previousSlice", "Previous slice", Qt::Key_PageUp,
               [=] { stepSlice(QAbstractSlider::SliderSingleStepSub); });
    addCommand("nextSlice", "Next slice", Qt::Key_PageDown, [=] { stepSlice(QAbstractSlider::SliderSingleStepAdd); });
    addCommand("escape", "Cancel, or release the cursor", Qt::Key_Escape, [this] {
        session_.notify({});
        session_.focusView();
        if (session_.state() == Session::State::Computing)
            return session_.cancel();
        session_.setCursor(std::nullopt, false);
        session_.changeView([](ViewState& view) {
            view.highlight.reset();
            view.focus.clear();
        });
    });
}

QAction* ViewActions::addCommand(const QString& name, const QString& text, const QKeySequence& key,
                                 const std::function<void()>& command) {
    QAction* action = menu_.addAction(text, key, this, command);
    action->setObjectName(name);
    action->setToolTip(QString("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
    return action;
}

QAction* ViewActions::addSwitch(const QString& name, const QString& text, const QString& button,
                                const QKeySequence& key, const std::function<bool(const ViewState&)>& isOn,
                                const std::function<void(ViewState&, bool)>& set) {
    QAction* action = addCommand(name, text, key,
                                 [=, this] { session_.changeView([&](ViewState& view) { set(view, !isOn(view)); }); });
    action->setCheckable(true);
    disableInStages(action);
    const auto follow = [=, this] { action->setChecked(isOn(session_.view())); };
    connect(&session_, &Session::viewChanged, action, follow);
    connect(action, &QAction::triggered, action, follow);
    follow();
    if (!button.isEmpty()) {
        action->setIconText(button);
        bar_.addAction(action);
    }
    return action;
}

QAction* ViewActions::addSwitch(const QString& name, const QString& text, const QString& button,
                                const QKeySequence& key, bool ViewState::*member) {
    return addSwitch(name, text, button, key, member, [member](ViewState& view, bool on) { view.*member = on; });
}

void ViewActions::disableInStages(QAction* action) {
    const auto follow = [=, this] { action->setEnabled(session_.view().view != ViewId::Stages); };
    connect(&session_, &Session::viewChanged, action, follow);
    follow();
}

void ViewActions::askForColourLimits() {
    const auto& limits = session_.view().colourLimits;
    bool accepted = false;
    const QString typed =
        QInputDialog::getText(
            &window_, "Colour limits", "Low:high for A and B, in the unit shown, such as -60:20. Empty for automatic.",
            QLineEdit::Normal, limits ? QString("%1:%2").arg(limits->low).arg(limits->high) : QString(), &accepted)
            .trimmed();
    try {
        if (accepted)
            session_.changeView([&](ViewState& view) {
                view.colourLimits = typed.isEmpty()
                                        ? std::nullopt
                                        : std::optional(parseRange(typed.toStdString(), "the colour limits"));
            });
    } catch (const Error& error) {
        session_.notify(QString("Not applied: %1.").arg(QString::fromUtf8(error.what())));
    }
}

bool ViewActions::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease;
    const auto* key = isKey ? static_cast<QKeyEvent*>(event) : nullptr;
    if ((key != nullptr && key->key() == Qt::Key_X && !key->isAutoRepeat()) ||
        event->type() == QEvent::WindowDeactivate)
        session_.changeView([&](ViewState& view) { view.flipped = event->type() == QEvent::KeyPress; });
    return false;
}

} // namespace ffti
