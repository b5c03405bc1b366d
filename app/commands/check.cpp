#include "app/commands/commands.h"

#include "app/cli/routine_options.h"
#include "app/cli/terminal_progress.h"
#include "app/cli/tool_options.h"
#include "core/support/text.h"
#include "core/tools/basis_check.h"
#include "core/tools/shape_list.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {
namespace {

QJsonObject caseJson(const BasisCase& basisCase) {
    QJsonObject json{{"signal", basisCase.signal.text().c_str()}};
    addMeasured(json, basisCase.measured);
    return json;
}

QJsonObject checkJson(const BasisCheck& check) {
    QJsonArray failures;
    for (const BasisCase& basisCase : check.cases)
        if (basisCase.measured.departs())
            failures.append(caseJson(basisCase));
    QJsonObject json = transformJson(check.transform);
    json["engine"] = nameOf(check.engine).c_str();
    json["detail"] = check.detail.c_str();
    json["passed"] = failures.empty();
    json["cases"] = qint64{std::ssize(check.cases)};
    json["sampled"] = check.sampled();
    json["worst"] = caseJson(check.worst());
    json["failures"] = failures;
    json["summary"] = check.summary().c_str();
    return json;
}

ExitStatus runCheck(const Arguments& arguments) {
    checkOutOption(arguments, arguments.find("out"));
    Transform transform =
        withShape(patternFrom(arguments, Kind::R2C), parseShape(arguments.find("shape").value_or("16x16")));
    transform.precision = arguments.choice<Precision>("precision").value_or(Precision::Double);
    const BasisCheck check =
        runBasisCheck(transform, engineFrom(arguments, "engine").value_or(engines::fftw),
                      parseInteger(arguments.find("samples").value_or("0"), "--samples"), terminalProgress());
    relayPrinted(check.engine);
    saveResult(arguments, arguments.find("out"), ToolResult::of(check));
    if (arguments.json())
        printJson(checkJson(check));
    else
        fmt::print("{}; {}\n{}\n", transform.describe(), check.detail, check.summary());
    return check.failures() == 0 ? ExitStatus::Done : ExitStatus::Differ;
}

} // namespace

Command checkCommand() {
    return {.name = "check",
            .summary = "Hold an engine against the closed forms of cosines, sines and impulses. Exits 1 on a miss.",
            .usage = "[--engine ENGINE] [--shape S] [--out FILE] [options]",
            .example = "--engine fftw --shape 16x16 --precision single",
            .options = Options{{"engine", "ENGINE", builtInNames() + "; default fftw"},
                               {"shape", "S", "The logical size; default 16x16"},
                               {"precision", "single|double", "Default: double"},
                               {"samples", "COUNT",
                                "Frequencies and positions along each axis; default all that fit in seconds"}} +
                       toolOptions(),
            .draws = true,
            .run = runCheck};
}

} // namespace ffti
