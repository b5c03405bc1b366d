#pragma once

#include "ui/session/background.h"
#include "ui/tools/tool_result.h"

#include <QDialog>

class QBoxLayout;
class QFormLayout;
class QLabel;
class QPlainTextEdit;
class QProgressBar;

namespace ffti {

class Session;
class ToolPlot;

/// What the windows of the tools share: settings beside a plot, running with progress and cancel, and saving.
/// A click on the plot opens that case in the session. Closing cancels, and keeps the last result.
class ToolDialog : public QDialog {
public:
    /// Runs on another thread, so it holds all that it needs by value.
    using Work = std::function<ToolResult(const Progress&)>;

    /// `name` is the object's name, and the stem of the files that it suggests.
    ToolDialog(Session& session, QWidget& window, const QString& name, const QString& title, const QString& purpose);

    /// Shows the window, and runs the tool if it has nothing to show yet.
    void present();

protected:
    /// What the settings ask for. Throws an Error if they make no sense.
    virtual Work work() const = 0;

    QFormLayout& settings() { return *settings_; }
    QPushButton* addButton(const QString& name, const QString& text, const std::function<void()>& action);
    /// For a tool whose results have a report and a decisive case: a place to read the one, and a button to save the
    /// other.
    void addReport();
    void run();
    void start(const Work& job);
    void hideEvent(QHideEvent* event) override;

private:
    void cancel();
    void setRunning(bool running, const QString& message);
    void showProgress(double fraction, const QString& stage);
    void openCase(std::size_t item);
    void save(const QString& extension, const QString& filter);

    Session& session_;
    std::optional<ToolResult> result_;
    QFormLayout* settings_;
    QBoxLayout* buttons_;
    QProgressBar* progress_;
    QLabel* message_;
    QLabel* readout_;
    ToolPlot* plot_;
    QPlainTextEdit* report_;
    QPushButton* cancel_ = nullptr;
    std::vector<QPushButton*> saveButtons_;
    // Last, so that their threads end before anything above is destroyed.
    Background saves_{Background::Policy::InOrder};
    Background jobs_{Background::Policy::NewestOnly, nullptr, 2};
};

} // namespace ffti
