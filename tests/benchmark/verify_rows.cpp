#include "tests/benchmark/rows.h"

#include "core/engines/engine.h"
#include "core/io/write.h"
#include "core/support/stopwatch.h"
#include "tests/support/program.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace ffti::benchmark {
namespace {

QJsonObject agreement(const QStringList& arguments) {
    const QString program = QString::fromStdString(besideBenchmark("fft-inspector"));
    QJsonObject json = QJsonDocument::fromJson(test::outputOf(program, arguments + QStringList{"--json"})).object();
    if (json["verdict"] != "agree")
        throw Error("{} found no agreement", arguments[0].toStdString());
    return json;
}

void measureVerify(const Report& report) {
    const Transform transform = Transform::of(Kind::C2C, {4096}, Precision::Single);
    const QTemporaryDir folder;
    const QString input = folder.filePath("input.npy");
    const QString observed = folder.filePath("observed.npy");
    writeArray(input.toStdString(), noise(transform, 0));
    writeArray(observed.toStdString(), engine(engines::fftw).run(transform, noise(transform, 0)).values);
    const QString function = QString::fromStdString(besideBenchmark("fft-benchmark-routine.so")) + ":radix2";

    // They take turns, so that a change in the machine's load falls on both.
    std::vector<double> verifying;
    std::vector<double> diagnosing;
    for (int run = 0; run < 9; ++run) {
        Stopwatch watch;
        const QJsonObject verified =
            agreement({"verify", "--function", function, "--precision", "single", "--shapes", "2^1..2^12"});
        verifying.push_back(watch.lap() - verified["routine_seconds"].toDouble());
        agreement({"diagnose", "--input", input, "--observed", observed});
        diagnosing.push_back(watch.lap());
    }
    report({"verify of 12 sizes, less the routine's time / diagnose", median(verifying), median(diagnosing), 20});
}

} // namespace

std::vector<Row> verifyRows() {
    return {{"verify", measureVerify}};
}

} // namespace ffti::benchmark
