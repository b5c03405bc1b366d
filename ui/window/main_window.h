#pragma once

#include <QMainWindow>

class QSplitter;

namespace ffti {

class FileActions;
class Session;

/// Lays out the panels, views and menus around a session, which must outlive it.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Session& session);

    /// Arrays, or a saved experiment.
    void open(const QStringList& paths);

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* createSidebar();
    QWidget* createViews(QMenu& viewMenu);
    void addRoomActions(QMenu& viewMenu);
    /// Full screen, in large text.
    void setPresenting(bool presenting);
    void fitScreen();
    void keepHintsReadable();
    void restoreLayout();

    Session& session_;
    FileActions* files_ = nullptr;
    QSplitter* columns_;
    QAction* showsSidebar_ = nullptr;
    QAction* presents_ = nullptr;
};

} // namespace ffti
