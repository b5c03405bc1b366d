#include "core/analysis/envelope.h"
#include "core/analysis/peak_pyramid.h"
#include "tests/support/direct_dft.h"

#include <QTest>

using namespace ffti;
using namespace ffti::test;

namespace {

PixelRun randomRun(Index length, std::mt19937& random) {
    const auto upTo = [&](Index most) { return std::uniform_int_distribution<Index>(1, most)(random); };
    const Index count = random() % 2 == 0 ? length : upTo(length);
    return {upTo(length - count + 1) - 1, count, upTo(std::min<Index>(count, 90))};
}

} // namespace

class ReductionTest : public QObject {
    Q_OBJECT

private slots:
    void oneOddCellIsAlwaysKept_data() {
        QTest::addColumn<Shape>("shape");
        for (const Shape& shape : {Shape{7}, Shape{300007}, Shape{5, 9}, Shape{613, 487}, Shape{3, 70001},
                                   Shape{40009, 2}, Shape{300, 3, 301}})
            QTest::newRow(formatShape(shape).c_str()) << shape;
    }
    void oneOddCellIsAlwaysKept() {
        QFETCH(Shape, shape);
        std::mt19937 random(5);
        const Array a = randomArray(shape, ElementType::Complex64, random);
        for (int trial = 0; trial < 12; ++trial) {
            const Plane plane = planeOf(shape, shape, trial % 2 == 0 ? Axes() : allAxes(rankOf(shape)), 1, 2);
            const PixelRun rows = randomRun(plane.rows.length, random);
            const PixelRun columns = randomRun(plane.columns.length, random);
            const auto row = static_cast<Index>(trial < 2 ? rows.count - 1 : random() % rows.count);
            const auto column = static_cast<Index>(trial < 2 ? columns.count - 1 : random() % columns.count);
            const Index odd = offsetOf(plane.positionAt(rows.first + row, columns.first + column), shape);
            ArrayBuilder<Complex> builder(shape);
            for (Index i = 0; i < a.size(); ++i)
                builder[i] = a.at(i) + (i == odd ? 0.001 : 0);
            const Array b = builder.finish();

            const PeakPyramid pyramid(a, b, plane, measureError(a, b), false);
            const PeakGrid grid = pyramid.reduce(rows, columns);
            QCOMPARE(grid.width * grid.height, rows.pixels * columns.pixels);
            int found = 0;
            for (Index pixel = 0; pixel < grid.width * grid.height; ++pixel) {
                const Peak& value = grid.values[pixel];
                QVERIFY(std::abs(value.firstRe - value.secondRe) < 0.002 * pyramid.valueScale() &&
                        value.firstIm == value.secondIm);
                if (grid.differences[pixel].firstRe == 0)
                    continue;
                ++found;
                QVERIFY(std::abs(grid.differences[pixel].firstRe / pyramid.differenceScale() + 0.001) < 1e-9);
                QVERIFY(std::abs(pixel / grid.width - row * rows.pixels / rows.count) <= 1);
                QVERIFY(std::abs(pixel % grid.width - column * columns.pixels / columns.count) <= 1);
            }
            QCOMPARE(found, 1);
        }
    }

    void eachPixelHoldsItsLargestCell() {
        std::mt19937 random(9);
        const Array values = randomArray({512, 768}, ElementType::Float64, random);
        const PeakPyramid pyramid(values, values, planeOf(values.shape(), values.shape(), {}, 0, 0),
                                  measureError(values, values), false);
        for (const Index block : {1, 2, 16, 64}) {
            const PeakGrid grid = pyramid.reduce({0, 512, 512 / block}, {0, 768, 768 / block});
            std::vector<double> largest(grid.width * grid.height);
            for (Index i = 0; i < values.size(); ++i) {
                double& pixel = largest[i / 768 / block * grid.width + i % 768 / block];
                pixel = std::max(pixel, std::abs(values.at(i)));
            }
            for (std::size_t pixel = 0; pixel < largest.size(); ++pixel) {
                QVERIFY(std::abs(std::abs(grid.values[pixel].firstRe) / pyramid.valueScale() / largest[pixel] - 1) <
                        0.005);
                QCOMPARE(grid.differenceAt(pixel).firstRe, 0.0F);
            }
        }
    }

    void nearTiesGoToTheFirstCell() {
        ArrayBuilder<Complex> builder({600, 600});
        std::mt19937 random(2);
        std::uniform_real_distribution<double> rounding(-1e-6, 1e-6);
        for (Index i = 0; i < builder.size(); ++i)
            builder[i] = std::polar(1 + rounding(random), i / 600 % 8 == 0 && i % 8 == 0 ? 0.0 : 2.0);
        const Array values = builder.finish();
        const PeakPyramid pyramid(values, values, planeOf(values.shape(), values.shape(), {}, 0, 0),
                                  measureError(values, values), false);
        const PeakGrid grid = pyramid.reduce({0, 600, 75}, {0, 600, 75});
        QVERIFY(std::all_of(&grid.values[0], &grid.values[0] + 75 * 75,
                            [](const Peak& peak) { return peak.firstIm == 0; }));
    }

    void anEnvelopeKeepsTroughsUnderAnOffset() {
        const auto extents =
            envelopeOf(arrayOf<double>({6}, {10, 7, 11, 12, 10, 9}), {}, Part::Real, {0, 6, -3}, {0, 6, 2});
        QCOMPARE(std::vector({extents[0].low, extents[0].high, extents[1].low, extents[1].high}),
                 std::vector<double>({9, 12, 7, 11}));
    }
};

QTEST_APPLESS_MAIN(ReductionTest)
#include "reduction_test.moc"
