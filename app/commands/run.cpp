#include "app/commands/commands.h"

#include "app/cli/array_options.h"
#include "app/cli/routine_options.h"
#include "app/cli/step_options.h"
#include "app/cli/verdict.h"
#include "core/analysis/norms.h"
#include "core/experiment/input.h"
#include "core/experiment/round_trip.h"
#include "ui/figure/array_file.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cmath>

namespace ffti {
namespace {

/// Nested brackets as NumPy prints them, with every digit, so that `read` gives the same array back.
void printValues(const Array& array) {
    const Shape& shape = array.shape();
    array.visit([&]<typename T>(std::span<const T> values) {
        Position position(shape.size());
        int opened = array.rank();
        for (const T value : values) {
            fmt::print("{:{}}{}{}", "", opened > 0 ? array.rank() - opened : 0, std::string(opened, '['),
                       std::real(value));
            if constexpr (isComplexValue<T>)
                fmt::print("{:+}j", value.imag());
            const bool more = advance(position, shape);
            opened = static_cast<int>(std::find_if(position.rbegin(), position.rend(), [](Index i) { return i != 0; }) -
                                      position.rbegin());
            fmt::print("{}{}", std::string(opened, ']'),
                       !more               ? "\n"
                       : opened > 0        ? ",\n"
                       : array.rank() == 1 ? ",\n "
                                           : ", ");
        }
    });
}

QJsonArray valuesJson(const Array& array) {
    QJsonArray values;
    for (Index i = 0; i < array.size(); ++i) {
        const Complex value = array.at(i);
        values.append(array.isComplex() ? QJsonValue(QJsonArray{value.real(), value.imag()})
                                        : QJsonValue(value.real()));
    }
    return values;
}

/// The steps act on the spectrum, whether that is the transform's input or its result.
EngineResult resultOf(const Experiment& experiment, const EngineSpec& id, bool comesBack) {
    // The user's code runs only the one transform that it was written for.
    Engine& forSteps = engine(isUsersCode(id) ? engines::fftw : id);
    const Transform& transform = experiment.transform;
    const Array input = inputOf(*experiment.signal, transform).values;
    if (transform.isInverse())
        return engine(id).run(transform, shaped(input, experiment.steps, transform, forSteps));
    EngineResult forward = engine(id).run(transform, input);
    forward.values = shaped(forward.values, experiment.steps, transform, forSteps);
    if (!comesBack)
        return forward;
    EngineResult back = forSteps.run(wayBack(transform), forward.values);
    back.notes = forward.notes;
    back.timing.plan += forward.timing.plan;
    back.timing.transfer += forward.timing.transfer;
    back.timing.transform += forward.timing.transform;
    return back;
}

ExitStatus runTransform(const Arguments& arguments) {
    Request request = requestFrom(arguments, false, "engine");
    const EngineSpec id =
        hasRoutine(arguments) ? *request.experiment.b.engine() : arguments.engine("engine").value_or(engines::fftw);
    const EngineResult result = resultOf(request.experiment, id, arguments.has("round-trip"));
    relayPrinted(id);
    for (const EngineNote& note : result.notes)
        request.warnings.push_back({note.id, note.message});
    if (const Index spoiled = measureError(result.values, result.values).nonFinite; spoiled > 0)
        request.warnings.push_back(
            {"not-finite", fmt::format("{} of the result's {} values are NaN or infinite. One such sample spoils "
                                       "every bin: look for one in the input, or for 0/0 or log(0) in a formula.",
                                       spoiled, result.values.size())});
    const auto out = arguments.find("out");
    if (out)
        saveArray(*out, result.values, request.experiment.sampleRate);

    if (arguments.json()) {
        QJsonObject json{{"engine", QString::fromStdString(nameOf(id))},
                         {"detail", QString::fromStdString(engine(id).status().detail)},
                         {"shape", lengthsJson(result.values.shape())},
                         {"type", QString::fromStdString(nameOf(result.values.type()))},
                         {"seconds", QJsonObject{{"plan", result.timing.plan},
                                                 {"transfer", result.timing.transfer},
                                                 {"transform", result.timing.transform}}},
                         {"warnings", warningsJson(request.warnings)}};
        json.insert(out ? "out" : "values", out ? QJsonValue(QString::fromStdString(*out)) : valuesJson(result.values));
        printJson(json);
        return ExitStatus::Done;
    }
    printWarnings(request.warnings);
    if (out)
        fmt::print("Wrote {}: {} {} from {}\n", *out, formatShape(result.values.shape()), nameOf(result.values.type()),
                   titleOf(id));
    else
        printValues(result.values);
    return ExitStatus::Done;
}

} // namespace

Command runEngineCommand() {
    return {.name = "run",
            .summary = "Run one transform, and print or save its result.",
            .usage = "(--input ARRAY | --signal SPEC --shape S) [--engine ENGINE] [--out FILE] [options]",
            .example = "--signal cosine:k=3,5 --shape 16x16 --engine fftw --out spectrum.npy",
            .options = Options{{"engine", "ENGINE", builtInNames() + "; default fftw"},
                               {"out", "FILE", "Save as NPY, MAT, CSV, WAV, PNG or raw, by the extension"},
                               {"round-trip", "",
                                "Give the signal that comes back from the spectrum; with no steps, the input"}} +
                       routineOptions() + signalAndTransformOptions() + stepOptions() + readOptions({"input"}),
            .run = runTransform};
}

} // namespace ffti
