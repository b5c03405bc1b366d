#include "tests/benchmark/measure.h"

#include "core/signals/generate.h"
#include "core/support/stopwatch.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <QProcess>

#include <filesystem>

namespace ffti::benchmark {
namespace {

QStringList wordsOf(const std::vector<std::string>& command) {
    QStringList words;
    std::ranges::transform(command, std::back_inserter(words), QString::fromStdString);
    return words;
}

} // namespace

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double medianSeconds(int runs, int warmUps, const std::function<void(int)>& work) {
    std::vector<double> times;
    for (int run = 0; run < warmUps + runs; ++run) {
        const Stopwatch watch;
        work(run);
        if (run >= warmUps)
            times.push_back(watch.seconds());
    }
    return median(times);
}

ProcessCost costOf(const std::vector<std::string>& command, int status) {
    QProcess launcher;
    launcher.start(QString::fromStdString(besideBenchmark("fft-benchmark-launcher")), wordsOf(command));
    if (!launcher.waitForFinished(-1) || launcher.exitCode() != status)
        throw Error("'{}' failed: {}", fmt::join(command, " "),
                    launcher.readAllStandardError().simplified().toStdString());
    const QByteArrayList words = launcher.readAllStandardOutput().simplified().split(' ');
    return {words.value(words.size() - 2).toDouble(), words.back().toDouble(), words.front().toDouble()};
}

std::string pythonWith(const std::vector<std::string>& modules) {
    const std::string probe = fmt::format("from importlib.util import find_spec; exit(not all(map(find_spec, ['{}'])))",
                                          fmt::join(modules, "', '"));
    for (const char* python : {"/usr/bin/python3", "python3"})
        if (QProcess::execute(python, wordsOf({"-c", probe})) == 0)
            return python;
    throw Skipped("no python3 has {}", fmt::join(modules, " and "));
}

std::string besideBenchmark(std::string_view name) {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Transform squareTransform(Index side) {
    return Transform::of(Kind::R2C, {side, side}, Precision::Single);
}

Array noise(const Transform& transform, int seed) {
    return generate(SignalSpec::parse(fmt::format("random:seed={}", seed)), transform);
}

} // namespace ffti::benchmark
