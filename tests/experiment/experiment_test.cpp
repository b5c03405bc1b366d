#include "core/array/operations.h"
#include "core/experiment/assessment.h"
#include "core/experiment/call_edits.h"
#include "core/experiment/edits.h"
#include "core/experiment/input.h"
#include "tests/support/direct_dft.h"

#include <QTest>

#include <cmath>

using namespace ffti;
using namespace ffti::test;

namespace {

Experiment noise(Kind kind, const Shape& shape) {
    return {.signal = Signal{SignalSpec::parse("normal:seed=3")}, .transform = Transform::of(kind, shape)};
}

Array rightResult(const Experiment& experiment) {
    return directDft(experiment.transform, inputOf(*experiment.signal, experiment.transform).values);
}

OwnResult own(const Array& values) {
    return {{values, "mine", {}}, {}, {}};
}

bool warns(const Assessment& assessment, std::string_view id) {
    return std::ranges::count(assessment.diagnosis.warnings, id, &Warning::id) == 1;
}

} // namespace

class ExperimentTest : public QObject {
    Q_OBJECT

private slots:
    void trustsNeitherSide_data() {
        QTest::addColumn<double>("scaleA");
        QTest::addColumn<double>("scaleB");
        QTest::newRow("A is off") << 0.5 << 1.0;
        QTest::newRow("B is off") << 1.0 << 0.5;
        QTest::newRow("both are off alike") << 0.5 << 0.5;
        QTest::newRow("neither") << 1.0 << 1.0;
    }
    void trustsNeitherSide() {
        QFETCH(double, scaleA);
        QFETCH(double, scaleB);
        Experiment experiment = noise(Kind::C2C, {5, 6});
        experiment.a.source = own(scaled(rightResult(experiment), scaleA));
        experiment.b.source = own(scaled(rightResult(experiment), scaleB));
        const ComparisonPtr comparison = evaluate(experiment);
        const Assessment assessment = assess(*comparison);
        QCOMPARE(comparison->agree, scaleA == scaleB);
        QCOMPARE(assessment.diagnosis.verdict, scaleA == 1 && scaleB == 1 ? Verdict::Agree : Verdict::Explained);
        QCOMPARE(assessment.suspect, scaleA != 1 && scaleB == 1 ? SideId::A : SideId::B);
        QCOMPARE(warns(assessment, "both-sides-off"), scaleA != 1 && scaleB != 1);
    }

    void namesDifferentInputsWhenEachSideIsRightForItsOwn() {
        Experiment experiment = noise(Kind::R2C, {12});
        std::mt19937 random(1);
        const Array other = randomArray({12}, ElementType::Float64, random);
        experiment.b.source =
            OwnResult{{directDft(experiment.transform, other), "mine", {}}, {}, Dataset{other, "my input", {}}};
        const Assessment assessment = assess(*evaluate(experiment));
        QCOMPARE(assessment.diagnosis.explanations.at(0).chain.at(0).cause, "input-differs");
    }

    void checksBothHalvesOfAFullSpectrum() {
        Experiment experiment = noise(Kind::R2C, {4, 7});
        const Array full =
            directDft(Transform::of(Kind::C2C, {4, 7}), inputOf(*experiment.signal, experiment.transform).values);
        const auto warnsOf = [&](const Array& values) {
            experiment.b.source = OwnResult{{values, "mine", {}}, {.layout = Layout::Full}, {}};
            return warns(assess(*evaluate(experiment)), "mirror-differs");
        };
        QVERIFY(!warnsOf(full));
        QVERIFY(warnsOf(resized(resized(full, {4, 6}), {4, 7})));
    }

    void paddingInterpolatesTheSpectrum() {
        Experiment experiment = noise(Kind::C2C, {7});
        const Array coarse = rightResult(experiment);
        setPadding(experiment, 4);
        const Array fine = evaluate(experiment)->a.values();
        QCOMPARE(fine.shape(), Shape{28});
        for (Index k = 0; k < 7; ++k)
            QVERIFY(std::abs(fine.at(4 * k) - coarse.at(k)) < 1e-13);
    }

    void aRecordingStandsInOnlyForItsOwnCase() {
        if (engine(engines::cufft).status().available)
            QSKIP("cuFFT runs here, so no recording is used");
        Experiment experiment = noise(Kind::R2C, {8});
        experiment.b.source = engines::cufft;
        experiment.recording = Recording{*experiment.signal, experiment.transform, rightResult(experiment), "a card"};
        const ComparisonPtr comparison = evaluate(experiment);
        QCOMPARE(comparison->b.data.name, "cuFFT (recorded)");
        QCOMPARE(comparison->b.detail, "a card");
        experiment.transform.norm = Norm::Ortho;
        QVERIFY_THROWS_EXCEPTION(Error, evaluate(experiment, {}, comparison));
    }

    void stopsBetweenStages() {
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](double, const std::string&) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, evaluate(noise(Kind::R2C, {8}), progress));
    }

    void editsKeepAnExperimentRunnable() {
        std::mt19937 random(8);
        const auto pick = [&](int count) { return static_cast<int>(random() % count); };
        for (const char* signal : {"impulse:at=9,11", "basis:k=1,2:of=sin,cos", "box:width=3,4"}) {
            Experiment experiment = noise(Kind::R2C, {10, 12});
            setSignalSpec(experiment, SignalSpec::parse(signal));
            for (int step = 0; step < 200; ++step) {
                Shape shape(1 + pick(3));
                std::ranges::generate(shape, [&] { return 1 + pick(6); });
                switch (pick(4)) {
                case 0:
                    setShape(experiment, shape);
                    break;
                case 1:
                    setKind(experiment, static_cast<Kind>(pick(3)), static_cast<Direction>(pick(2)));
                    break;
                case 2:
                    setPadding(experiment, 1 + pick(2));
                    break;
                default:
                    applyCallPreset(experiment, callPresets()[pick(static_cast<int>(callPresets().size()))]);
                }
                QVERIFY2(evaluate(experiment)->agree, experiment.transform.describe().c_str());
            }
        }
    }
};

QTEST_APPLESS_MAIN(ExperimentTest)
#include "experiment_test.moc"
