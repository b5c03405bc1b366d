#include "tests/ui/driver/window_driver.h"

#include "core/array/operations.h"
#include "core/experiment/input.h"
#include "ui/figure/drawing.h"
#include "ui/plots/field_panel.h"

#include <QTest>

#include <cmath>
#include <numbers>
#include <random>

using namespace ffti;
using namespace ffti::test;

namespace {

QImage pixelsOf(WindowDriver& driver, const QString& panelId) {
    return driver.compareView().grab().toImage().copy(driver.compareView().plotOf(panelId).toRect());
}

QList<QPoint> pixelsWhere(const QImage& image, const std::function<bool(QRgb)>& matches) {
    QList<QPoint> found;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (matches(image.pixel(x, y)))
                found.append({x, y});
    return found;
}

bool isBrightest(ColourMap map, QRgb colour) {
    return std::ranges::count(std::span(coloursOf(map)).last(4), colour) > 0;
}

/// FFTW's own result as side B, with some bins raised.
Experiment withRaisedBins(const Shape& shape, const std::vector<Position>& bins, float by) {
    Experiment experiment = generated("random", Kind::R2C, shape);
    const Array right = engine(engines::fftw)
                            .run(experiment.transform, inputOf(*experiment.signal, experiment.transform).values)
                            .values;
    ArrayBuilder<std::complex<float>> wrong(right.shape());
    std::ranges::copy(right.values<std::complex<float>>(), wrong.data());
    for (const Position& bin : bins)
        wrong[offsetOf(bin, right.shape())] += by;
    experiment.b.source = OwnResult{{wrong.finish(), "mine", {}}, {}, {}};
    return experiment;
}

Content contentOf(const Scene& scene, const QString& panelId) {
    return figureOf(scene).only({panelId}).panels.front().content({{100, 100}});
}

void hideEdges(WindowDriver& driver) {
    driver.press(Qt::Key_E);
    driver.settle();
}

} // namespace

class PixelsTest : public QObject {
    Q_OBJECT

private slots:
    void oneWrongBinShowsZoomedOut_data() {
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<Position>("bin");
        QTest::newRow("4096 squared") << Shape{4096, 4096} << Position{2931, 1277};
        QTest::newRow("last cell, odd sizes") << Shape{1001, 1215} << Position{1000, 607};
        QTest::newRow("wide") << Shape{3, 300000} << Position{1, 70001};
    }
    void oneWrongBinShowsZoomedOut() {
        QFETCH(Shape, shape);
        QFETCH(Position, bin);
        WindowDriver driver(withRaisedBins(shape, {bin}, 500));
        hideEdges(driver);
        for (int centred = 0; centred < 2; ++centred) {
            const QImage image = pixelsOf(driver, "difference-magnitude");
            const auto bright = pixelsWhere(image, [](QRgb colour) { return isBrightest(ColourMap::Error, colour); });
            QVERIFY(!bright.isEmpty());
            const Index row = centred != 0 ? (bin[0] + shape[0] / 2) % shape[0] : bin[0];
            for (const QPoint pixel : bright) {
                QVERIFY(std::abs(pixel.x() - bin[1] * image.width() / (shape[1] / 2 + 1)) <= 4);
                QVERIFY(std::abs(pixel.y() - row * image.height() / shape[0]) <= 4 + image.height() / shape[0]);
            }
            driver.press(Qt::Key_C);
            driver.settle();
        }
    }

    void theRatioShowsAFactor_data() {
        QTest::addColumn<double>("factor");
        for (const double factor : {1.0, 0.5, -3.0, 4194304.0, 1 / 4194304.0})
            QTest::addRow("%g", factor) << factor;
    }
    void theRatioShowsAFactor() {
        QFETCH(double, factor);
        Experiment experiment = generated("random", Kind::C2C, {700, 700});
        experiment.b.source = OwnResult{{scaled(evaluate(experiment)->a.values(), factor), "mine", {}}, {}, {}};
        const Figure figure = figureOf({evaluate(experiment), {.showsRatio = true}});
        const auto verifyShows = [&](const QString& id, double value) {
            const Panel& panel = *std::ranges::find(figure.panels, id, &Panel::id);
            const Range range = panel.colourBar.value().axis.range;
            const QRgb wanted =
                colourAt(coloursOf(ColourMap::Signed), static_cast<float>((value - range.low) / range.span()));
            const auto isOther = [&](QRgb colour) {
                return std::abs(qGray(colour) - qGray(wanted)) > 3 || std::abs(qRed(colour) - qRed(wanted)) > 3;
            };
            QCOMPARE(pixelsWhere(panel.content({{200, 200}}).raster, isOther).size(), 0);
        };
        verifyShows("ratio-magnitude", 20 * std::log10(std::abs(factor)));
        verifyShows("ratio-phase", std::arg(Complex(factor)));
    }

    void columnZeroShowsZoomedOut() {
        // One constant row transforms to the whole of column 0, and nothing else.
        WindowDriver driver(generated("box:width=1,4096", Kind::R2C, {4096, 4096}));
        const QImage marked = pixelsOf(driver, "a-magnitude");
        hideEdges(driver);
        const QImage image = pixelsOf(driver, "a-magnitude");
        const auto bright = pixelsWhere(image, [](QRgb colour) { return isBrightest(ColourMap::Magnitude, colour); });
        QCOMPARE(bright.size(), 2 * image.height());
        QVERIFY(std::ranges::all_of(bright, [](QPoint pixel) { return pixel.x() < 2; }));
        const int middle = marked.height() / 2;
        QVERIFY(qGray(marked.pixel(0, middle)) > qGray(marked.pixel(2, middle)) + 80);
        QVERIFY(marked.pixel(marked.width() - 2, middle) != marked.pixel(marked.width() / 2, middle));
    }

    void nullsShowZoomedOut_data() {
        QTest::addColumn<Index>("length");
        QTest::newRow("by cells") << Index{4096};
        QTest::newRow("by blocks") << Index{1} * (1 << 20);
    }
    void nullsShowZoomedOut() {
        QFETCH(Index, length);
        // 256 nulls, which leave none of the plot's thirtieths without one.
        WindowDriver driver(generated("impulse:at=0+impulse:at=512", Kind::R2C, {length}));
        hideEdges(driver);
        const QImage image = pixelsOf(driver, "a-magnitude");
        QSet<int> parts;
        for (const QPoint pixel : pixelsWhere(image, [](QRgb colour) { return qBlue(colour) > qRed(colour) + 60; }))
            if (pixel.y() > 0.95 * image.height())
                parts.insert(30 * pixel.x() / image.width());
        QCOMPARE(parts.size(), 30);
    }

    void eachPixelOfALineSpansItsPhasesAndRatios_data() {
        QTest::addColumn<Index>("length");
        QTest::newRow("by cells") << Index{4096};
        QTest::newRow("by blocks") << Index{65536};
    }
    void eachPixelOfALineSpansItsPhasesAndRatios() {
        QFETCH(Index, length);
        // A is 1 + exp(-2 pi i k / 8), whose every eighth bin is only rounding, and B is 1.
        Experiment experiment =
            generated(fmt::format("impulse:at=0+impulse:at={}", length / 8), Kind::R2C, {length}, Precision::Double);
        experiment.b.source = OwnResult{evaluate(generated("impulse:at=0", Kind::R2C, {length}))->a.data};
        const Scene scene{evaluate(experiment), {.showsRatio = true}};
        const auto verifySpans = [&](const QString& id, double low, std::optional<double> high) {
            const std::vector<QPointF> points = contentOf(scene, id).series.at(1).points;
            QCOMPARE(points.size(), 200U);
            for (std::size_t i = 0; i < points.size(); i += 2) {
                QVERIFY(std::abs(std::min(points[i].y(), points[i + 1].y()) - low) < 1e-6);
                QVERIFY(!high || std::abs(std::max(points[i].y(), points[i + 1].y()) - *high) < 1e-6);
            }
        };
        constexpr double reach = 3 * std::numbers::pi / 8;
        for (const char* id : {"a-phase", "difference-phase", "ratio-phase"})
            verifySpans(id, -reach, reach);
        verifySpans("ratio-magnitude", 20 * std::log10(0.5), {});
    }

    void theRealPartOfAPictureIsGrey() {
        const Scene scene{evaluate(generated("box:width=3,3", Kind::C2C, {8, 8})), {.view = ViewId::Symmetry}};
        const QImage picture = contentOf(scene, "signal").raster;
        QCOMPARE(pixelsWhere(picture, [](QRgb colour) { return colour == qRgb(255, 255, 255); }).size(), 9);
        QCOMPARE(pixelsWhere(picture, [](QRgb colour) { return colour == qRgb(0, 0, 0); }).size(), 55);
    }

    void theScaleOfMeansFollowsThem() {
        const Scene scene{evaluate(generated("normal", Kind::R2C, {1024, 1024})), {.reduction = Reduction::Rms}};
        const Range range = contentOf(scene, "a-magnitude").colourRange.value();
        const double level = 20 * std::log10(1024.0);
        QVERIFY(range.low < level && range.low > level - 4 && range.high > level && range.high < level + 4);
        QCOMPARE(figureOf(scene).panels.front().colourBar.value().reducedLabel, "RMS (dB)");
    }

    void theLegendListsTheToleranceOnce() {
        const Figure figure = figureOf({evaluate(generated("random", Kind::R2C, {8, 8})), {.showsHistogram = true}});
        const auto contents = contentsOf(figure, std::vector(figure.panels.size(), Canvas{{100, 100}}));
        QCOMPARE(std::ranges::count(legendFor(figure, contents), QString("tolerance"), &LegendEntry::text), 1);
    }

    void dotsHaveTheirSidesColour() {
        WindowDriver driver(generated("random", Kind::R2C, {16}));
        const auto isBlue = [](QRgb colour) { return qBlue(colour) > qGreen(colour) + 30; };
        QVERIFY(!pixelsWhere(pixelsOf(driver, "a-magnitude"), isBlue).isEmpty());
        QVERIFY(pixelsWhere(pixelsOf(driver, "b-magnitude"), isBlue).isEmpty());
    }

    void aDiscIsRoundAndWhiteOnBlack() {
        ArrayBuilder<float> disc({120, 240});
        for (Index cell = 0; cell < 120 * 240; ++cell)
            disc[cell] =
                std::hypot(cell / 240 - 60, cell % 240 - 120) < 40 ? 1 : 0; // NOLINT(bugprone-integer-division)
        WindowDriver driver({.signal = Signal{Dataset{disc.finish(), "disc", {}}},
                             .transform = Transform::of(Kind::R2C, {120, 240}, Precision::Single)});
        driver.press(Qt::Key_I);
        driver.settle();
        const QImage image = pixelsOf(driver, "input-real");
        const QRect white =
            QPolygon(pixelsWhere(image, [](QRgb colour) { return colour == qRgb(255, 255, 255); })).boundingRect();
        QCOMPARE(image.pixel(1, 1), qRgb(0, 0, 0));
        QVERIFY(white.width() > 40 && std::abs(white.width() - white.height()) <= 2);
    }

    void aLoneSignalLooksAsItDoesInAPair_data() {
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<QRectF>("zoom");
        QTest::addColumn<double>("level");
        QTest::newRow("enlarged") << Shape{7, 9} << wholeView << 1.0;
        QTest::newRow("reduced unevenly") << Shape{173, 251} << wholeView << 1e-200;
        QTest::newRow("a slice, zoomed") << Shape{3, 150, 333} << QRectF(0.3, 0.1, 0.6, 0.8) << 1e200;
    }
    void aLoneSignalLooksAsItDoesInAPair() {
        QFETCH(Shape, shape);
        QFETCH(QRectF, zoom);
        QFETCH(double, level);
        // Whole numbers, so that cells tie exactly or not at all.
        ArrayBuilder<double> first(shape);
        ArrayBuilder<double> second(shape);
        std::mt19937 random(3);
        for (Index i = 0; i < first.size(); ++i)
            first[i] = second[i] = level * (static_cast<double>(random() % 201) - 100);
        const Dataset signal{first.finish()};
        const Scene scene{evaluate(generated("random", Kind::R2C, shape)), {.slices = {2}, .signalZoom = zoom}};
        const auto rasterOf = [](const FieldPtr& field) {
            return fieldPanel(field, Source::A, Quantity::Real).content({{200, 120}}).raster;
        };
        const QImage alone = rasterOf(arrayField(scene, "alone", Domain::Signal, signal));
        const QImage paired = rasterOf(pairField(scene, "pair", Domain::Signal, signal, {second.finish()}));
        QCOMPARE(alone.size(), paired.size());
        const ColourTable& table = coloursOf(ColourMap::Signed);
        for (int y = 0; y < alone.height(); ++y)
            for (int x = 0; x < alone.width(); ++x)
                QVERIFY(std::abs(std::ranges::find(table, alone.pixel(x, y)) -
                                 std::ranges::find(table, paired.pixel(x, y))) <= 1);
    }

    void noiseIsNotOneColour() {
        WindowDriver driver(generated("normal", Kind::R2C, {2048, 2048}));
        hideEdges(driver);
        const QImage image = pixelsOf(driver, "a-magnitude");
        for (const auto isOfHalf :
             {+[](QRgb colour) { return qGray(colour) < 80; }, +[](QRgb colour) { return qGray(colour) > 120; }})
            QVERIFY(pixelsWhere(image, isOfHalf).size() > image.width() * image.height() / 20);
    }

    void rmsAveragesTheSidesAndHidesNoWrongBin() {
        const Experiment experiment = withRaisedBins({1001, 1215}, {{700, 300}}, 500);
        const Scene scene{evaluate(experiment),
                          {.decibels = false, .colourMap = ColourMap::Grey, .reduction = Reduction::Rms}};
        const Figure figure = figureOf(scene);
        for (const int side : {40, 400}) {
            const Content means = figure.panels[0].content({{side, side}});
            const QImage& a = means.raster;
            double sum = 0;
            for (const QPoint pixel : pixelsWhere(a, [](QRgb) { return true; }))
                sum += std::pow(qRed(a.pixel(pixel)) / 255.0 * means.colourRange.value().high, 2);
            QVERIFY(std::abs(std::sqrt(sum / a.width() / a.height()) / scene.comparison->norms.baselineRms - 1) < 0.02);
            const QImage difference = figure.panels[2].content({{side, side}}).raster;
            QCOMPARE(pixelsWhere(difference, [](QRgb colour) { return isBrightest(ColourMap::Error, colour); }).size(),
                     1);
        }
    }

    void thePaledHalfHasNoStripe() {
        WindowDriver driver(generated("impulse", Kind::R2C, {600, 512}));
        driver.session().changeView(
            [](ViewState& view) { view = {.view = ViewId::Symmetry, .centred = true, .showsEdges = false}; });
        driver.settle();
        auto& view = driver.find<SceneView>("symmetryFigure");
        const QImage image = view.grab().toImage().copy(view.plotOf("spectrum-magnitude").toRect());
        const int x = image.width() / 4;
        for (int y = 0; y < image.height(); ++y)
            QCOMPARE(image.pixel(x, y), image.pixel(x, image.height() / 4));
    }

    void anImpulseHasTheSamePhaseOnBothSides() {
        WindowDriver driver(generated("impulse:at=1301,777", Kind::R2C, {4096, 4096}));
        hideEdges(driver);
        const QImage a = pixelsOf(driver, "a-phase");
        const QImage b = pixelsOf(driver, "b-phase");
        QCOMPARE(a.size(), b.size());
        QSet<QRgb> colours;
        for (int y = 0; y < a.height(); ++y)
            for (int x = 0; x < a.width(); ++x) {
                colours.insert(a.pixel(x, y));
                QVERIFY(std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) <= 3 &&
                        std::abs(qBlue(a.pixel(x, y)) - qBlue(b.pixel(x, y))) <= 6);
            }
        QVERIFY(colours.size() > 100);
    }

    void centringIsRightAtAnySize_data() {
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<QPoint>("cell");
        // Where numpy.fft.fftshift puts the bin (-1, 2), as (column, row).
        QTest::newRow("odd") << Shape{5, 7} << QPoint(5, 1);
        QTest::newRow("even") << Shape{4, 6} << QPoint(5, 1);
        QTest::newRow("mixed") << Shape{9, 8} << QPoint(6, 3);
    }
    void centringIsRightAtAnySize() {
        QFETCH(Shape, shape);
        QFETCH(QPoint, cell);
        WindowDriver driver(generated("exponential:k=-1,2", Kind::C2C, shape));
        driver.press(Qt::Key_C);
        driver.settle();
        const QImage image = pixelsOf(driver, "b-magnitude");
        const auto bright = pixelsWhere(image, [](QRgb colour) { return isBrightest(ColourMap::Magnitude, colour); });
        QVERIFY(!bright.isEmpty());
        for (const QPoint pixel : bright)
            QCOMPARE(QPoint(static_cast<int>((2 * pixel.x() + 1) * shape[1] / (2 * image.width())),
                            static_cast<int>((2 * pixel.y() + 1) * shape[0] / (2 * image.height()))),
                     cell);
    }

    void roundingLooksQuietAndHasNoPhase() {
        WindowDriver driver(generated("cosine:k=7,11", Kind::R2C, {90, 120}));
        hideEdges(driver);
        QVERIFY(pixelsWhere(pixelsOf(driver, "difference-magnitude"), [](QRgb colour) {
                    return qGray(colour) > 170;
                }).isEmpty());
        const QImage phase = pixelsOf(driver, "a-phase");
        const QRgb grey = driver.compareView().theme().belowFloor.rgb();
        const auto coloured = pixelsWhere(phase, [grey](QRgb colour) { return colour != grey; }).size();
        QVERIFY(coloured > 0 && coloured <= 2 * (phase.width() / 61 + 1) * (phase.height() / 90 + 1));
    }

    void brokenEdgeBinsAreMarked() {
        WindowDriver driver(generated("random", Kind::C2R, {512, 512}));
        const QRgb alarm = driver.compareView().theme().alarm.rgb();
        const auto marks = [&] {
            return pixelsWhere(pixelsOf(driver, "input-magnitude"), [alarm](QRgb colour) { return colour == alarm; });
        };
        const int width = pixelsOf(driver, "input-magnitude").width();
        const auto before = marks();
        QVERIFY(std::ranges::any_of(before, [](QPoint pixel) { return pixel.x() < 6; }));
        QVERIFY(std::ranges::any_of(before, [&](QPoint pixel) { return pixel.x() >= width - 6; }));
        QVERIFY(std::ranges::all_of(before, [&](QPoint pixel) { return pixel.x() < 6 || pixel.x() >= width - 6; }));
        driver.click("repair");
        driver.settle();
        QVERIFY(marks().isEmpty());
    }

    void theScaleOfTheDataDoesNotChangeThePicture_data() {
        QTest::addColumn<QString>("amplitude");
        QTest::addColumn<bool>("single");
        QTest::newRow("tiny") << "1e-30" << true;
        QTest::newRow("huge") << "1e30" << true;
        QTest::newRow("tiny double") << "1e-290" << false;
        QTest::newRow("huge double") << "1e290" << false;
    }
    void theScaleOfTheDataDoesNotChangeThePicture() {
        QFETCH(QString, amplitude);
        QFETCH(bool, single);
        WindowDriver driver(generated("random", Kind::C2C, {40, 30}, single ? Precision::Single : Precision::Double));
        const auto greys = [&] {
            std::vector<int> levels;
            const QImage screen = driver.compareView().grab().toImage();
            for (const char* panel : {"a-magnitude", "b-phase"})
                for (Index bin = 0; bin < 1200; bin += 7)
                    levels.push_back(qGray(screen.pixel(
                        WindowDriver::pointOf(driver.compareView(), panel, {Domain::Spectrum, {bin / 30, bin % 30}}))));
            return levels;
        };
        const std::vector<int> plain = greys();
        driver.type("option1", amplitude);
        driver.settle();
        QVERIFY(std::ranges::equal(plain, greys(), [](int a, int b) { return std::abs(a - b) <= 3; }));
        QCOMPARE(driver.session().assessment()->diagnosis.verdict, Verdict::Agree);
    }

    void notANumberHasItsOwnColour() {
        WindowDriver driver(withRaisedBins({900, 900}, {{450, 200}}, std::nanf("")));
        const QRgb colour = driver.compareView().theme().notANumber.rgb();
        const auto count = [&](const char* panel) {
            return pixelsWhere(pixelsOf(driver, panel), [colour](QRgb pixel) { return pixel == colour; }).size();
        };
        QCOMPARE(count("a-magnitude"), 0);
        // A mark is two pixels each way, but one of them takes the spare pixel of a side of odd length.
        const QSize plot = pixelsOf(driver, "b-magnitude").size();
        QVERIFY(count("b-magnitude") >= 4 && count("b-magnitude") <= (2 + plot.width() % 2) * (2 + plot.height() % 2));
        QCOMPARE(count("difference-phase"), count("b-magnitude"));
        QVERIFY(driver.session().assessment()->diagnosis.verdict != Verdict::Agree);
    }
};

QTEST_MAIN(PixelsTest)
#include "pixels_test.moc"
