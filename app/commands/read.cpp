#include "app/commands/commands.h"

#include "app/cli/array_options.h"
#include "core/io/describe.h"
#include "core/io/npy.h"
#include "core/io/source.h"
#include "core/io/write.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {
namespace {

void save(const Arguments& arguments, const FoundArray& found) {
    const Array& values = found.dataset.values;
    const auto out = arguments.find("out");
    const bool hasNpyOptions =
        arguments.has("out-type") || arguments.has("out-byte-order") || arguments.has("out-order");
    if (!hasNpyOptions) {
        if (out)
            writeArray(*out, values, found.sampleRate);
        return;
    }
    if (!out || lowerCaseExtension(*out) != ".npy")
        throw Error("--out-type, --out-byte-order and --out-order apply to NPY: add --out FILE.npy");
    NpyOptions options{.byteOrder = arguments.choice<ByteOrder>("out-byte-order").value_or(ByteOrder::Little),
                       .order = arguments.choice<Order>("out-order").value_or(Order::RowMajor)};
    if (const auto type = arguments.find("out-type"))
        options.type = StoredType::parse(*type, "--out-type");
    writeNpy(*out, values, options);
}

QJsonObject toJson(const FoundArray& found) {
    const Dataset& dataset = found.dataset;
    QJsonArray gaps;
    for (const Gap& gap : dataset.printing ? dataset.printing->gaps : std::vector<Gap>{})
        gaps.append(QJsonObject{{"axis", gap.axis}, {"before", qint64{gap.before}}});
    QJsonArray notes;
    for (const ReadNote& note : found.notes)
        notes.append(QString::fromStdString(withFlags(note)));
    return {{"name", QString::fromStdString(dataset.name)},
            {"format", QString::fromStdString(found.format)},
            {"shape", lengthsJson(dataset.values.shape())},
            {"type", QString::fromStdString(nameOf(dataset.values.type()))},
            {"storedType", QString::fromStdString(found.storedType)},
            {"digits", dataset.printing ? QJsonValue(dataset.printing->digits) : QJsonValue()},
            {"missing", qint64{dataset.missingCount()}},
            {"gaps", gaps},
            {"notes", notes}};
}

void printFirstValues(const Array& values) {
    constexpr Index shown = 4;
    constexpr int digits = 6;
    fmt::print("Values: ");
    for (Index i = 0; i < std::min(shown, values.size()); ++i)
        fmt::print("{}{}", i > 0 ? ", " : "",
                   values.isComplex() ? formatComplex(values.at(i), digits)
                                      : fmt::format("{:.{}g}", values.at(i).real(), digits));
    fmt::print("{}\n", values.size() > shown ? ", ..." : "");
}

ExitStatus read(const Arguments& arguments) {
    const FoundArray found = readArgument(arguments.positional().front(), arguments);
    save(arguments, found);
    const auto out = arguments.find("out");
    if (arguments.json()) {
        QJsonObject json = toJson(found);
        if (out)
            json["out"] = QString::fromStdString(*out);
        printJson(json);
        return ExitStatus::Done;
    }
    fmt::print("{}: {}\n", found.dataset.name, describe(found));
    printFirstValues(found.dataset.values);
    for (const ReadNote& note : found.notes)
        fmt::print("Note: {}\n", withFlags(note));
    if (out)
        fmt::print("Wrote {}\n", *out);
    return ExitStatus::Done;
}

} // namespace

Command readCommand() {
    return {.name = "read",
            .summary = "Say what was understood of an array, and convert it.",
            .usage = "(FILE | FILE:NAME | FILE:2 | -) [--out FILE] [options]",
            .example = "results.mat:Y --out y.npy",
            .options =
                Options{{"out", "FILE", "Save as NPY, MAT, CSV, WAV or raw, by the extension; missing cells are NaN"},
                        {"out-type", "T", "The NPY file's type, such as float16, int32 or complex64"},
                        {"out-byte-order", "little|big", "The NPY file's byte order"},
                        {"out-order", "row|column", "The NPY file's memory order"}} +
                readOptions(),
            .positionalCount = 1,
            .run = read};
}

} // namespace ffti
