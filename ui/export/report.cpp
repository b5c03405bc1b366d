#include "ui/export/report.h"

#include "core/experiment/experiment_file.h"
#include "core/support/memory.h"
#include "core/support/text.h"
#include "ui/export/verdict_notes.h"
#include "ui/plots/compare_figure.h"

#include <QCoreApplication>
#include <QFile>
#include <QSysInfo>
#include <QTemporaryDir>

namespace ffti {
namespace {

constexpr const char* attachmentName = "experiment.fftexp";
/// With the figures, it still fits in an email.
constexpr double largestOptionalAttachment = 4 << 20;

constexpr const char* styleSheet = R"(
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.6em; } h2 { font-size: 1.2em; margin-top: 1.8em; } h1, td, figcaption { overflow-wrap: anywhere; }
th, td { text-align: left; vertical-align: top; padding: .25em 1em .25em 0; } th { white-space: nowrap; }
.secondary { opacity: .75; } figure { margin: 1em 0; } img { max-width: 100%; height: auto; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8882; padding: .8em; border-radius: 4px; }
)";

QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

QString titleOf(const Report& report) {
    return report.settings.title.isEmpty() ? "FFT Inspector: " + text(report.scene.transform().describe())
                                           : report.settings.title;
}

std::vector<VerdictNote> factsOf(const Report& report) {
    const Comparison& comparison = *report.scene.comparison;
    const Diagnosis& diagnosis = report.assessment.diagnosis;
    std::vector<VerdictNote> facts{{"Transform", text(comparison.transform().describe())}};
    if (comparison.input)
        facts.push_back({"Input", text(comparison.input->name)});
    for (const SideId id : {SideId::A, SideId::B})
        facts.push_back({text("Side " + nameOf(id)),
                         text(fmt::format("{} ({})", comparison.side(id).data.name, comparison.side(id).detail))});
    facts.push_back({"Error", text(fmt::format("{} (relative L2, over {} values); the tolerance is {}",
                                               formatError(diagnosis.error), diagnosis.compared,
                                               formatError(diagnosis.tolerance)))});
    facts.push_back({"Versions", QString("FFT Inspector %1, Qt %2, %3 on %4")
                                     .arg(QCoreApplication::applicationVersion(), qVersion(),
                                          QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture())});
    return facts;
}

QString commandOf(const Report& report) {
    return text(shellCommand(report.command.empty()
                                 ? CommandWords{"export", "--experiment", attachmentName, "--out", "reproduced.html"}
                                 : report.command));
}

QString html(const QString& plain) {
    return printable(plain).toHtmlEscaped();
}

QString htmlTable(const std::vector<VerdictNote>& notes) {
    QString rows;
    for (const VerdictNote& note : notes)
        rows += QString("<tr%1><th>%2</th><td>%3</td></tr>\n")
                    .arg(note.secondary ? " class=\"secondary\"" : "", html(note.label), html(note.text));
    return "<table>\n" + rows + "</table>\n";
}

QByteArray htmlFigure(const Report& report, const Figure& figure, const QString& caption) {
    const QByteArray png = encodeFigure(figure, report.settings.page, report.scene.theme, FigureFormat::Png);
    const QByteArray words = html(caption).toUtf8();
    return "<figure><img alt=\"" + words + "\" src=\"data:image/png;base64," + png.toBase64() + "\">\n<figcaption>" +
           words + "</figcaption></figure>\n";
}

QByteArray htmlFigures(const Report& report) {
    const Diagnosis& diagnosis = report.assessment.diagnosis;
    FigureSettings settings = report.settings;
    settings.title.clear();
    Scene scene = report.scene;
    QByteArray figures;
    if (scene.view.view != ViewId::Compare || !scene.view.figure.panels.isEmpty())
        figures += htmlFigure(report, exportedFigure(scene, settings, &report.assessment),
                              "From the " + text(nameOf(scene.view.view)) + " view.");
    scene.view.view = ViewId::Compare;
    scene.view.showsInput = true;
    scene.view.showsRatio = scene.view.showsRatio || diagnosis.verdict == Verdict::Unexplained;
    scene.view.figure.panels.clear();
    figures +=
        htmlFigure(report, exportedFigure(scene, settings, &report.assessment), "Sides A and B, and their difference.");
    if (!diagnosis.impliedInput.empty())
        figures += htmlFigure(report, impliedInputFigure(scene, diagnosis.impliedInput),
                              "The input that would have given the unexplained result.");
    return figures;
}

double dataBytes(const Experiment& experiment) {
    std::size_t bytes = experiment.recording ? experiment.recording->values.bytes().size() : 0;
    if (const auto* input = experiment.signal ? std::get_if<Dataset>(&experiment.signal->source) : nullptr)
        bytes += input->values.bytes().size();
    for (const SideId id : {SideId::A, SideId::B})
        if (const auto* own = std::get_if<OwnResult>(&experiment.side(id).source))
            bytes += own->data.values.bytes().size();
    return static_cast<double>(bytes);
}

QByteArray savedBytes(const SavedExperiment& saved) {
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw Error("the report needs a temporary folder ({}): set TMPDIR", folder.errorString().toStdString());
    QFile file(folder.filePath(attachmentName));
    saveExperiment(file.filesystemFileName(), saved);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("the experiment can't be put into the report: {}", file.errorString().toStdString());
    return file.readAll();
}

QByteArray htmlReproduction(const Report& report) {
    const Experiment experiment = withRecording(*report.scene.comparison);
    QByteArray command = "<pre><code>" + commandOf(report).toHtmlEscaped().toUtf8() + "</code></pre>\n";
    const double size = dataBytes(experiment);
    if (!report.command.empty() && size > largestOptionalAttachment)
        return command;
    // The file, and up to three copies of its base64 while the page is joined.
    requireMemory(5 * size, "a report with the experiment's data inside");
    const QByteArray name = attachmentName;
    const QByteArray link = "<a download=\"" + name + "\" href=\"data:application/octet-stream;base64," +
                            savedBytes({experiment, toJson(report.scene.view)}).toBase64() + "\">" + name + "</a>";
    if (report.command.empty())
        return "<p>This page holds the experiment with its data. Save " + link +
               ", and open it in FFT Inspector or run:</p>\n" + command;
    return command + "<p>Or save " + link + " from this page, and open it in FFT Inspector.</p>\n";
}

/// Escapes what could start markup within a line, or a mention or a reference in a bug tracker.
QString markdown(const QString& plain) {
    QString escaped;
    for (const QChar letter : printable(plain))
        escaped += QStringView(u"\\`*_[]<>&|~#$@").contains(letter) ? QString('\\') + letter : QString(letter);
    return escaped;
}

QString markdownFence(const QString& code) {
    QString fence = "```";
    while (code.contains(fence))
        fence += '`';
    return fence + "sh\n" + code + '\n' + fence + '\n';
}

} // namespace

QByteArray reportHtml(const Report& report) {
    const QString head =
        QString("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<meta name=\"color-scheme\" content=\"%1\">\n<title>%2</title>\n<style>%3</style>\n</head>\n"
                "<body>\n<h1>%2</h1>\n%4<h2>Figures</h2>\n")
            .arg(report.scene.theme.dark ? "dark" : "light", html(titleOf(report)), styleSheet,
                 htmlTable(verdictNotes(*report.scene.comparison, report.assessment)));
    return head.toUtf8() + htmlFigures(report) + "<h2>What was compared</h2>\n" + htmlTable(factsOf(report)).toUtf8() +
           "<h2>To reproduce it</h2>\n" + htmlReproduction(report) + "</body>\n</html>\n";
}

QString reportMarkdown(const Report& report) {
    QString summary = "### " + markdown(titleOf(report)) + "\n\n";
    for (const VerdictNote& note : verdictNotes(*report.scene.comparison, report.assessment))
        summary += "**" + note.label + ":** " + markdown(note.text) + "\n\n";
    for (const VerdictNote& fact : factsOf(report))
        summary += "- " + fact.label + ": " + markdown(fact.text) + "\n";
    summary += report.command.empty()
                   ? QString("\nTo reproduce it, with the experiment saved as `%1`:\n\n").arg(attachmentName)
                   : "\nTo reproduce it:\n\n";
    return summary + markdownFence(commandOf(report));
}

} // namespace ffti
