#include "app/cli/verdict.h"

#include "core/experiment/assessment_text.h"
#include "core/io/write.h"
#include "core/libraries/fft_library.h"
#include "core/verify/examiner.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {
namespace {

QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

QJsonArray textsJson(const std::vector<std::string>& texts) {
    QJsonArray json;
    for (const std::string& each : texts)
        json.append(text(each));
    return json;
}

QJsonObject chainJson(const Explanation& explanation) {
    QJsonArray causes;
    for (const Mistake& mistake : explanation.chain)
        if (!causes.contains(text(mistake.cause)))
            causes.append(text(mistake.cause));
    return {{"causes", causes},
            {"error", explanation.error},
            {"summary", text(explanation.summary)},
            {"proof", text(explanation.proof)}};
}

QJsonObject explanationJson(const Explanation& explanation) {
    QJsonObject json = chainJson(explanation);
    json["fix"] = text(explanation.fix);
    json["tied"] = explanation.tied;
    if (!explanation.code.empty())
        json["code"] = text(explanation.code);
    if (!explanation.convert.empty())
        json["convert"] = text(explanation.convert);
    return json;
}

/// What the side's engine printed, if that is the user's code.
std::string printedBy(const Side& side) {
    return side.engine() != nullptr ? engine(*side.engine()).printed() : "";
}

QJsonObject verdictJson(const Comparison& comparison, const Assessment& assessment) {
    QJsonObject json = diagnosisJson(assessment.diagnosis);
    json["transform"] = text(comparison.transform().describe());
    for (const SideId id : {SideId::A, SideId::B}) {
        QJsonObject side{{"name", text(comparison.side(id).data.name)}, {"detail", text(comparison.side(id).detail)}};
        if (comparison.experiment.side(id).runsOneThat(isUsersCode))
            side["printed"] = text(printedBy(comparison.experiment.side(id)));
        json[text(nameOf(id)).toLower()] = side;
    }
    if (assessment.diagnosis.verdict != Verdict::Agree)
        json["suspect"] = text(nameOf(assessment.suspect)).toLower();
    return json;
}

/// The user's code on side B gave no result, and that is the verdict.
ExitStatus printFailure(const Experiment& experiment, const RoutineFailure& failure, const Arguments& arguments) {
    const std::string title = titleOf(*experiment.b.engine());
    const Assessment assessment{
        explainedBy({}, failure.kind == RoutineFailure::Kind::OutOfBounds ? "out-of-bounds" : "crash",
                    fmt::format("{} {}.", title, failure.deed), "It was called in a process of its own.",
                    "'fft-inspector verify' finds the smallest size at which it fails.")};
    Comparison unfinished{experiment};
    unfinished.a.data.name = titleOf(*experiment.a.engine());
    unfinished.b.data.name = title;
    if (arguments.json())
        printJson(verdictJson(unfinished, assessment));
    else
        fmt::print("{}\n\n{}{}", experiment.transform.describe(), assessmentText(assessment),
                   printedText(printedBy(experiment.b)));
    return ExitStatus::Differ;
}

/// Saves an array that the diagnosis may offer, and returns the line that tells of it.
std::string offer(const Arguments& arguments, const std::string& option, const Array& array, std::string_view what) {
    if (array.empty())
        return {};
    const auto path = arguments.find(option);
    if (!path)
        return fmt::format("Add --{} FILE.npy to save {}.\n", option, what);
    writeArray(*path, array);
    return fmt::format("Saved {} as {}.\n", what, *path);
}

} // namespace

QJsonObject diagnosisJson(const Diagnosis& diagnosis) {
    QJsonArray explanations;
    for (const Explanation& explanation : diagnosis.explanations)
        explanations.append(explanationJson(explanation));
    QJsonArray observations;
    for (const Observation& observation : diagnosis.observations)
        observations.append(QJsonObject{{"id", text(observation.id)}, {"message", text(observation.message)}});
    QJsonObject json{{"verdict", text(nameOf(diagnosis.verdict))},
                     {"error", diagnosis.error},
                     {"tolerance", diagnosis.tolerance},
                     {"compared", qint64{diagnosis.compared}},
                     {"summary", text(diagnosis.headline)},
                     {"explanations", explanations},
                     {"observations", observations},
                     {"warnings", warningsJson(diagnosis.warnings)}};
    if (diagnosis.probe)
        json["probe"] = text(diagnosis.probe->advice);
    if (diagnosis.nearest)
        json["nearest"] = chainJson(*diagnosis.nearest);
    if (diagnosis.verdict == Verdict::Unexplained) {
        json["ruled_out"] = textsJson(diagnosis.ruledOut);
        json["tried"] = textsJson(diagnosis.tried);
        json["not_tried"] = textsJson(diagnosis.notTried);
        json["error_site"] = text(diagnosis.errorSite.label);
    }
    return json;
}

Options verdictOptions() {
    return criteriaOptions() +
           Options{{"fix-for", "LIBRARY", "Whose terms a fix is in: " + allLibraryIds()},
                   {"save-probe", "FILE", "Where explanations tie or lack proof, save an input that settles it"},
                   {"save-implied-input", "FILE", "Where nothing explains it, save the input that gives that result"}};
}

ExitStatus printVerdict(const Request& request, const Arguments& arguments) {
    ComparisonPtr comparison = request.comparison;
    try {
        if (!comparison)
            comparison = evaluate(request.experiment);
    } catch (const RoutineFailure& failure) {
        return printFailure(request.experiment, failure, arguments);
    }
    Assessment assessment = request.assessment ? *request.assessment : assess(*comparison);
    Diagnosis& diagnosis = assessment.diagnosis;
    diagnosis.warnings.insert(diagnosis.warnings.end(), request.warnings.begin(), request.warnings.end());
    const std::string offers =
        offer(arguments, "save-probe", diagnosis.probe ? diagnosis.probe->input : Array(), "the probe") +
        offer(arguments, "save-implied-input", diagnosis.impliedInput, "the input that would have given this result");
    std::string heading = comparison->transform().describe();
    if (const auto& format = request.experiment.criteria.format)
        heading += fmt::format(", for a result in {}", nameOf(*format));
    const std::string report = fmt::format("{}\nA: {} [{}]\nB: {} [{}]\n\n{}{}", heading, comparison->a.data.name,
                                           comparison->a.detail, comparison->b.data.name, comparison->b.detail,
                                           assessmentText(assessment), printedText(printedBy(request.experiment.b)));
    if (arguments.json()) {
        QJsonObject json = verdictJson(*comparison, assessment);
        json["text"] = text(report);
        printJson(json);
    } else {
        fmt::print("{}{}", report, offers);
    }
    return diagnosis.verdict == Verdict::Agree ? ExitStatus::Done : ExitStatus::Differ;
}

QJsonArray warningsJson(const std::vector<Warning>& warnings) {
    QJsonArray json;
    for (const Warning& warning : warnings)
        json.append(QJsonObject{{"id", text(warning.id)}, {"message", text(warning.message)}});
    return json;
}

} // namespace ffti
