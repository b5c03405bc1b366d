#include "core/signals/closed_form.h"
#include "core/signals/generate.h"
#include "core/signals/window.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"

#include <QTest>

#include <cmath>
#include <numbers>

using namespace ffti;
using test::errorOf;

namespace {

Array made(std::string_view spec, const Shape& shape, Kind kind = Kind::R2C) {
    return generate(SignalSpec::parse(spec), Transform::of(kind, shape));
}

} // namespace

class SignalsTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheseSamples_data() {
        using Samples = std::vector<double>;
        QTest::addColumn<Samples>("samples");
        const double half = std::exp(-0.5);
        QTest::newRow("cosine") << Samples{1, 0, -1, 0};
        QTest::newRow("sine:k=-1:amp=2") << Samples{0, -2, 0, 2};
        QTest::newRow("cosine:k=0.5") << Samples{1, std::sqrt(0.5), 0, -std::sqrt(0.5)};
        QTest::newRow("impulse:at=-1 + constant:amp=1e+1") << Samples{10, 10, 10, 11};
        QTest::newRow("box:width=2,at=3") << Samples{1, 0, 0, 1};
        QTest::newRow("gaussian:sigma=1;at=0") << Samples{1, half, std::exp(-2), half};
        QTest::newRow("chirp:from=0:to=8") << Samples{1, 0, 1, 0};
    }
    void givesTheseSamples() {
        QFETCH(std::vector<double>, samples);
        QVERIFY(test::relativeError(made(QTest::currentDataTag(), {4}), arrayOf({4}, samples)) < 3e-16);
        const SignalSpec spec = SignalSpec::parse(QTest::currentDataTag());
        QVERIFY(SignalSpec::parse(spec.text()) == spec);
    }

    void refusesBadSpecs_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("sawtooth") << "unknown signal 'sawtooth'";
        QTest::newRow("cosine:at=3") << "no option 'at=3'";
        QTest::newRow("cosine:k=one") << "needs a number";
        QTest::newRow("cosine:amp=nan") << "needs a number";
        QTest::newRow("cosine:k=nan") << "within 1e15";
        QTest::newRow("cosine:k=1,2,3") << "one for each axis";
        QTest::newRow("impulse:at=4") << "from 0 to 3";
        QTest::newRow("impulse:at=0.5") << "whole number";
        QTest::newRow("basis:of=tan") << "cos or sin";
        QTest::newRow("gaussian:sigma=0") << "above 0";
        QTest::newRow("random:seed=-1") << "from 0 up";
        QTest::newRow("exponential") << "choose C2C";
    }
    void refusesBadSpecs() {
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([] { made(QTest::currentDataTag(), {4, 4}); }), message);
    }

    void reducesAnglesExactly() {
        constexpr Index length = 4096;
        const Array wave = made("cosine:k=2001", {length});
        for (Index n = 0; n < length; ++n) {
            const long double exact = std::cos(2 * std::numbers::pi_v<long double> * (2001 * n % length) / length);
            QVERIFY(std::abs(wave.at(n).real() - exact) <= 0x1p-52);
        }
    }

    void closedFormsMatchTheDirectDft_data() {
        QTest::addColumn<bool>("real");
        for (const char* spec : {"cosine:k=2", "sine:k=-7", "basis:k=1:of=sin", "cosine:k=1.3", "sine:k=1000.7",
                                 "impulse:at=-1", "constant:amp=3", "box", "box:width=3:at=4", "box:width=99:at=1",
                                 "box:width=0+impulse", "cosine:k=0+sine:k=0.001:amp=50"})
            QTest::newRow(spec) << true;
        QTest::newRow("exponential:k=2") << false;
        QTest::newRow("exponential:k=-2.5") << false;
    }
    void closedFormsMatchTheDirectDft() {
        QFETCH(bool, real);
        const SignalSpec spec = SignalSpec::parse(QTest::currentDataTag());
        const std::vector<Transform> transforms{
            Transform::of(Kind::C2C, {1}),
            Transform::of(real ? Kind::R2C : Kind::C2C, {301}),
            Transform::of(real ? Kind::R2C : Kind::C2C, {5, 8}),
            {.kind = Kind::C2C, .shape = {6, 5}, .axes = {0, 1}, .direction = Direction::Inverse, .norm = Norm::Ortho},
            {.kind = real ? Kind::R2C : Kind::C2C, .shape = {6, 5, 4}, .axes = {2, 0}, .norm = Norm::Forward}};
        for (const Transform& transform : transforms) {
            const Array direct = test::directDft(transform, generate(spec, transform));
            const double error = test::relativeError(closedFormSpectrum(spec, transform).value(), direct);
            QVERIFY2(error < 1e-15, fmt::format("{}: {}", transform.describe(), error).c_str());
        }
    }

    void otherSignalsHaveNoClosedForm() {
        QVERIFY(!closedFormSpectrum(SignalSpec::parse("cosine+random"), Transform::of(Kind::R2C, {8})));
        QVERIFY(!closedFormSpectrum(SignalSpec::parse("cosine"), Transform::of(Kind::C2R, {8})));
    }

    void noiseIsSeededAndHasItsMoments() {
        for (const auto& [name, variance] : {std::pair{"random", 1.0 / 12}, std::pair{"normal", 1.0}}) {
            const Array noise = made(name, {300, 500}, Kind::C2C);
            Complex mean = 0;
            Complex neighbours = 0;
            double power = 0;
            const auto count = static_cast<double>(noise.size());
            for (Index i = 0; i < noise.size(); ++i) {
                mean += noise.at(i) / count;
                neighbours += noise.at(i) * std::conj(noise.at((i + 1) % noise.size())) / count;
                power += std::norm(noise.at(i)) / count;
            }
            QVERIFY(std::abs(mean) < 0.01 && std::abs(neighbours) < 0.02 * power);
            QVERIFY(std::abs(power / (2 * variance) - 1) < 0.02);
        }
        QCOMPARE(test::relativeError(made("random:seed=7", {99}), made("random:seed=7", {99})), 0.0);
        QVERIFY(test::relativeError(made("random:seed=7", {99}), made("random:seed=8", {99})) > 1);
    }

    void onlyTheValidHalfSpectrumSurvivesARoundTrip() {
        for (const Axes& axes : std::vector<Axes>{{2}, {1}, {0, 1, 2}, {2, 1}, {1, 0}}) {
            const Transform back{.kind = Kind::C2R, .shape = {4, 5, 6}, .axes = axes, .norm = Norm::Backward};
            const auto loss = [&](const char* name) {
                const Array half = generate(SignalSpec::parse(name), back);
                return test::relativeError(test::directDft(back.inverted(), test::directDft(back, half)), half);
            };
            QVERIFY(loss("hermitian") < 1e-15);
            QVERIFY(loss("random") > 0.1);
        }
    }

    void windowsArePeriodic() {
        const auto weights = [](Window window) { return windowed(made("constant", {4}), window, {0}); };
        QVERIFY(test::relativeError(weights(Window::Hann), arrayOf<double>({4}, {0, 0.5, 1, 0.5})) < 1e-15);
        QVERIFY(test::relativeError(weights(Window::Hamming), arrayOf<double>({4}, {0.08, 0.54, 1, 0.54})) < 1e-15);
        QVERIFY(test::relativeError(weights(Window::Blackman), arrayOf<double>({4}, {0, 0.34, 1, 0.34})) < 1e-15);
        QVERIFY(test::relativeError(weights(Window::Bartlett), arrayOf<double>({4}, {0, 0.5, 1, 0.5})) < 1e-15);
        const Array rows = windowed(made("constant", {2, 2}), Window::Hann, {0});
        QCOMPARE(test::relativeError(rows, arrayOf<double>({2, 2}, {0, 0, 1, 1})), 0.0);
    }
};

QTEST_GUILESS_MAIN(SignalsTest)
#include "signals_test.moc"
