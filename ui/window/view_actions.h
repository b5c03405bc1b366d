#pragma once

#include "ui/widgets/view_choices.h"

#include <QObject>

class QAction;
class QMenu;
class QToolBar;

namespace ffti {

class Session;

/// The View menu's commands, with their keys and their buttons above the plots.
class ViewActions : public QObject {
public:
    ViewActions(Session& session, QWidget& window, QMenu& menu, QToolBar& bar);

    /// Those that suit a plot's context menu.
    const QList<QAction*>& plotActions() const { return plotActions_; }

protected:
    /// Flips A and B while X is held.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* addCommand(const QString& name, const QString& text, const QKeySequence& key,
                        const std::function<void()>& command);
    /// A checkable action that follows the view. With no text for its button, it is in the menu alone.
    QAction* addSwitch(const QString& name, const QString& text, const QString& button, const QKeySequence& key,
                       const std::function<bool(const ViewState&)>& isOn,
                       const std::function<void(ViewState&, bool)>& set);
    QAction* addSwitch(const QString& name, const QString& text, const QString& button, const QKeySequence& key,
                       bool ViewState::*member);
    /// A submenu with an entry for each value of a setting.
    template <typename Value>
    void addChoices(const ViewChoice<Value>& setting);
    void addScaleSwitches();
    void addPanelSwitches();
    void addHeatmapChoices();
    void addNavigation();
    /// For a setting that changes nothing in that view.
    void disableInStages(QAction* action);
    void askForColourLimits();

    Session& session_;
    QWidget& window_;
    QMenu& menu_;
    QToolBar& bar_;
    QList<QAction*> plotActions_;
};

} // namespace ffti
