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
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* createSidebar();
    QWidget* createViews(QMenu& viewMenu);
    QWidget* createNotice();
    void restoreLayout();

    Session& session_;
    FileActions* files_ = nullptr;
    QSplitter* columns_;
};

} // namespace ffti
