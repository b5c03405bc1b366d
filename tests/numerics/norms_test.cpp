#include "core/analysis/hermitian.h"
#include "core/analysis/norms.h"
#include "core/analysis/tolerance.h"
#include "core/array/operations.h"
#include "tests/support/direct_dft.h"

#include <QTest>

#include <cmath>

using namespace ffti;

namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

Array changed(const Array& array, Index offset, Complex addition) {
    const Array wide = converted(array, ElementType::Complex128);
    std::vector<Complex> values(wide.values<Complex>().begin(), wide.values<Complex>().end());
    values[offset] += addition;
    return converted(arrayOf(array.shape(), values), array.type());
}

bool near(double value, double expected) {
    return std::abs(value - expected) <= 1e-9 * std::abs(expected);
}

} // namespace

class NormsTest : public QObject {
    Q_OBJECT

private slots:
    void measuresAnyPairOfTypes() {
        std::mt19937 random(4);
        for (const auto& first : namesOf(ElementType{}))
            for (const auto& second : namesOf(ElementType{})) {
                const Array actual = changed(test::randomArray({140'001}, first.value, random), 100'000, 50);
                const Array baseline = test::randomArray({140'001}, second.value, random);
                const ErrorNorms norms = measureError(actual, baseline);
                QVERIFY(near(norms.relativeL2, test::relativeError(actual, baseline)));
                QCOMPARE(norms.worstOffset, 100'000);
                QVERIFY(near(norms.worstError, std::abs(actual.at(100'000) - baseline.at(100'000))));
                QVERIFY(near(norms.peak, std::abs(actual.at(100'000))));
                QCOMPARE(norms.compared, 140'001);
            }
    }

    void holdsAtTheEndsOfTheRange() {
        for (const double size : {1e-300, 1e-160, 1e-30, 1e30, 1e160, 1e300}) {
            const ErrorNorms norms =
                measureError(arrayOf<double>({2}, {3 * size, 5 * size}), arrayOf<double>({2}, {3 * size, 4 * size}));
            QVERIFY(near(norms.relativeL2, 0.2) && near(norms.worstError, size) && near(norms.peak, 5 * size));
            QCOMPARE(norms.worstOffset, 1);
        }
    }

    void countsCellsThatAreNotFinite() {
        const ErrorNorms norms = measureError(arrayOf<double>({4}, {notANumber, infinity, 1, 3}),
                                              arrayOf<double>({4}, {notANumber, 7, 1, 2}));
        QCOMPARE(norms.nonFinite, 2);
        QCOMPARE(norms.nonFiniteInOne, 1);
        QCOMPARE(norms.compared, 2);
        QCOMPARE(norms.peak, 7.0);
        QVERIFY(near(norms.relativeL2, 1 / std::sqrt(5)));
    }

    void copesWithZeros() {
        const Array zeros = arrayOf<float>({2}, {0, 0});
        QCOMPARE(measureError(zeros, zeros).relativeL2, 0.0);
        QCOMPARE(measureError(arrayOf<float>({2}, {0, 1e-30F}), zeros).relativeL2, 1.0);
    }

    void toleranceCoversMeasuredRoundingAndLittleMore() {
        // The error of cuFFT 12 on an H100, in units of epsilon.
        const std::vector<std::pair<Shape, double>> measured{
            {{16}, 0.9}, {{1024}, 1.5}, {{2048, 2048}, 2}, {{10007}, 3}, {{1000003}, 4.4}};
        for (const auto& [shape, epsilons] : measured)
            for (const Precision precision : {Precision::Single, Precision::Double}) {
                const double margin =
                    roundingTolerance(Transform::of(Kind::C2C, shape, precision)) / (epsilons * epsilonOf(precision));
                QVERIFY(margin > 2 && margin < 10);
            }
    }

    void toleranceWidensAmongDenormalsOnly() {
        const Transform transform = Transform::of(Kind::R2C, {64}, Precision::Single);
        QVERIFY(near(roundingTolerance(transform, 1e-25), roundingTolerance(transform)));
        QCOMPARE(roundingTolerance(transform, 0), roundingTolerance(transform));
        QVERIFY(roundingTolerance(transform, 1e-42) > 1e-3);
    }

    void findsAndRepairsBrokenEdges_data() {
        QTest::addColumn<Transform>("back");
        for (const Shape& shape : std::vector<Shape>{{8}, {7}, {1}, {6, 8}, {5, 7}, {6, 2}, {4, 5, 6}})
            QTest::newRow(formatShape(shape).c_str()) << Transform::of(Kind::C2R, shape, Precision::Single);
        QTest::newRow("batch") << Transform{.kind = Kind::C2R, .shape = {4, 5, 6}, .axes = {2, 0}};
    }
    void findsAndRepairsBrokenEdges() {
        QFETCH(Transform, back);
        back.norm = Norm::Ortho;
        std::mt19937 random(5);
        const Array free = test::randomArray(back.inputShape(), back.inputType(), random);
        const Array projection = test::directDft(back.inverted(), test::directDft(back, free));
        QVERIFY(checkHermitian(projection, back).holds());

        const HermitianCheck check = checkHermitian(free, back);
        std::vector<Index> moved;
        for (Index i = 0; i < free.size(); ++i)
            if (std::abs(free.at(i) - projection.at(i)) > 1e-5)
                moved.push_back(i);
        QCOMPARE(check.brokenBins, moved);
        QCOMPARE(check.edgeBins, std::ssize(moved));
        QVERIFY(checkHermitian(free, back, 10).holds());
        QVERIFY(test::relativeError(repairedHermitian(free, back), projection) < epsilonOf(back.precision));
    }

    void marksOneBinAndItsPartner() {
        const Transform back = Transform::of(Kind::C2R, {6, 8});
        const Array ones = ArrayBuilder<Complex>(back.inputShape(), 1).finish();
        const HermitianCheck check = checkHermitian(changed(ones, 1 * 5 + 4, 1e-6), back);
        QCOMPARE(check.brokenBins, (std::vector<Index>{1 * 5 + 4, 5 * 5 + 4}));
        QVERIFY(std::abs(check.violation / (1e-6 / std::sqrt(2 * 48)) - 1) < 1e-3);
        QVERIFY(checkHermitian(changed(ones, 1 * 5 + 3, 9), back).holds());
    }

    void violationIsRelativeToTheFullSpectrum() {
        // The full spectrum is 3i 1 1 1, and the repair takes away the 3i.
        const Array half = arrayOf<Complex>({3}, {{0, 3}, 1, 1});
        QVERIFY(near(checkHermitian(half, Transform::of(Kind::C2R, {4})).violation, 3 / std::sqrt(12)));
    }
};

QTEST_GUILESS_MAIN(NormsTest)
#include "norms_test.moc"
