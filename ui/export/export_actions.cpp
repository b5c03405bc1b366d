#include "ui/export/export_actions.h"

#include "ui/export/export_dialog.h"
#include "ui/session/session.h"

#include <QKeyEvent>
#include <QMenu>

namespace ffti {
namespace {

bool hasSelectedText(const QWidget* widget) {
    return widget != nullptr && (widget->property("hasSelectedText").toBool() ||
                                 !widget->inputMethodQuery(Qt::ImCurrentSelection).toString().isEmpty());
}

class ExportActions : public QObject {
public:
    ExportActions(Session& session, QWidget& window, QMenu& fileMenu, QMenu& editMenu)
        : QObject(&window), session_(session), window_(window),
          jobs_([&session](const QString& outcome) { session.notify(outcome); }) {
        fileMenu.addSeparator();
        fileMenu.addAction("&Export a figure…", QKeySequence("Ctrl+E"), this, [this] { presentDialog(); });
        fileMenu.addAction("Save a re&port…", QKeySequence("Ctrl+Shift+E"), this, [this] {
            withRequest({}, false, [this](const ExportRequest& request) { jobs_.saveReport(window_, request); });
        });
        QAction* copy = editMenu.addAction("Copy the &figure", QKeySequence::Copy, this, [this] { copyFigure(); });
        editMenu.addAction("Copy a summary as &Markdown", QKeySequence("Ctrl+Shift+M"), this, [this] {
            withRequest({}, false, [this](const ExportRequest& request) { jobs_.copySummary(request); });
        });
        // The table has a copy of its own.
        connect(&session, &Session::viewChanged, copy,
                [copy, &session] { copy->setEnabled(session.view().view != ViewId::Values); });
        window.installEventFilter(this);
    }

private:
    /// Editable text claims the copy key for itself. This claims it for a selection in read-only text.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const bool claimed = event->type() == QEvent::ShortcutOverride &&
                             static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy) &&
                             hasSelectedText(window_.focusWidget());
        if (claimed)
            event->accept();
        return claimed;
    }

    void presentDialog() {
        if (dialog_ == nullptr)
            dialog_ = new ExportDialog(session_, window_);
        dialog_->show();
        dialog_->raise();
        dialog_->activateWindow();
    }

    /// In the dialog's size and style, but without a title that may have been meant for another figure.
    void copyFigure() {
        ExportPreferences preferences = ExportPreferences::load();
        preferences.title.clear();
        preferences.wholeWindow = false;
        FigureEdits edits = session_.view().figure;
        edits.panels.clear();
        if (!session_.view().focus.isEmpty())
            edits.panels = {session_.view().focus};
        withRequest(preferences.settingsFor(edits), preferences.dark, [&](ExportRequest request) {
            request.scene.view.figure = edits;
            jobs_.copyFigure(request);
        });
    }

    void withRequest(const FigureSettings& settings, bool dark, const std::function<void(const ExportRequest&)>& use) {
        try {
            use(ExportRequest::of(session_, settings, dark));
        } catch (const Error& error) {
            session_.notify(QString("Nothing to export: %1.").arg(error.what()));
        }
    }

    Session& session_;
    QWidget& window_;
    ExportDialog* dialog_ = nullptr;
    ExportJobs jobs_;
};

} // namespace

void addExportActions(Session& session, QWidget& window, QMenu& fileMenu, QMenu& editMenu) {
    new ExportActions(session, window, fileMenu, editMenu);
}

} // namespace ffti
