#include "tests/diagnosis/values.h"

#include <QTest>

#include <gsl/gsl_fft_complex.h>
#include <kissfft/kiss_fft.h>

using namespace ffti;
using namespace ffti::test;

namespace {

Values kissFft(const Values& input, bool inverse) {
    const std::unique_ptr<kiss_fft_state, decltype(&free)> plan(
        kiss_fft_alloc(static_cast<int>(input.size()), inverse ? 1 : 0, nullptr, nullptr), free);
    std::vector<kiss_fft_cpx> in;
    for (const Complex value : input.cells)
        in.push_back({static_cast<float>(value.real()), static_cast<float>(value.imag())});
    std::vector<kiss_fft_cpx> out(in.size());
    kiss_fft(plan.get(), in.data(), out.data());
    return input.mapped([&](Complex, Index k) { return Complex(out[k].r, out[k].i); });
}

Values gslFft(Values values, bool inverse) {
    const std::size_t length = values.cells.size();
    const std::unique_ptr<gsl_fft_complex_wavetable, decltype(&gsl_fft_complex_wavetable_free)> table(
        gsl_fft_complex_wavetable_alloc(length), gsl_fft_complex_wavetable_free);
    const std::unique_ptr<gsl_fft_complex_workspace, decltype(&gsl_fft_complex_workspace_free)> work(
        gsl_fft_complex_workspace_alloc(length), gsl_fft_complex_workspace_free);
    gsl_fft_complex_transform(reinterpret_cast<double*>(values.cells.data()), 1, length, table.get(), work.get(),
                              inverse ? gsl_fft_backward : gsl_fft_forward);
    return values;
}

} // namespace

/// Right results of libraries that are none of our engines must be accepted.
class OtherLibrariesTest : public QObject {
    Q_OBJECT

private slots:
    void acceptsTheirResults_data() {
        QTest::addColumn<bool>("kiss");
        QTest::addColumn<Index>("length");
        for (const bool kiss : {true, false})
            for (const Index length : {2, 7, 16, 60, 97, 256, 1000, 4096})
                QTest::addRow("%s, %td", kiss ? "KissFFT" : "GSL", length) << kiss << length;
    }

    void acceptsTheirResults() {
        QFETCH(bool, kiss);
        QFETCH(Index, length);
        std::mt19937 random(length);
        for (const bool inverse : {false, true}) {
            Transform transform = Transform::of(Kind::C2C, {length}, kiss ? Precision::Single : Precision::Double);
            transform.direction = inverse ? Direction::Inverse : Direction::Forward;
            const Values noisy = randomInput(transform, random);
            const Values ramp = noisy.mapped([](Complex, Index n) { return static_cast<double>(n); });
            for (const Values& input : {noisy, ramp}) {
                const Values result = kiss ? kissFft(input, inverse) : gslFft(input, inverse);
                const Diagnosis diagnosis = diagnose(evidenceOf(transform, input, result));
                QVERIFY2(diagnosis.verdict == Verdict::Agree, diagnosis.headline.c_str());
            }
        }
    }
};

QTEST_GUILESS_MAIN(OtherLibrariesTest)
#include "other_libraries_test.moc"
