#include "tests/benchmark/rows.h"

#include "core/io/write.h"

#include <QTemporaryDir>

namespace ffti::benchmark {
namespace {

/// A file of noise, and the two commands that draw it.
class ExportCase {
public:
    explicit ExportCase(Index side) { writeArray(path("input.npy"), noise(squareTransform(side), 0)); }

    /// The script's second side is the reference, so ours is too, with or without a GPU.
    ProcessCost runExport() const {
        return costOf({besideBenchmark("fft-inspector"), "export", "--input", path("input.npy"), "--b", "reference",
                       "--size", "1600x1000", "--out", path("ours.png")});
    }

    ProcessCost runScript(const std::string& python) const {
        return costOf({python, besideBenchmark("fft-benchmark-baseline.py"), path("input.npy"), path("theirs.png")});
    }

private:
    std::string path(const QString& name) const { return folder_.filePath(name).toStdString(); }

    QTemporaryDir folder_;
};

/// The two programs take turns, so that a change in the machine's load falls on both.
void measureExport(Index side, double speedUp, std::optional<double> memoryShare, const Report& report) {
    const std::string python = pythonWith({"scipy", "matplotlib"});
    const ExportCase files(side);
    std::vector<ProcessCost> ours;
    std::vector<ProcessCost> theirs;
    for (int run = 0; run < 5; ++run) {
        ours.push_back(files.runExport());
        theirs.push_back(files.runScript(python));
    }
    report({"export / SciPy and Matplotlib, time", medianOf(ours, &ProcessCost::seconds),
            medianOf(theirs, &ProcessCost::seconds), 1 / speedUp});
    if (memoryShare)
        report({"export / SciPy and Matplotlib, peak memory", medianOf(ours, &ProcessCost::peakBytes),
                medianOf(theirs, &ProcessCost::peakBytes), *memoryShare, Unit::Bytes});
}

void measureMemoryScaling(const Report& report) {
    report({"peak memory of export at 8192 / at 2048", ExportCase(8192).runExport().peakBytes,
            ExportCase(2048).runExport().peakBytes, 16, Unit::Bytes});
}

} // namespace

std::vector<Row> exportRows() {
    return {{"export-2048", [](const Report& report) { measureExport(2048, 7, {}, report); }},
            {"export-4096", [](const Report& report) { measureExport(4096, 7, 0.4, report); }},
            {"scale-memory", measureMemoryScaling}};
}

} // namespace ffti::benchmark
