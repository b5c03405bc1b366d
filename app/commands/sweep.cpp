#include "app/commands/commands.h"

#include "app/cli/routine_options.h"
#include "app/cli/terminal_progress.h"
#include "app/cli/tool_options.h"
#include "core/support/text.h"
#include "core/tools/shape_list.h"
#include "core/tools/sweep_csv.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {
namespace {

template <typename Value>
std::vector<Value> choicesOf(const Arguments& arguments, const std::string& option, std::vector<Value> fallback,
                             Value (*parse)(std::string_view, std::string_view)) {
    const auto names = arguments.find(option);
    if (!names)
        return fallback;
    std::vector<Value> chosen;
    for (const auto name : split(*names, ","))
        if (const Value value = parse(name, "--" + option); std::ranges::count(chosen, value) == 0)
            chosen.push_back(value);
    return chosen;
}

Sweep sweepFrom(const Arguments& arguments) {
    if (const auto file = arguments.find("from")) {
        for (const char* option : {"shapes", "signal", "precision", "engine", "kind", "inverse", "axes", "norm",
                                   "in-place", "function", "command", "python", "host"})
            if (arguments.has(option))
                throw Error("--from shows a sweep as it was run: drop --{}", option);
        return readSweepCsv(*file);
    }
    SweepRequest request{.shapes = parseShapeList(arguments.require("shapes"))};
    if (const auto signal = arguments.find("signal"))
        request.signal = SignalSpec::parse(*signal);
    request.pattern = patternFrom(arguments, request.signal.isComplex() ? Kind::C2C : Kind::R2C);
    request.precisions = choicesOf(arguments, "precision", request.precisions, parseName<Precision>);
    request.engines = choicesOf(arguments, "engine", request.engines, engineNamed);
    if (arguments.has("host") && arguments.has("engine")) {
        for (EngineSpec& listed : request.engines)
            listed = onHost(arguments, listed);
    } else if (hasRoutine(arguments)) {
        request.engines = {engines::fftw, engineFrom(arguments, "engine").value()};
    }
    // A function or a program takes one type.
    if (std::ranges::any_of(request.engines, isUsersCode) && !arguments.has("precision"))
        request.precisions = {Precision::Double};
    return runSweep(request, terminalProgress());
}

QJsonObject sweepJson(const Sweep& sweep) {
    QJsonArray points;
    for (const SweepPoint& point : sweep) {
        QJsonObject json = transformJson(point.transform);
        json["signal"] = point.signal.text().c_str();
        json["hermitian"] = point.transform.kind == Kind::C2R ? QJsonValue(!point.nonHermitian) : QJsonValue();
        json["engine"] = nameOf(point.engine).c_str();
        json["detail"] = point.detail.c_str();
        if (point.failure.empty()) {
            addMeasured(json, point.measured);
            json["seconds"] = QJsonObject{{"plan", point.timing.plan},
                                          {"transfer", point.timing.transfer},
                                          {"transform", point.timing.transform}};
        } else {
            json["failure"] = point.failure.c_str();
        }
        points.append(json);
    }
    QJsonArray findings;
    for (const std::string& finding : findingsOf(sweep))
        findings.append(finding.c_str());
    return {{"points", points}, {"findings", findings}};
}

void printTable(const Sweep& sweep) {
    constexpr auto row = "{:>14}  {:<18}{:>9}{:>10}{:>10}{:>13}{:>14}{}\n";
    const auto milliseconds = [](double seconds) { return fmt::format("{:.3f}", 1e3 * seconds); };
    fmt::print(row, "shape", "engine", "error", "allowed", "plan ms", "transfer ms", "transform ms", "");
    for (const SweepPoint& point : sweep) {
        const std::string shape = formatShape(point.transform.shape);
        if (!point.failure.empty())
            fmt::print("{:>14}  {:<18} {}\n", shape, seriesOf(point), point.failure);
        else
            fmt::print(row, shape, seriesOf(point),
                       point.engine == engines::reference ? "-" : formatError(point.measured.error),
                       formatError(point.measured.tolerance), milliseconds(point.timing.plan),
                       milliseconds(point.timing.transfer), milliseconds(point.timing.transform),
                       point.measured.departs() ? "  DEPARTS" : "");
    }
    fmt::print("\n");
}

ExitStatus sweepSizes(const Arguments& arguments) {
    checkOutOption(arguments, arguments.find("out"));
    const Sweep sweep = sweepFrom(arguments);
    saveResult(arguments, arguments.find("out"), ToolResult::of(sweep));
    if (arguments.json()) {
        printJson(sweepJson(sweep));
    } else {
        if (!arguments.has("out"))
            printTable(sweep);
        for (const std::string& finding : findingsOf(sweep))
            fmt::print("{}\n", finding);
    }
    if (arguments.has("from") && arguments.has("out"))
        return ExitStatus::Done;
    for (const SweepPoint& point : sweep)
        if (!point.failure.empty())
            throw Error("the sweep is incomplete: {}", point.failure);
    return std::ranges::any_of(sweep, &MeasuredError::departs, &SweepPoint::measured) ? ExitStatus::Differ
                                                                                      : ExitStatus::Done;
}

} // namespace

Command sweepCommand() {
    return {.name = "sweep",
            .summary = "Measure error and time by size, precision and engine. Exits 1 if a size departs.",
            .usage = "(--kind K --shapes LIST [--signal SPEC] | --from CSV) [--out FILE] [options]",
            .example = "--kind c2r --signal random --shapes 2^1..2^20 --out sweep.csv",
            .options = Options{{"shapes", "LIST", "Such as 1000,64x64,2^4..2^20,90..110:5,16x16..1024x1024:x2"},
                               {"signal", "SPEC", "Default: random, which for c2r is not Hermitian"},
                               {"precision", "LIST", "Default: single,double"},
                               {"engine", "LIST", builtInNames(",") + "; default all that can run"},
                               {"from", "CSV", "Show a saved sweep, and run nothing"}} +
                       toolOptions(),
            .draws = true,
            .run = sweepSizes};
}

} // namespace ffti
