#pragma once

#include "ui/plots/view_state.h"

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

protected:
    /// Flips A and B while X is held.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* addCommand(const QString& name, const QString& text, const QKeySequence& key,
                        const std::function<void()>& command);
    /// A checkable action that follows the view.
    QAction* addSwitch(const QString& name, const QString& text, const QString& button, const QKeySequence& key,
                       const std::function<bool(const ViewState&)>& isOn,
                       const std::function<void(ViewState&, bool)>& set);
    void addNavigation();
    void askForColourLimits();

    Session& session_;
    QWidget& window_;
    QMenu& menu_;
    QToolBar& bar_;
};

} // namespace ffti
