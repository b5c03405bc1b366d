#include "tests/benchmark/rows.h"

#include "core/io/write.h"

#include <QTemporaryDir>

namespace ffti::benchmark {
namespace {

/// The two programs take turns, so that a change in the machine's load falls on both.
void measureExport(Index side, double speedUp, std::optional<double> memoryShare, const Report& report) {
    constexpr int runs = 5;
    const std::string python = pythonWith({"scipy", "matplotlib"});
    const QTemporaryDir folder;
    const std::string input = folder.filePath("input.npy").toStdString();
    const std::string figure = folder.filePath("figure.png").toStdString();
    writeArray(input, noise(squareTransform(side), 0));
    // The script's second side is the reference, so ours is too, with or without a GPU.
    const std::vector<std::string> exporter{besideBenchmark("fft-inspector"),
                                            "export",
                                            "--input",
                                            input,
                                            "--b",
                                            "reference",
                                            "--size",
                                            "1600x1000",
                                            "--out",
                                            figure};
    const std::vector<std::string> script{python, besideBenchmark("fft-benchmark-baseline.py"), input, figure};
    std::vector<ProcessCost> ours;
    std::vector<ProcessCost> theirs;
    for (int run = 0; run < runs; ++run) {
        ours.push_back(costOf(exporter));
        theirs.push_back(costOf(script));
    }
    report({"export / SciPy and Matplotlib, time", medianOf(ours, &ProcessCost::seconds),
            medianOf(theirs, &ProcessCost::seconds), 1 / speedUp});
    if (memoryShare)
        report({"export / SciPy and Matplotlib, peak memory", medianOf(ours, &ProcessCost::peakBytes),
                medianOf(theirs, &ProcessCost::peakBytes), *memoryShare, Unit::Bytes});
}

} // namespace

std::vector<Row> exportRows() {
    return {{"export-2048", [](const Report& report) { measureExport(2048, 6, {}, report); }},
            {"export-4096", [](const Report& report) { measureExport(4096, 4, 0.45, report); }}};
}

} // namespace ffti::benchmark
