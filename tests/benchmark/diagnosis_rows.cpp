#include "tests/benchmark/rows.h"

#include "core/array/operations.h"
#include "core/diagnosis/diagnosis.h"
#include "core/engines/engine.h"

namespace ffti::benchmark {
namespace {

using Bin = std::complex<float>;

Array conjugated(const Array& spectrum) {
    ArrayBuilder<Bin> result(spectrum.shape());
    std::ranges::transform(spectrum.values<Bin>(), result.data(), [](Bin bin) { return std::conj(bin); });
    return result.finish();
}

/// fftshift along the first axis.
Array rowsShifted(const Array& spectrum) {
    ArrayBuilder<Bin> result(spectrum.shape());
    const auto bins = spectrum.values<Bin>();
    std::rotate_copy(bins.begin(), bins.begin() + spectrum.size() / 2, bins.end(), result.data());
    return result.finish();
}

/// From an input and an observed result to the verdict, the reference's transform included.
void measureDiagnosis(const Report& report) {
    const Transform transform = squareTransform(2048);
    const Array input = noise(transform, 0);
    const auto fftw = [](const Transform& planned, const Array& values) {
        return engine(EngineId::Fftw).run(planned, values).values;
    };
    const auto secondsFor = [&](const std::string& what, const Array& observed, Verdict expected) {
        const Evidence evidence{.transform = transform, .input = Dataset{input}, .observed = {observed}};
        return medianSeconds(5, 1, [&](int) {
            if (const Verdict verdict = diagnose(evidence).verdict; verdict != expected)
                throw Error("{} came out as {}, not {}", what, nameOf(verdict), nameOf(expected));
        });
    };
    const Array right = fftw(transform, input);
    const double agreeing = secondsFor("the right result", right, Verdict::Agree);
    const auto measure = [&](const std::string& what, const Array& observed, Verdict expected) {
        report({fmt::format("{} ({}) / agree", nameOf(expected), what), secondsFor(what, observed, expected), agreeing,
                expected == Verdict::Explained ? 8.0 : 20.0});
    };
    const double oneOverN = 1 / static_cast<double>(transform.length());
    Transform rowsOnly = transform;
    rowsOnly.axes = {1};
    measure("scale", scaled(right, oneOverN), Verdict::Explained);
    measure("axes", fftw(rowsOnly, input), Verdict::Explained);
    measure("order", fftw(transform, toColumnMajor(input)), Verdict::Explained);
    measure("sign, shift and scale", scaled(rowsShifted(conjugated(right)), oneOverN), Verdict::Explained);
    measure("another signal's spectrum", fftw(transform, noise(transform, 1)), Verdict::Unexplained);
}

} // namespace

std::vector<Row> diagnosisRows() {
    return {{"diagnosis", measureDiagnosis}};
}

} // namespace ffti::benchmark
