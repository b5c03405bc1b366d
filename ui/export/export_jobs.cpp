#include "ui/export/export_jobs.h"

#include "core/io/write.h"
#include "ui/session/session.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QSettings>

namespace ffti {

ExportRequest ExportRequest::of(const Session& session, const FigureSettings& settings, bool dark) {
    if (session.state() != Session::State::Current)
        throw Error("{}", session.state() == Session::State::Failed ? "the settings in the window give no result"
                                                                    : "the result is still being computed");
    ExportRequest request{session.scene(Theme::of(dark)), settings, session.assessment()};
    if (request.scene.view.view == ViewId::Values)
        request.scene.view.view = ViewId::Compare;
    return request;
}

Figure ExportRequest::figure() const {
    return exportedFigure(scene, settings, assessment.get());
}

Report ExportRequest::report() const {
    // The panels chosen in the export dialog may be those of another view.
    Scene whole = scene;
    whole.view.figure.panels.clear();
    return {whole, assessment ? *assessment : assess(*scene.comparison), settings,
            compareCommandFor(*scene.comparison)};
}

ExportJobs::ExportJobs(std::function<void(const QString&)> tell) : tell_(std::move(tell)) {}

void ExportJobs::copyFigure(const ExportRequest& request) {
    start("Not copied", [request] {
        const Page& page = request.settings.page;
        page.validate();
        QImage image = PageDrawing(request.figure(), page, request.scene.theme).image();
        image.setDotsPerMeterX(qRound(1000 * page.dpi / millimetresPerInch));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        return [image] {
            QGuiApplication::clipboard()->setImage(image);
            return QString("Copied the figure, %1 × %2 pixels.").arg(image.width()).arg(image.height());
        };
    });
}

void ExportJobs::copySummary(const ExportRequest& request) {
    start("Not copied", [request] {
        const Report report = request.report();
        return [summary = reportMarkdown(report), needsFile = report.command.empty()] {
            QGuiApplication::clipboard()->setText(summary);
            return QString("Copied the summary as Markdown.") +
                   (needsFile ? " Save the experiment too, so that others can reproduce it." : "");
        };
    });
}

void ExportJobs::saveFigure(QWidget& parent, const ExportRequest& request, FigureFormat format) {
    save(parent, "figure", QString::fromStdString(nameOf(format)), [request](const std::filesystem::path& path) {
        writeFigure(path, request.figure(), request.settings.page, request.scene.theme);
    });
}

void ExportJobs::saveReport(QWidget& parent, const ExportRequest& request) {
    save(parent, "report", "html", [request](const std::filesystem::path& path) {
        const QByteArray page = reportHtml(request.report());
        writeFileAtomically(path, {page.begin(), page.end()});
    });
}

void ExportJobs::start(const QString& failure, std::function<Finish()> work) {
    jobs_.run(
        [this, work = std::move(work)](const Background::Job&) { return [this, finish = work()] { tell_(finish()); }; },
        [this, failure](const QString& problem) { tell_(QString("%1: %2.").arg(failure, problem)); });
}

void ExportJobs::save(QWidget& parent, const QString& stem, const QString& extension,
                      std::function<void(const std::filesystem::path&)> write) {
    static constexpr const char* folderKey = "export/folder";
    auto* chooser = new QFileDialog(&parent, "Save the " + stem, QSettings().value(folderKey).toString(),
                                    QString("%1 (*.%2)").arg(extension.toUpper(), extension));
    chooser->setObjectName("exportChooser");
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setDefaultSuffix(extension);
    chooser->selectFile(stem + '.' + extension);
    connect(chooser, &QFileDialog::fileSelected, this, [this, write = std::move(write)](const QString& path) {
        QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
        tell_("Saving…");
        start("Not saved", [write, path] {
            write(path.toStdString());
            return [path] { return QString("Saved %1.").arg(path); };
        });
    });
    chooser->open();
}

} // namespace ffti
