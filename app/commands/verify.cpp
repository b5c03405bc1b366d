#include "app/commands/commands.h"

#include "app/cli/routine_options.h"
#include "app/cli/terminal_progress.h"
#include "app/cli/tool_options.h"
#include "app/cli/verdict.h"
#include "core/experiment/experiment_file.h"
#include "core/libraries/fft_library.h"
#include "core/support/text.h"
#include "core/tools/shape_list.h"
#include "core/verify/verification_text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {
namespace {

/// How many axes the usual sizes have: as asked, or as few as the axes or the call can mean.
int usualRank(const Arguments& arguments, const Axes& axes, const CallPreset* call) {
    if (const auto rank = arguments.find("rank"))
        return static_cast<int>(std::clamp<Index>(parseInteger(*rank, "--rank"), -1, maxRank + 1));
    int rank = 1;
    for (const int axis : axes)
        rank = std::max(rank, axis < 0 ? -axis : axis + 1);
    if (call == nullptr || !axes.empty())
        return rank;
    const auto isNamed = [&](const char* part) { return call->name.find(part) != std::string::npos; };
    return isNamed("fft2") || isNamed("fftn") ? 2 : 1;
}

std::vector<Transform> transformsToVerify(const Arguments& arguments, const CallPreset* call) {
    Transform pattern = patternFrom(arguments, Kind::C2C);
    pattern.precision = precisionFrom(arguments).value_or(Precision::Double);
    if (call != nullptr) {
        pattern.kind = arguments.choice<Kind>("kind").value_or(call->kind);
        if (pattern.kind == Kind::C2C && call->direction == Direction::Inverse)
            pattern.direction = Direction::Inverse;
        pattern.norm = arguments.choice<Norm>("norm").value_or(call->norm);
        pattern.precision = precisionFrom(arguments).value_or(call->precision.value_or(Precision::Double));
    }
    const auto list = arguments.has("shapes") ? arguments.find("shapes") : arguments.find("shape");
    std::vector<Transform> transforms;
    for (const Shape& shape :
         list ? parseShapeList(*list) : defaultVerifyShapes(usualRank(arguments, pattern.axes, call))) {
        Transform sized = pattern;
        if (call != nullptr && pattern.axes.empty())
            sized.axes = call->axesFor(shape);
        transforms.push_back(withShape(sized, shape));
    }
    return transforms;
}

VerifyRequest verifyRequestFrom(const Arguments& arguments) {
    const auto like = arguments.find("like");
    const CallPreset* call = like ? &findCallPreset(*like) : nullptr;
    VerifyRequest request{.transforms = transformsToVerify(arguments, call), .tolerance = toleranceFrom(arguments)};
    request.fixFor = fixLibraryFrom(arguments).value_or(call != nullptr ? call->library : "");
    const auto routine = engineFrom(arguments, "engine", call);
    if (!routine)
        throw Error(
            "there is nothing to verify: give --function, --command, --python or --host; --help has an example");
    request.routine = *routine;
    return request;
}

QJsonObject sizeJson(const SizeFinding& size) {
    return {{"shape", lengthsJson(size.transform.shape)}, {"verdict", nameOf(size.verdict).c_str()},
            {"symptom", nameOf(size.symptom).c_str()},    {"error", size.shown.error},
            {"tolerance", size.shown.tolerance},          {"fftw_error", size.fftwError},
            {"summary", describe(size).c_str()}};
}

QJsonObject verificationJson(const Verification& verification) {
    QJsonObject json = diagnosisJson(verification.diagnosis);
    QJsonArray tried;
    QJsonArray leftOut;
    for (const SizeFinding& size : verification.sizes) {
        if (size.symptom == Symptom::NotTried)
            leftOut.append(lengthsJson(size.transform.shape));
        else
            tried.append(sizeJson(size));
    }
    const SizeFinding* smallest = verification.smallestFailing();
    json["smallest_failing"] = smallest != nullptr ? lengthsJson(smallest->transform.shape) : QJsonValue();
    json["shapes"] = tried;
    json["shapes_left_out"] = leftOut;
    json["transform"] = verification.decisive.testCase.transform.describe().c_str();
    json["a"] = QJsonObject{{"name", titleOf(engines::reference).c_str()},
                            {"detail", engine(engines::reference).status().detail.c_str()}};
    json["b"] = QJsonObject{{"name", titleOf(verification.request.routine).c_str()},
                            {"detail", verification.detail.c_str()},
                            {"printed", verification.decisive.printed.c_str()}};
    if (smallest != nullptr)
        json["suspect"] = "b";
    json["calls"] = qint64{verification.calls};
    json["routine_seconds"] = verification.routineSeconds;
    json["text"] = verificationText(verification).c_str();
    return json;
}

ExitStatus runVerify(const Arguments& arguments) {
    const std::vector<std::string> outs = arguments.findAll("out");
    for (const std::string& out : outs)
        if (!isExperimentFile(out))
            checkOutOption(arguments, out);
    const Verification verification = verify(verifyRequestFrom(arguments), terminalProgress());
    for (const std::string& out : outs)
        saveResult(arguments, out, ToolResult::of(verification));
    if (arguments.json())
        printJson(verificationJson(verification));
    else
        fmt::print("{}", verificationText(verification));
    if (verification.smallestFailing() != nullptr)
        return ExitStatus::Differ;
    if (!verification.obstacle.empty())
        throw Error("the trial is incomplete: {}", verification.obstacle);
    return ExitStatus::Done;
}

Options verifyOptions() {
    Options shared = toolOptions();
    for (Option& option : shared) {
        if (option.name == "kind")
            option.help = "Default: c2c";
        if (option.name == "out")
            option.help = "Save the case as .fftexp, the table as .csv, or the map as .png, .pdf or .svg; repeatable";
    }
    return Options{{"shapes", "LIST", "As in sweep; default powers of two, odd, even, prime and non-square sizes"},
                   {"shape", "S", ""},
                   {"rank", "1|2|3", "How many axes the default sizes have; default 1, or as --axes and --like need"},
                   {"precision", "P", "single, double (default), " + allNames<NumberFormat>()},
                   {"like", "CALL", "Take the transform from a call, such as numpy.rfft2 or cmsis.rfft_fast"},
                   {"tolerance", "X", "Agree up to this relative error, in place of what rounding allows"},
                   {"strict", "", ""},
                   {"fix-for", "LIBRARY", "Whose terms a fix is in: " + allLibraryIds()},
                   {"engine", "ENGINE", "Verify one of ours instead, here or on --host: " + builtInNames()}} +
           shared;
}

} // namespace

Command verifyCommand() {
    return {.name = "verify",
            .summary = "Test your own FFT at many sizes, and say why it fails and from which size. Exits 0 if it is "
                       "right, else 1.",
            .usage = "(--function LIB.so:NAME | --command COMMAND | --python MODULE:NAME | --host HOST) [options]",
            .example = "--function ./libmine.so:my_fft --kind c2c --precision single --shapes 2^1..2^12",
            .options = verifyOptions(),
            .draws = true,
            .run = runVerify};
}

} // namespace ffti
