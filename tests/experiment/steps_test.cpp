#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/experiment/assessment.h"
#include "core/experiment/edits.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/input.h"
#include "core/experiment/json_archive.h"
#include "core/experiment/round_trip.h"
#include "core/experiment/spectral_mask.h"
#include "core/signals/generate.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"

#include <QTemporaryDir>
#include <QTest>

#include <numbers>

using namespace ffti;
using namespace ffti::test;

namespace {

constexpr double pi = std::numbers::pi;

Array arrayFrom(const Shape& shape, const std::function<Complex(const Position&)>& valueAt) {
    ArrayBuilder<Complex> values(shape);
    for (Index i = 0; i < values.size(); ++i)
        values[i] = valueAt(positionOf(i, shape));
    return values.finish();
}

Array comesBack(const Experiment& experiment) {
    return evaluate(returnExperiment(*evaluate(experiment)))->a.values();
}

/// A random signal, and what direct sums over its whole spectrum make of it.
struct Case {
    Case(Kind kind, const Shape& shape) : transform(Transform::of(kind, shape)), signal(another(shape)) {}

    Array another(const Shape& shape) { return randomArray(shape, transform.inputType(), random); }
    Array wholeSpectrum(const Array& values) const {
        return directDft(Transform::of(Kind::C2C, transform.shape), converted(values, ElementType::Complex128));
    }
    Array ours(const Steps& steps) const {
        return comesBack({.signal = Signal{Dataset{signal}}, .transform = transform, .steps = steps});
    }
    Array direct(const std::function<Complex(Complex, const Position&)>& change) const {
        const Array spectrum = wholeSpectrum(signal);
        Transform inverse = Transform::of(Kind::C2C, transform.shape);
        inverse.direction = Direction::Inverse;
        inverse.norm = Norm::Backward;
        return directDft(
            inverse, arrayFrom(transform.shape, [&](const Position& bin) { return change(spectrum.at(bin), bin); }));
    }
    double frequencyOf(const Position& bin) const {
        double square = 0;
        for (int axis = 0; axis < transform.rank(); ++axis)
            square += std::pow(
                std::remainder(static_cast<double>(bin[axis]) / static_cast<double>(transform.shape[axis]), 1), 2);
        return std::sqrt(square);
    }

    std::mt19937 random{7};
    Transform transform;
    Array signal;
};

std::vector<Case> allCases() {
    std::vector<Case> cases;
    for (const Kind kind : {Kind::R2C, Kind::C2C})
        for (const Shape& shape : std::vector<Shape>{{15}, {20}, {6, 9}, {7, 10}, {5, 4, 7}, {4, 5, 6}})
            cases.emplace_back(kind, shape);
    return cases;
}

Experiment generatedOn(std::string_view spec, const Shape& shape) {
    return {.signal = Signal{SignalSpec::parse(spec)}, .transform = Transform::of(Kind::R2C, shape)};
}

} // namespace

#define VERIFY_CLOSE(ours, direct) QVERIFY2(relativeError(ours, direct) < 1e-12, each.transform.describe().c_str())

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void aLastMaskGivesTheSameByTheShortWay() {
        const Steps steps{Filter::parse("lowpass:cutoff=0.2:edge=gaussian", 0)};
        for (Case& each : allCases())
            for (const Norm norm : {Norm::None, Norm::Ortho, Norm::Forward}) {
                const Array direct = each.direct([&](Complex value, const Position& bin) {
                    return value * std::pow(0.5, std::pow(each.frequencyOf(bin) / 0.2, 2));
                });
                Transform transform = each.transform;
                transform.norm = norm;
                transform.placement = Placement::InPlace;
                const Array spectrum = directDft(transform, each.signal);
                for (const EngineSpec& by : {engines::fftw, engines::reference})
                    VERIFY_CLOSE(returnedThrough(SpectralMask(steps, transform), spectrum, transform, by), direct);
            }
    }

    void aSecondSignalFollowsTheShapeAndStrokesGo() {
        Experiment before = generatedOn("random", {8, 8, 8});
        before.steps = {Brush{{BrushStroke::parse("1,2,3", false)}},
                        Combination{Combination::Use::Convolution, SignalSpec::parse("impulse:at=0,7,7")}};
        Experiment edited = before;
        setShape(edited, {4, 6});
        dropOutdated(edited, before);
        const Steps wanted{Combination{Combination::Use::Convolution, SignalSpec::parse("impulse:at=0,5")}};
        QVERIFY(edited.steps == wanted);
    }

    void aStepThatDoesNotFitHidesNoCause() {
        Experiment experiment = generatedOn("random", {16});
        experiment.b.planted = {{"sign", "output-conjugated", {}}};
        experiment.steps = {
            Combination{Combination::Use::Convolution, Dataset{ArrayBuilder<double>({17}, 1).finish()}}};
        QCOMPARE(assess(*evaluate(experiment)).diagnosis.explanations.at(0).chain.at(0).cause, "sign");
    }

    void filtersMatchDirectSums() {
        const auto bell = [](double x) { return std::pow(0.5, x * x); };
        // Bins lie exactly on 0.2 and 0.4, and belong to the band.
        const auto within = [](double f, double low, double high) {
            return f > low - 1e-9 && f < high + 1e-9 ? 1.0 : 0.0;
        };
        const std::map<std::string, std::function<double(double)>> gains{
            {"lowpass:cutoff=0.2", [&](double f) { return within(f, 0, 0.2); }},
            {"highpass:cutoff=200Hz", [&](double f) { return within(f, 0.2, 9); }},
            {"bandpass:low=0.2:high=0.4", [&](double f) { return within(f, 0.2, 0.4); }},
            {"notch:low=0.2:high=400 Hz", [&](double f) { return 1 - within(f, 0.2, 0.4); }},
            {"sharpen:cutoff=0.2:amount=3", [&](double f) { return 1 + 3 * within(f, 0.2, 9); }},
            {"lowpass:cutoff=0.2:edge=gaussian", [&](double f) { return bell(f / 0.2); }},
            {"highpass:cutoff=0.2:edge=gaussian", [&](double f) { return 1 - bell(f / 0.2); }},
            {"bandpass:low=0.2:high=0.4:edge=gaussian", [&](double f) { return bell((f - 0.3) / 0.1); }},
            {"notch:low=0.2:high=0.4:edge=gaussian", [&](double f) { return 1 - bell((f - 0.3) / 0.1); }}};
        for (const Case& each : allCases())
            for (const auto& filter : gains)
                VERIFY_CLOSE(each.ours({Filter::parse(filter.first, 1000)}),
                             each.direct([&](Complex value, const Position& bin) {
                                 return value * filter.second(each.frequencyOf(bin));
                             }));
    }

    void phasesAndMagnitudesMatchDirectSums() {
        for (Case& each : allCases()) {
            VERIFY_CLOSE(each.ours({}), each.signal);
            VERIFY_CLOSE(each.ours({Keep::Magnitude}),
                         each.direct([](Complex value, const Position&) { return std::abs(value); }));
            VERIFY_CLOSE(each.ours({Keep::Phase}),
                         each.direct([](Complex value, const Position&) { return std::polar(1.0, std::arg(value)); }));
            const Array other = each.another(each.transform.shape);
            const Array phases = each.wholeSpectrum(other);
            VERIFY_CLOSE(each.ours({Combination{Combination::Use::Phase, Dataset{other}}}),
                         each.direct([&](Complex value, const Position& bin) {
                             return std::polar(std::abs(value), std::arg(phases.at(bin)));
                         }));
        }
    }

    void convolutionIsCircularUnlessPadded() {
        for (Case& each : allCases())
            for (const int padding : {1, 2}) {
                const Array kernel = each.another(Shape(each.transform.rank(), 3));
                Experiment experiment{.signal = Signal{Dataset{each.signal}}, .transform = each.transform};
                experiment.transform.norm = padding == 1 ? Norm::Ortho : Norm::None;
                experiment.steps = {Combination{Combination::Use::Convolution, Dataset{kernel}}};
                setPadding(experiment, padding);
                const Array direct = arrayFrom(experiment.transform.shape, [&](const Position& at) {
                    Complex sum = 0;
                    for (Index tap = 0; tap < kernel.size(); ++tap) {
                        Position from = positionOf(tap, kernel.shape());
                        for (std::size_t axis = 0; axis < at.size(); ++axis)
                            from[axis] = padding == 1 ? wrapped(at[axis] - from[axis], each.signal.shape()[axis])
                                                      : at[axis] - from[axis];
                        if (contains(each.signal.shape(), from))
                            sum += kernel.at(tap) * each.signal.at(from);
                    }
                    return sum;
                });
                VERIFY_CLOSE(comesBack(experiment), direct);
            }
    }

    void aKernelServesEachItemOfABatch() {
        Experiment experiment = generatedOn("formula:n0+10*n1", {4, 2});
        setAxes(experiment, {0});
        experiment.steps = {Combination{Combination::Use::Convolution, Dataset{arrayOf<double>({2}, {0, 5})}, true}};
        QVERIFY(relativeError(comesBack(experiment), arrayOf<double>({4, 2}, {3, 13, 0, 10, 1, 11, 2, 12})) < 1e-14);
    }

    void aBrushErasesAndRestoresWithPartners() {
        for (const Case& each : allCases()) {
            // From -1 to 1 along the first axis, at 1 along the others, and a bin further all round.
            Position from(each.transform.rank(), 1);
            const Position to = from;
            from[0] = -1;
            const auto isNear = [&](const Position& bin) {
                for (Position centre = from; centre[0] <= 1; ++centre[0]) {
                    double square = 0;
                    for (std::size_t axis = 0; axis < bin.size(); ++axis)
                        square += std::pow(std::remainder(bin[axis] - centre[axis], each.transform.shape[axis]), 2);
                    if (square <= 1)
                        return true;
                }
                return false;
            };
            const auto isPainted = [&](const Position& bin) {
                return isNear(bin) || isNear(conjugatePartner(bin, each.transform));
            };
            VERIFY_CLOSE(each.ours({Brush{{{{from, to}, {2}}}}}),
                         each.direct([&](Complex value, const Position& bin) { return isPainted(bin) ? 0 : value; }));
            VERIFY_CLOSE(each.ours({Filter::parse("highpass:cutoff=9", 0), Brush{{{{from, to}, {2}, true}}},
                                    Filter::parse("highpass:cutoff=0.01", 0)}),
                         each.direct([&](Complex value, const Position& bin) {
                             return isPainted(bin) && each.frequencyOf(bin) > 0 ? value : 0;
                         }));
        }
    }

    void anUntiedEdgeBinReachesTheEnginesAsItIs() {
        Experiment experiment = generatedOn("random", {6, 8});
        experiment.steps = {Brush{{BrushStroke::parse("1,0:tied=no", false)}}};
        const ComparisonPtr comparison = evaluate(experiment);
        const Array given = evaluate(returnExperiment(*comparison))->input->values;
        QCOMPARE(given.at(Position{1, 0}), Complex());
        QCOMPARE(given.at(Position{5, 0}), comparison->a.values().at(Position{5, 0}));
        QCOMPARE(std::ranges::count(assess(*comparison).diagnosis.warnings, "non-hermitian", &Warning::id), 1);

        experiment.steps = {Brush{{BrushStroke::parse("1,0", false)}}, Keep::Phase};
        const Diagnosis tied = assess(*evaluate(experiment)).diagnosis;
        QVERIFY(tied.verdict == Verdict::Agree && tied.warnings.empty());
    }

    void aSegmentIsCutBeforeTheWindowAndThePadding() {
        for (const Case& each : allCases()) {
            Experiment experiment{.signal = Signal{Dataset{each.signal}, Window::Hann}, .transform = each.transform};
            setSegment(experiment, parseSegment("0.1s:0.4s", each.transform.shape, 10));
            setPadding(experiment, 2);
            Shape part = each.transform.shape;
            part[0] = 3;
            const Array direct = arrayFrom(experiment.transform.shape, [&](Position at) -> Complex {
                if (!contains(part, at))
                    return 0;
                double weight = 1;
                for (std::size_t axis = 0; axis < at.size(); ++axis)
                    weight *=
                        std::pow(std::sin(pi * static_cast<double>(at[axis]) / static_cast<double>(part[axis])), 2);
                ++at[0];
                return weight * each.signal.at(at);
            });
            QCOMPARE(experiment.transform.shape[0], 6);
            VERIFY_CLOSE(inputOf(*experiment.signal, experiment.transform).values, direct);
            setSegment(experiment, std::nullopt);
            QCOMPARE(experiment.transform.shape[0], 2 * each.transform.shape[0]);
        }
    }

    void generatorsMatchTheirDefinitions() {
        const std::map<std::string, std::function<double(double row, double n)>> definitions{
            {"cosine:hz=0,30:phase=0.5", [](double, double n) { return std::cos(2 * pi * 0.3 * n + 0.5); }},
            {"square:k=0,2:amp=3", [](double, double n) { return std::fmod(n, 6) < 3 ? 3 : -3; }},
            {"sinc:spacing=1e9,2.5:at=0,5.5",
             [](double, double n) { return std::sin(pi * (n - 5.5) / 2.5) / (pi * (n - 5.5) / 2.5); }},
            {"disc:radius=5:at=5,6", [](double row, double n) { return std::hypot(row - 5, n - 6) <= 5 ? 1 : 0; }},
            {"constant+formula:sin(2*pi*3*n/N)+n0/N0+(n1>=4)*t",
             [](double row, double n) { return 1 + std::sin(pi * n / 2) + row / 11 + (n >= 4 ? n / 100 : 0); }}};
        for (const auto& entry : definitions) {
            Experiment experiment = generatedOn(entry.first, {11, 12});
            setSampleRate(experiment, 100);
            const Dataset input = inputOf(*experiment.signal, experiment.transform);
            QCOMPARE(SignalSpec::parse(input.name), SignalSpec::parse(entry.first));
            const Array direct = arrayFrom({11, 12}, [&](const Position& at) {
                return entry.second(static_cast<double>(at[0]), static_cast<double>(at[1]));
            });
            QVERIFY2(relativeError(input.values, direct) < 1e-13, entry.first.c_str());
        }
    }

    void theContinuousWaveKeepsItsFrequencyPastNyquist() {
        const std::array places{-0.25, 2.5};
        const auto wave = continuousWave(SignalSpec::parse("sine:k=13+formula:n"), 16, places);
        for (std::size_t i = 0; i < places.size(); ++i)
            QVERIFY(std::abs(wave.at(i) - std::sin(2 * pi * 13 * places.at(i) / 16) - places.at(i)) < 1e-14);
        QVERIFY(continuousWave(SignalSpec::parse("sine+random"), 16, places).empty());
    }

    void mistakesAreNamed() {
        const auto made = [](const char* spec) { return errorOf([&] { evaluate(generatedOn(spec, {8})); }); };
        VERIFY_CONTAINS(made("formula:sin(x)"), "\"x\"");
        VERIFY_CONTAINS(made("formula:n1"), "\"n1\"");
        VERIFY_CONTAINS(made("formula:n=3"), "==");
        VERIFY_CONTAINS(made("formula:0,5*n"), "comma");
        VERIFY_CONTAINS(made("formula:sin(t)"), "sample rate");
        VERIFY_CONTAINS(made("sine:hz=50"), "sample rate");
        const auto filtered = [](const char* text) { return errorOf([&] { Filter::parse(text, 0); }); };
        VERIFY_CONTAINS(filtered("lowpass"), "cutoff=");
        VERIFY_CONTAINS(filtered("lowpass:cutoff=50Hz"), "sample rate");
        VERIFY_CONTAINS(filtered("lowpass:cutoff=nan"), "from 0 up");
        VERIFY_CONTAINS(filtered("notch:low=0.3:high=0.2"), "above");
        VERIFY_CONTAINS(errorOf([] { parseSegment("4:9", {8}, 0); }), "0:8");
        VERIFY_CONTAINS(errorOf([] { checkSteps({Brush{{BrushStroke::parse("8", false)}}}, {8}); }), "not within");
        const Combination tooLong{Combination::Use::Convolution, Dataset{arrayOf<double>({3}, {1, 2, 3}), "k"}};
        VERIFY_CONTAINS(errorOf([&] { secondSignal(tooLong, Transform::of(Kind::R2C, {2})); }), "doesn't fit");
    }

    void stepsAndPinsAreSavedInVersionTwo() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("saved.fftexp").toStdString();
        const auto versionOf = [&](const Experiment& experiment) {
            saveExperiment(path, {experiment, {}});
            return parseDocument(readMember(ZipReader(path), "experiment.json", maxDocumentBytes), "")["version"]
                .toInt();
        };
        Experiment experiment = generatedOn("sine:k=3", {40});
        setSampleRate(experiment, 1000);
        QCOMPARE(versionOf(experiment), 1);
        Experiment strict = experiment;
        strict.criteria.strict = true;
        QCOMPARE(versionOf(strict), 2);

        setSignalSpec(experiment, SignalSpec::parse("sine:hz=70"));
        pinResult(experiment);
        setSampleRate(experiment, 500);
        setSegment(experiment, parseSegment("3:30", {40}, 0));
        experiment.steps = {Filter::parse("notch:low=50Hz:high=60Hz:edge=gaussian", 500),
                            Brush{{BrushStroke::parse("2/-3:width=3:tied=no", false), BrushStroke::parse("1", true)}},
                            Keep::Phase,
                            Combination{Combination::Use::Convolution, SignalSpec::parse("box:width=3"), true}};
        QCOMPARE(versionOf(experiment), 2);
        QVERIFY(loadExperiment(path).experiment == experiment);
    }
};

QTEST_GUILESS_MAIN(StepsTest)
#include "steps_test.moc"
