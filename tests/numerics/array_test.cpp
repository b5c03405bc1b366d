#include "core/array/dataset.h"
#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"

#include <QTest>

#include <cmath>
#include <numeric>

using namespace ffti;
using test::errorOf;

namespace {

Array counting(const Shape& shape) {
    std::vector<double> values(elementCount(shape));
    std::iota(values.begin(), values.end(), 0);
    return arrayOf(shape, values);
}

std::vector<double> listOf(const Array& array) {
    return {array.values<double>().begin(), array.values<double>().end()};
}

} // namespace

class ArrayTest : public QObject {
    Q_OBJECT

private slots:
    void parsesShapes() {
        QCOMPARE(parseShape("6x10"), (Shape{6, 10}));
        QCOMPARE(parseShape(" 2 X 3, 4"), (Shape{2, 3, 4}));
        QCOMPARE(formatShape({6, 10}), "6x10");
    }

    void refusesBadShapes_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("6x") << "whole number";
        QTest::newRow("2.5") << "whole number";
        QTest::newRow("4x0") << "below 1";
        QTest::newRow("2x2x2x2x2x2x2x2x2") << "the limit is 8";
        QTest::newRow("4294967296x4294967296") << "too large";
    }
    void refusesBadShapes() {
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([] { parseShape(QTest::currentDataTag()); }), message);
    }

    void walksInRowMajorOrder() {
        const Shape shape{2, 1, 3};
        Position position(3);
        Index offset = 0;
        do {
            QCOMPARE(offsetOf(position, shape), offset);
            QCOMPARE(positionOf(offset++, shape), position);
        } while (advance(position, shape));
        QCOMPARE(offset, 6);
        QCOMPARE(stridesOf({4, 5, 6}), (Shape{30, 6, 1}));
        QVERIFY(!contains(shape, {0, 1, 0}) && !contains(shape, {0, 0}) && !contains(shape, {-1, 0, 0}));
    }

    void knowsBothSidesOfATransform() {
        Transform transform{.kind = Kind::R2C, .shape = {5, 6, 7}, .axes = {2, 0}, .norm = Norm::Backward};
        QCOMPARE(transform.outputShape(), (Shape{3, 6, 7}));
        QCOMPARE(transform.inverted().inputShape(), (Shape{3, 6, 7}));
        QCOMPARE(transform.scale(), 1.0);
        QCOMPARE(transform.inverted().scale(), 1.0 / 35);
        QCOMPARE(transform.describe(), "R2C 5x6x7 over axes 2,0, double precision, norm backward");
        transform.axes = {1, 1};
        VERIFY_CONTAINS(errorOf([&] { transform.validate(); }), "listed twice");
        transform.axes = {3};
        VERIFY_CONTAINS(errorOf([&] { transform.validate(); }), "no axis 3");
    }

    void transposesInEveryOrder() {
        const Array array = counting({37, 70, 33});
        Axes order = allAxes(3);
        do {
            const Array moved = transposed(array, order);
            Position from(3);
            do
                QCOMPARE(moved.at({from[order[0]], from[order[1]], from[order[2]]}), array.at(from));
            while (advance(from, array.shape()));
            QCOMPARE(listOf(transposed(moved, inverseOrder(order))), listOf(array));
        } while (std::ranges::next_permutation(order).found);
        QCOMPARE(listOf(fromColumnMajor(counting({6}), {2, 3})), (std::vector<double>{0, 2, 4, 1, 3, 5}));
    }

    void resizesConvertsAndScales() {
        const Array array = counting({2, 3});
        QCOMPARE(listOf(resized(array, {3, 2}, 9)), (std::vector<double>{0, 1, 3, 4, 9, 9}));
        QCOMPARE(listOf(resized(counting({0, 3}), {1, 2}, 9)), (std::vector<double>{9, 9}));
        QCOMPARE(listOf(scaled(array, -2)), (std::vector<double>{0, -2, -4, -6, -8, -10}));
        QCOMPARE(converted(arrayOf<Complex>({1}, {{0.1, 2}}), ElementType::Float32).at(0), Complex(0.1F));
        QVERIFY(converted(array, ElementType::Float64) == array);
        QCOMPARE(array.reinterpreted({3}, ElementType::Complex128).at(1), Complex(2, 3));
        VERIFY_CONTAINS(errorOf([&] { array.reshaped({7}); }), "can't fill");
    }

    void impliesTheFullSpectrum() {
        std::mt19937 random(3);
        for (const Shape& shape : std::vector<Shape>{{4, 5, 6}, {5, 6, 7}, {1, 2, 1}, {2, 1, 3}})
            for (const Axes& axes : std::vector<Axes>{{0}, {1}, {2}, {0, 1}, {2, 0}, {0, 2}, {0, 1, 2}, {2, 0, 1}}) {
                const Transform real{.kind = Kind::R2C, .shape = shape, .axes = axes};
                const Transform complex{.kind = Kind::C2C, .shape = shape, .axes = axes};
                const Array signal = test::randomArray(shape, ElementType::Float64, random);
                const Array full = fullSpectrum(test::directDft(real, signal), real);
                QVERIFY2(test::relativeError(full, test::directDft(complex, signal)) < 1e-15, real.describe().c_str());
            }
        QCOMPARE(hermitianEdges(Transform::of(Kind::R2C, {5, 6})), (std::vector<Index>{0, 3}));
        QCOMPARE(hermitianEdges(Transform::of(Kind::R2C, {6, 5})), (std::vector<Index>{0}));
    }

    void widensGaps() {
        const Dataset printed{counting({4}), "x", Printing{.lastDigit = counting({4}), .gaps = {{0, 2}}}};
        const Dataset filled = withGapsFilled(printed, {7}).value();
        QCOMPARE(filled.missingCount(), 3);
        QVERIFY(!filled.isMissing(1) && filled.isMissing(2) && std::isnan(filled.values.at(4).real()));
        QCOMPARE(filled.values.at(5), Complex(2));
        QVERIFY(!withGapsFilled(printed, {3}) && !withGapsFilled(filled, {8}));
    }
};

QTEST_GUILESS_MAIN(ArrayTest)
#include "array_test.moc"
