#pragma once

#include "ui/widgets/closing.h"

#include <QMainWindow>

class QSplitter;

namespace ffti {

class FileActions;
class LessonEditor;
class LessonPanel;
class Session;

/// Lays out the panels, views and menus around a session, which must outlive it.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Session& session);

    /// Arrays, a saved experiment or a lesson.
    void open(const QStringList& paths);
    /// If an earlier run left unsaved work, asks what to do with it.
    void offerRecovery();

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
    Closing closing_{*this};
    FileActions* files_ = nullptr;
    LessonPanel* lesson_ = nullptr;
    LessonEditor* lessonEditor_ = nullptr;
    QSplitter* columns_;
    QAction* showsSidebar_ = nullptr;
    QAction* presents_ = nullptr;
};

} // namespace ffti
