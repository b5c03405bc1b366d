#include "app/commands/commands.h"

#include "app/cli/array_options.h"
#include "app/cli/figure_options.h"
#include "app/cli/step_options.h"
#include "app/cli/verdict.h"
#include "app/cli/view_options.h"
#include "core/experiment/edits.h"
#include "core/experiment/experiment_file.h"
#include "core/io/source.h"
#include "core/io/write.h"
#include "core/support/text.h"
#include "ui/export/report.h"
#include "ui/figure/text.h"
#include "ui/lessons/lesson_file.h"
#include "ui/plots/slices.h"
#include "ui/plots/stages_figure.h"

#include <QFileInfo>
#include <QFontMetricsF>
#include <QJsonArray>

#include <future>

namespace ffti {
namespace {

/// What is exported, and how it was being looked at.
struct Subject {
    Request request;
    ViewState view;
};

/// The options of `compare` and `diagnose` that build an experiment.
Options experimentOptions() {
    return signalAndTransformOptions() + stepOptions() + engineSideOptions() + ownSideOptions() +
           readOptions({"input", "observed", "expected"});
}

/// For an option that names a whole experiment.
void refuseExperimentOptions(const Arguments& arguments, std::string_view whole) {
    for (const Option& option : experimentOptions())
        if (arguments.has(option.name) && option.name != "sample-rate")
            throw Error("{} brings its own signal, transform and sides: drop --{}", whole, option.name);
}

Subject lessonStepFrom(const Arguments& arguments) {
    refuseExperimentOptions(arguments, "--lesson");
    if (arguments.has("experiment"))
        throw Error("--lesson brings its own experiment: drop --experiment");
    const std::string name = arguments.require("lesson");
    const QString path = QString::fromStdString(name);
    const bool isOurs = std::ranges::count(lessonTitles(), name, &LessonTitle::id) > 0;
    const Lesson lesson = !isOurs && QFileInfo::exists(path) ? openLesson(path) : loadLesson(name);
    const Index number = parseInteger(arguments.find("step").value_or("1"), "--step");
    if (number < 1 || number > std::ssize(lesson.steps))
        throw Error("the lesson {} has no step {}: choose 1 to {}", name, number, lesson.steps.size());
    return {{lesson.steps[number - 1].experiment, {}}, lesson.steps[number - 1].view};
}

/// A branch for each kind of WHAT.
Subject subjectFrom(const Arguments& arguments) {
    if (arguments.has("lesson"))
        return lessonStepFrom(arguments);
    if (arguments.has("step"))
        throw Error("--step picks a step of a lesson: give --lesson too");
    if (const auto file = arguments.find("experiment")) {
        refuseExperimentOptions(arguments, "--experiment");
        const SavedExperiment saved = loadExperiment(*file);
        return {{saved.experiment, {}}, viewStateFromJson(saved.view)};
    }
    return {requestFrom(arguments, true), {}};
}

/// The extension without its dot. Refuses a path that is bound to fail before any work is done for it.
std::string formatOf(const std::string& path) {
    const std::string extension = lowerCaseExtension(path);
    if (!figureFormatOf(path) && !isExperimentFile(path) && extension != ".html" && extension != ".md")
        throw Error("--out {} names no format: end it in .png, .pdf, .svg, .html, .md or .fftexp", path);
    const QFileInfo file(QString::fromStdString(path));
    if (const QFileInfo folder(file.absolutePath()); file.isDir() || !folder.isDir() || !folder.isWritable())
        throw Error("can't write {}: name a file in a folder that exists and is writable", path);
    return extension.substr(1);
}

/// A view's panels don't depend on the data, so a small stand-in finds a wrong id before the real transforms.
void checkPanelIds(Transform transform, ViewState view, const Arguments& arguments, const FigureSettings& settings) {
    if (!arguments.has("panel") && !arguments.has("panel-title") && !arguments.has("axis-label"))
        return;
    for (Index& length : transform.shape)
        length = std::min<Index>(length, transform.rank() > 3 ? 4 : 16);
    view.cursor.reset();
    const ComparisonPtr standIn = evaluate({.signal = Signal{SignalSpec::parse("random")}, .transform = transform});
    exportedFigure({standIn, view}, {settings.page});

    // A saved view may hold texts for the panels of other views.
    const FigureEdits given = figureEditsFrom(arguments, {});
    view.overlay = false;
    const Figure whole = figureOf({standIn, withAllPanels(view)});
    for (const auto& [id, text] : given.titles)
        if (id != headingId)
            whole.only({id});
    for (const auto& [key, text] : given.labels) {
        if (!QStringList{"x", "y", "colour"}.contains(key.section('.', 1)))
            throw Error("--axis-label needs .x, .y or .colour after the panel's id, not '{}'", key.toStdString());
        whole.only({key.section('.', 0, 0)});
    }
}

/// The `compare` or `diagnose` command on the same files; empty unless they can be read again.
CommandWords commandOnFiles(const Arguments& arguments, const Experiment& experiment) {
    const bool ownResult = arguments.has("observed");
    if (ownResult ? arguments.has("a") : !arguments.has("input"))
        return {};
    for (const char* role : {"input", "observed", "expected", "convolve", "phase-from"})
        if (const auto array = arguments.find(role); array && (*array == "-" || array->starts_with("/dev/")))
            return {};
    const Command command = ownResult ? diagnoseCommand() : compareCommand();
    CommandWords words{command.name};
    for (const auto& [name, value] : arguments.inOrder()) {
        const auto option = std::ranges::find(command.options, name, &Option::name);
        if (option == command.options.end())
            continue;
        words.push_back("--" + name);
        if (!option->valueName.empty())
            words.push_back(value);
    }
    if (experiment.b.runsOneThat(isBuiltIn) && !arguments.has("b"))
        words.insert(words.end(), {"--b", nameOf(std::get<EngineSpec>(experiment.b.source))});
    return words;
}

Report reportOf(const Scene& scene, const FigureSettings& settings, const Arguments& arguments,
                const std::vector<Warning>& warnings) {
    Report report{scene, assess(*scene.comparison), settings, compareCommandFor(*scene.comparison)};
    std::ranges::copy(warnings, std::back_inserter(report.assessment.diagnosis.warnings));
    if (report.command.empty())
        report.command = commandOnFiles(arguments, scene.comparison->experiment);
    return report;
}

void printOutcome(const Arguments& arguments, const std::string& format, const Page& page,
                  const std::vector<Warning>& warnings) {
    const std::string out = arguments.require("out");
    if (!arguments.json()) {
        for (const Warning& warning : warnings)
            fmt::print("Warning ({}): {}\n", warning.id, warning.message);
        fmt::print("Wrote {}\n", out);
        return;
    }
    QJsonObject json{{"out", out.c_str()}, {"format", format.c_str()}, {"warnings", warningsJson(warnings)}};
    if (figureFormatOf(out)) {
        json["width"] = page.pixels.width();
        json["height"] = page.pixels.height();
        json["dpi"] = page.dpi;
    }
    printJson(json);
}

/// Throws if there are no stages to draw, and warns if they aren't those of --algorithm.
void checkStages(const Scene& scene, const Arguments& arguments, std::vector<Warning>& warnings) {
    const StageTrace trace = stageTraceOf(scene);
    if (!arguments.has("algorithm") || trace.used.algorithm == scene.view.algorithm)
        return;
    const bool hasFault = trace.source == StageTrace::Source::Fault;
    warnings.push_back(
        {"algorithm",
         fmt::format("The figure shows {} and not {}, {}.", nameOf(trace.used.algorithm), nameOf(scene.view.algorithm),
                     hasFault ? "because the fault lies in that algorithm" : "which doesn't suit this length")});
}

ExitStatus runExport(const Arguments& arguments) {
    const std::string out = arguments.require("out");
    const std::string format = formatOf(out);
    // For their errors, which shouldn't wait for a large file to be read.
    figureSettingsFrom(arguments, figureEditsFrom(arguments, {}));
    criteriaFrom(arguments);
    const auto sampleRate = sampleRateFrom(arguments);
    const ViewRequest viewRequest(arguments);
    const auto fixFor = fixLibraryFrom(arguments);
    // The first use of a font reads the system's font list, which may as well happen during the transforms.
    const auto fontsLoaded = std::async(std::launch::async, [] { return QFontMetricsF(figureFont(12)).height(); });

    Subject subject = subjectFrom(arguments);
    Experiment& experiment = subject.request.experiment;
    experiment.fixFor = fixFor.value_or(experiment.fixFor);
    experiment.criteria = criteriaFrom(arguments, experiment.criteria);
    if (sampleRate)
        setSampleRate(experiment, *sampleRate);
    ViewState view = viewRequest.appliedTo(subject.view, experiment.transform);
    view.sampleRate = experiment.sampleRate;
    view.figure = figureEditsFrom(arguments, view.figure);
    const FigureSettings settings = figureSettingsFrom(arguments, view.figure);
    // The Explore view's panels follow the steps, the pins and the data.
    if (view.view != ViewId::Explore)
        checkPanelIds(experiment.transform, view, arguments, settings);
    const ComparisonPtr comparison = subject.request.comparison ? subject.request.comparison : evaluate(experiment);
    if (viewRequest.leavesSliceOpen(arguments.has("lesson") || arguments.has("experiment") || view.cursor))
        view.slices = mostTellingSlices(*comparison);
    Scene scene{comparison, view, Theme::of(arguments.has("dark"))};
    if (figureFormatOf(out) && view.view == ViewId::Stages) {
        if (!comparison->agree)
            scene.assessment = std::make_shared<const Assessment>(assess(*comparison));
        checkStages(scene, arguments, subject.request.warnings);
    }
    if (figureFormatOf(out)) {
        writeFigure(out, exportedFigure(scene, settings), settings.page, scene.theme);
    } else if (isExperimentFile(out)) {
        saveExperiment(out, {withRecording(*scene.comparison), toJson(view)});
    } else {
        const Report report = reportOf(scene, settings, arguments, subject.request.warnings);
        const QByteArray bytes = format == "html" ? reportHtml(report) : reportMarkdown(report).toUtf8();
        writeFileAtomically(out, {bytes.begin(), bytes.end()});
    }
    printOutcome(arguments, format, settings.page, subject.request.warnings);
    return ExitStatus::Done;
}

} // namespace

Command exportCommand() {
    return {.name = "export",
            .summary = "Write a figure, a report or a saved experiment. Exits 0 whatever the verdict.",
            .usage = "(--lesson ID | --experiment FILE | the options of compare or diagnose) --out FILE [options]",
            .example = "--signal cosine:k=3,5 --shape 16x16 --preset two-column --caption --out figure.pdf",
            .options =
                Options{{"out", "FILE", "A figure (.png, .pdf, .svg), a report (.html, .md) or .fftexp"},
                        {"lesson", "ID|FILE", "A lesson that `lessons` lists, or a file or folder, in its own view"},
                        {"step", "N", "The lesson's step, from 1"},
                        {"experiment", "FILE", "A saved experiment, in its saved view"}} +
                figureOptions() + viewOptions() + experimentOptions() + criteriaOptions() +
                Options{{"fix-for", "LIBRARY", "Whose terms a fix is in, as for diagnose"}},
            .draws = true,
            .run = runExport};
}

} // namespace ffti
