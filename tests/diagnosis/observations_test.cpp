#include "tests/diagnosis/values.h"

#include <QTest>

#include <numbers>

using namespace ffti;
using namespace ffti::test;

namespace {

using Spoil = std::function<Complex(Complex right, Index bin)>;

/// Up to 1 in size, and in no pattern.
double scatter(Index bin) {
    return std::sin(static_cast<double>(bin * bin + 1));
}

Diagnosis diagnosisOf(const Spoil& spoil) {
    const Transform transform = Transform::of(Kind::C2C, {64});
    std::mt19937 random(9);
    const Values input = randomInput(transform, random);
    return diagnose(evidenceOf(transform, input, dft(transform, input).mapped(spoil)));
}

bool lists(const std::vector<std::string>& causes, const std::string& id) {
    return std::ranges::any_of(causes, [&](const std::string& cause) { return cause.starts_with(id + ":"); });
}

} // namespace

Q_DECLARE_METATYPE(Spoil)

/// What is said of a result that no cause explains.
class ObservationsTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhatWasMeasured_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("words");
        QTest::addColumn<Spoil>("spoil");
        const auto row = [](const char* name, const char* id, const char* words, const Spoil& spoil) {
            QTest::newRow(name) << id << words << spoil;
        };
        row("nearly a scale", "ratio", "one factor, 0.0156",
            [](Complex right, Index bin) { return right * (1 + 2e-3 * scatter(bin)) / 64.0; });
        row("phases lost", "magnitudes", "only the phases differ",
            [](Complex right, Index bin) { return right * std::polar(1.0, 3 * scatter(bin)); });
        row("nearly a delay", "phase-ramp", "delay of 2", [](Complex right, Index bin) {
            const double turns = -2 * static_cast<double>(bin) / 64;
            return right * std::polar(1.0, 2 * std::numbers::pi * turns + 1e-4 * scatter(bin));
        });
        row("a band doubled", "ratio", "piecewise constant: 1 for 54 values and 2 for 10 values",
            [](Complex right, Index bin) { return bin / 10 == 2 ? 2.0 * right : right; });
        row("odd bins", "where", "even indices are right",
            [](Complex right, Index bin) { return bin % 2 == 0 ? right : right + Complex(scatter(bin), 1); });
        row("a stretch", "where", "indices 40 to 49",
            [](Complex right, Index bin) { return bin / 10 == 4 ? right + Complex(scatter(bin), 1) : right; });
        row("imaginary parts", "where", "the real parts are right",
            [](Complex right, Index bin) { return right + Complex(0, scatter(bin)); });
        row("NaN here and there", "non-finite", "8 of the 64 values",
            [](Complex right, Index bin) { return bin % 8 == 1 ? NAN : right; });
    }

    void saysWhatWasMeasured() {
        QFETCH(QString, id);
        QFETCH(QString, words);
        QFETCH(Spoil, spoil);
        const Diagnosis diagnosis = diagnosisOf(spoil);
        QCOMPARE(answerOf(diagnosis), "unexplained");
        const auto found = std::ranges::find(diagnosis.observations, id.toStdString(), &Observation::id);
        QVERIFY(found != diagnosis.observations.end());
        QVERIFY2(QString::fromStdString(found->message).contains(words), found->message.c_str());
    }

    void aNearScaleIsTheNearestAndNotRuledOut() {
        const Diagnosis diagnosis =
            diagnosisOf([](Complex right, Index bin) { return right * (1 + 2e-3 * scatter(bin)) / 64.0; });
        QVERIFY(diagnosis.nearest);
        QCOMPARE(causesOf(*diagnosis.nearest), "scale");
        QVERIFY(diagnosis.nearest->error < 3e-3);
        QVERIFY(diagnosis.nearest->fix.empty());
        QVERIFY(lists(diagnosis.tried, "scale"));
        QVERIFY(!lists(diagnosis.ruledOut, "scale"));
        QVERIFY(lists(diagnosis.ruledOut, "batch"));
    }

    void unrelatedValuesHaveNoRelationAndNoNearest() {
        const Diagnosis diagnosis =
            diagnosisOf([](Complex, Index bin) { return 3.0 * Complex(scatter(bin), scatter(bin + 64)); });
        QVERIFY(!diagnosis.nearest);
        for (const Observation& observation : diagnosis.observations)
            QVERIFY2(observation.id == "energy", observation.message.c_str());
    }
};

QTEST_GUILESS_MAIN(ObservationsTest)
#include "observations_test.moc"
