#include "tests/benchmark/rows.h"

#include "core/engines/engine.h"
#include "core/tools/measured_error.h"

namespace ffti::benchmark {
namespace {

constexpr int runs = 41;

double warmCufftSeconds(const Transform& transform) {
    // More inputs than any processor's cache holds, taken in turn.
    constexpr Index inputBytes = 1 << 30;
    std::vector<Array> inputs(std::max<Index>(4, inputBytes / 4 / elementCount(transform.shape)));
    for (int seed = 0; seed < std::ssize(inputs); ++seed)
        inputs[seed] = noise(transform, seed);
    Array input;
    // Each result is held until the next is there, as in the window.
    Array result;
    const double seconds = medianSeconds(runs, 3, [&](int run) {
        input = inputs[run % inputs.size()];
        result = engine(engines::cufft).run(transform, input).values;
    });
    if (MeasuredError::of(result, engine(engines::fftw).run(transform, input).values, transform).departs())
        throw Error("cuFFT's last result differs from FFTW's");
    return seconds;
}

double secondsPrintedBy(std::vector<std::string> command, Index side) {
    command.insert(command.end(), {std::to_string(side), std::to_string(runs)});
    return costOf(command).printed;
}

void measureGpu(Index side, const Report& report) {
    if (const EngineStatus status = engine(engines::cufft).status(); !status.available)
        throw Skipped("{}", status.detail);
    const double ours = warmCufftSeconds(squareTransform(side));
    report(
        {"warm cuFFT side / pinned floor", ours, secondsPrintedBy({besideBenchmark("fft-benchmark-floor")}, side), 2});
    report({"warm cuFFT side / CuPy", ours,
            secondsPrintedBy({pythonWith({"cupy"}), besideBenchmark("fft-benchmark-cupy_baseline.py")}, side), 1});
}

} // namespace

std::vector<Row> gpuRows() {
    std::vector<Row> rows;
    for (const Index side : {2048, 4096, 8192})
        rows.push_back({fmt::format("gpu-{}", side), [side](const Report& report) { measureGpu(side, report); }});
    return rows;
}

} // namespace ffti::benchmark
