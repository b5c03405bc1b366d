#include "tests/diagnosis/faulty_ffts.h"
#include "tests/support/error_message.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/figure/figure_file.h"
#include "ui/lessons/lesson.h"
#include "ui/plots/memory_figure.h"
#include "ui/session/navigation.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QJsonObject>
#include <QTableView>
#include <QTest>
#include <random>

namespace ffti {
namespace {

using namespace test;

Content contentOf(const Figure& figure, const QString& id) {
    return figure.only({id}).panels.front().content({{600, 400}, 12});
}

QString labelsOf(const Figure& figure, const QString& id) {
    QStringList texts;
    for (const Label& label : contentOf(figure, id).labels)
        texts.append(label.text);
    return texts.join(' ');
}

SceneView& openView(WindowDriver& driver, int key, const QString& name) {
    driver.press(key, Qt::ControlModifier);
    driver.settle();
    return driver.find<SceneView>(name);
}

void clickBin(WindowDriver& driver, SceneView& view, const Position& bin) {
    QTest::mouseClick(&view, Qt::LeftButton, {}, WindowDriver::pointOf(view, "free-numbers", {Domain::Spectrum, bin}));
    driver.settle();
}

} // namespace

class TeachingViewsTest : public QObject {
    Q_OBJECT

private slots:
    void theSymmetryFigureCountsAndLinks() {
        const Scene scene{evaluate(generated("random", Kind::R2C, {4, 5})),
                          {.view = ViewId::Symmetry, .cursor = Cursor{Domain::Spectrum, {1, 2}}}};
        const Figure figure = figureOf(scene);
        QCOMPARE(labelsOf(figure, "free-numbers"), "1 2 2 0 0 2 2 2 0 0 1 2 2 0 0 0 2 2 0 0");
        QVERIFY2(figure.caption.contains("2 × 9 + 2 = 20"), qPrintable(figure.caption));
        // The arrow is in pieces, which leave out the cells' numbers.
        const std::vector<Arrow> pieces = contentOf(figure, "free-numbers").arrows;
        QCOMPARE(pieces.at(0).from.toPoint(), QPoint(2, 1));
        QCOMPARE(pieces.back().to.toPoint(), QPoint(3, 3));
        QVERIFY(pieces.back().hasHead);
        // cos(2 pi (n0 / 4 + 2 n1 / 5)) is 1 at the origin, and -1 two rows down.
        const QImage wave = contentOf(figure, "wave").raster;
        QCOMPARE(wave.pixel(0, 0), coloursOf(ColourMap::Signed).back());
        QCOMPARE(wave.pixel(0, 2), coloursOf(ColourMap::Signed).front());
    }

    void theStagesFigureGivesEachStagesValues() {
        Experiment experiment = generated("random", Kind::C2C, {4});
        experiment.signal->source = Dataset{arrayOf<Complex>({4}, {1, 2, 3, 5})};
        Scene scene{evaluate(experiment), {.view = ViewId::Stages}};
        VERIFY_CONTAINS(labelsOf(figureOf(scene), "stages"), "1 3 2 5 4 −2 7 −3 11 −2+3i −3 −2−3i x[0] X[0] x[2] X[1]");
        scene.view.algorithm = stages::Algorithm::Radix2Frequency;
        VERIFY_CONTAINS(labelsOf(figureOf(scene), "stages"), "1 2 3 5 4 7 −2 3i 11 −3 −2+3i −2−3i x[0] X[0] x[1] X[2]");

        scene.comparison = evaluate(generated("random", Kind::C2C, {12}));
        VERIFY_CONTAINS(contentOf(figureOf(scene), "stages").message, "power of two");
    }

    void theStagesFigureMarksTheFaultOfAnOwnResult() {
        const Twiddle conjugatedAt8 = [](Index k, Index size) { return rightTwiddle(size == 8 ? -k : k, size); };
        for (const Index length : {16, 256}) {
            Experiment experiment = generated("random", Kind::C2C, {length}, Precision::Double);
            const Values input(evaluate(experiment)->input.value().values);
            const Values result = alongAxis(input, 0, [&](const Row& x) { return inTime(x, conjugatedAt8); });
            experiment.b.source = OwnResult{Dataset{result.array()}};
            WindowDriver driver(experiment);
            driver.click("showMe");
            driver.settle();
            QCOMPARE(driver.session().view().view, ViewId::Stages);
            QVERIFY(!driver.find<QAction>("decibels").isEnabled());
            QVERIFY(!driver.find<QWidget>("stagesAlgorithm").isEnabled());
            const Figure figure = figureOf(driver.session().scene({}));
            VERIFY_CONTAINS(figure.caption, "in the stage of size 8");
            VERIFY_CONTAINS(figure.caption, "the twiddles are conjugated");

            const Content flow = contentOf(figure, "stages");
            QCOMPARE(flow.regions.at(0).areas.size(), 1U);
            QCOMPARE(flow.regions.at(0).areas.at(0).center().x(), length == 16 ? 2.5 : 3.0);
            for (int row = 0; row < flow.raster.height(); ++row)
                QCOMPARE(flow.raster.pixel(2, row), coloursOf(ColourMap::Error).front());
            // The right twiddles lie below the real axis, and the conjugated ones above.
            const Content circle = contentOf(figure, "twiddles");
            QCOMPARE(std::ranges::count_if(circle.series.at(1).points, [](QPointF at) { return at.y() < -0.5; }), 3);
            QCOMPARE(std::ranges::count_if(circle.series.at(2).points, [](QPointF at) { return at.y() > 0.5; }), 3);
        }
    }

    void pointingAtABinMarksOnePathFromEachSample() {
        WindowDriver driver(generated("random", Kind::C2C, {8}));
        SceneView& view = openView(driver, Qt::Key_6, "stagesFigure");
        QTest::mouseClick(&view, Qt::LeftButton, {}, WindowDriver::pointOf(view, "stages", {Domain::Spectrum, {5}}));
        driver.settle();
        QCOMPARE(driver.session().cursor().value().position, Position{5});
        const Series paths = contentOf(figureOf(driver.session().scene({})), "stages").series.at(0);
        QCOMPARE(std::ranges::count_if(paths.points, [](QPointF at) { return qIsNaN(at.x()); }), 2 + 4 + 8);
    }

    void theStagesAreZoomedAndWalkedByRow() {
        WindowDriver driver(generated("random", Kind::C2C, {32}));
        driver.session().changeView([](ViewState& state) { state.algorithm = stages::Algorithm::Radix2Frequency; });
        SceneView& view = openView(driver, Qt::Key_6, "stagesFigure");
        // The rows hold the bins in bit-reversed order.
        for (const Index bin : {0, 16, 8, 24}) {
            driver.press(Qt::Key_Down);
            driver.settle();
            QCOMPARE(driver.session().cursor().value().position, Position{bin});
        }
        const auto labels = [&] { return labelsOf(figureOf(driver.session().scene({})), "stages"); };
        QVERIFY(!labels().contains("W"));
        driver.press(Qt::Key_Plus);
        // With no event in between, so that the arrow meets a frame from before the zoom.
        zoomBy(driver.session(), 2);
        const QSizeF zoomed = driver.session().view().diagramZoom.size();
        QTest::keyClick(&view, Qt::Key_Down);
        driver.settle();
        QCOMPARE(driver.session().view().diagramZoom.size(), zoomed);
        // The view follows the cursor down to the last row, and the headings stay at its top.
        for (int row = 5; row < 32; ++row) {
            driver.press(Qt::Key_Down);
            driver.settle();
        }
        VERIFY_CONTAINS(labels(), "W₈³");
        const Panel panel = figureOf(driver.session().scene({})).panels.front();
        QCOMPARE(panel.y.range.high, 31.5);
        const std::vector<Label> shown = panel.content({{900, 500}}).labels;
        const auto heading = std::ranges::find(shown, QString("size 8"), &Label::text);
        QVERIFY(heading != shown.end());
        QVERIFY(heading->area.center().y() > panel.y.range.low);
        QCOMPARE(driver.session().view().spectrumZoom, wholeView);
    }

    void theStagesFollowTheSlicesAndThenTheCursor() {
        Experiment experiment = generated("random", Kind::C2C, {3, 4, 8, 5});
        experiment.transform.axes = {2, 3};
        const Scene scene{evaluate(experiment),
                          {.view = ViewId::Stages,
                           .heldAxes = {1, 3},
                           .slices = {0, 1, 0, 4},
                           .cursor = Cursor{Domain::Spectrum, {2, 3, 0, 3}}}};
        VERIFY_CONTAINS(figureOf(scene).caption, "(2, 1, :, 4)");
    }

    void theTwiddlesOfALongTransformAreEvenlySpread() {
        const Figure figure = figureOf({evaluate(generated("random", Kind::C2C, {1024})), {.view = ViewId::Stages}});
        const std::vector<QPointF> points = contentOf(figure, "twiddles").series.at(1).points;
        QCOMPARE(points.size(), 17U);
        for (std::size_t i = 2; i < points.size(); ++i)
            QVERIFY(std::abs(QLineF(points[i - 1], points[i]).length() - 0.196) < 0.01);
    }

    void theMemoryFigureGivesOffsets() {
        Scene scene{evaluate(generated("random", Kind::R2C, {2, 4})), {.view = ViewId::Memory}};
        QCOMPARE(labelsOf(figureOf(scene), "offsets"), "0 1 2 1* 3 4 5 4*");
        scene.view.memory = {.layout = Layout::Full, .order = Order::ColumnMajor};
        QCOMPARE(labelsOf(figureOf(scene), "offsets"), "0 2 4 6 1 3 5 7");
        scene.view.memory = {.domain = Domain::Signal, .layout = Layout::Padded};
        QCOMPARE(labelsOf(figureOf(scene), "offsets"), "0 1 2 3 – – 6 7 8 9 – –");
        QVERIFY(figureOf(scene).caption.contains("2×6 float32 = 48 bytes"));
    }

    void anyCaseCanBeDrawn() {
        const std::array signalSpecs{"random",
                                     "constant:amp=0",
                                     "random:amp=1e-30",
                                     "random:amp=1e30",
                                     "impulse:amp=inf+impulse:amp=-inf",
                                     "impulse:amp=inf"};
        std::mt19937 random(5);
        for (int round = 0; round < 150; ++round) {
            Shape shape(1 + random() % 3);
            std::ranges::generate(shape, [&] { return std::array<Index, 5>{1, 2, 5, 6, 33}.at(random() % 5); });
            const std::size_t mostTransformed = shape.size();
            for (int further = round % 5 == 0 ? round % 4 + 2 : 0; further > 0; --further)
                shape.insert(shape.begin(), static_cast<Index>(1 + random() % 3));
            Experiment experiment =
                generated(signalSpecs.at(random() % signalSpecs.size()), static_cast<Kind>(random() % 3), shape);
            experiment.transform.axes = allAxes(rankOf(shape));
            std::ranges::shuffle(experiment.transform.axes, random);
            experiment.transform.axes.resize(1 + random() % mostTransformed);
            if (round % 4 == 0) {
                experiment.a.source = experiment.b.source = OwnResult{evaluate(experiment)->a.data};
                experiment.signal.reset();
            }
            const auto anyLayout = [&] { return static_cast<Layout>(random() % namesOf(Layout{}).size()); };
            const auto domain = static_cast<Domain>(random() % 2);
            const Scene scene{
                evaluate(experiment),
                {.view = round % 2 == 0 ? ViewId::Symmetry : ViewId::Memory,
                 .centred = random() % 2 == 0,
                 .heldAxes = {static_cast<int>(random() % 3)},
                 .slices = {1, static_cast<Index>(random() % 6), 4},
                 .cursor = Cursor{domain, positionOf(static_cast<Index>(random()) % elementCount(shape), shape)},
                 .memory = {domain, anyLayout(), static_cast<Order>(random() % 2), anyLayout()}}};
            const Figure figure = figureOf(scene);
            QVERIFY(!PageDrawing(figure, {{700, 450}, 100, 8}, scene.theme).image().isNull());
            const auto explainsNonFinite = [](const LegendEntry& entry) {
                return entry.text == "NaN" || entry.text == "infinite";
            };
            const bool finite = scene.comparison->norms.nonFinite == 0;
            QVERIFY2(finite || (scene.view.view == ViewId::Memory && domain == inputDomain(experiment.transform)) ||
                         std::ranges::any_of(figure.legend, explainsNonFinite),
                     experiment.transform.describe().c_str());
        }
    }

    void settingABinMovesItsPartnerUnlessUntied() {
        WindowDriver driver(generated("random", Kind::R2C, {5, 5}));
        SceneView& view = openView(driver, Qt::Key_3, "symmetryFigure");
        clickBin(driver, view, {1, 0});
        driver.type("cellValue", "9+4i");
        QTRY_COMPARE(driver.session().experiment().transform.kind, Kind::C2R);
        driver.settle();
        QCOMPARE(driver.comparison().input->values.at(Position{4, 0}), Complex(9, -4));

        driver.click("tie");
        driver.type("cellValue", "2");
        QTRY_COMPARE(driver.comparison().input->values.at(Position{1, 0}), Complex(2));
        driver.settle();
        QCOMPARE(driver.comparison().input->values.at(Position{4, 0}), Complex(9, -4));
        QVERIFY(!view.plotOf("other-signal").isEmpty());

        driver.press(Qt::Key_Z, Qt::ControlModifier);
        driver.settle();
        QVERIFY(driver.comparison().hermitian->holds());
        driver.type("cellValue", "two");
        QTRY_VERIFY(driver.textOf("notice").contains("not one number"));
    }

    void aStrokeIsOneUndoStep() {
        WindowDriver driver(generated("constant:amp=0", Kind::R2C, {6, 8}));
        SceneView& view = openView(driver, Qt::Key_3, "symmetryFigure");
        driver.click("draw");
        driver.settle();
        const auto sample = [&](Index column) {
            return WindowDriver::pointOf(view, "signal", {Domain::Signal, {2, column}});
        };
        const auto sum = [&] { return driver.comparison().a.values().at(0).real(); };
        QTest::mousePress(&view, Qt::LeftButton, {}, sample(1));
        QTRY_COMPARE(sum(), 1.0);
        QTest::mouseMove(&view, sample(5));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, sample(5));
        QTRY_COMPARE(sum(), 5.0);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(sum(), 0.0);
        driver.press(Qt::Key_Y, Qt::ControlModifier);
        QTRY_COMPARE(sum(), 5.0);

        driver.press(Qt::Key_U, Qt::ControlModifier);
        QTRY_COMPARE(driver.comparison().transform().kind, Kind::C2R);
        QVERIFY(std::abs(driver.comparison().a.values().at(Position{2, 3}) - 48.0) < 1e-4);
    }

    void theMemoryViewFollowsItsControls() {
        WindowDriver driver(generated("random", Kind::R2C, {5, 6}));
        SceneView& view = openView(driver, Qt::Key_4, "memoryFigure");
        driver.choose("readAs", "Read as: Full");
        driver.settle();
        QVERIFY(view.frame()->figure.caption.contains("80 bytes past the end"));
        driver.choose("planLibrary", "Julia");
        driver.settle();
        QVERIFY(view.frame()->figure.caption.contains("3×6 complex64"));
        driver.click("copyPlan");
        QVERIFY(QGuiApplication::clipboard()->text().contains("plan_rfft(x, (1, 2))"));
        QTest::mouseClick(&view, Qt::LeftButton, {}, WindowDriver::pointOf(view, "buffer", {Domain::Spectrum, {2, 1}}));
        QVERIFY(driver.textOf("readout").startsWith("bin (2, 1)     offset 5"));
        QVERIFY(viewStateFromJson(toJson(driver.session().view())) == driver.session().view());
    }

    void theTableIsExactAndCopies() {
        WindowDriver driver(generated("impulse:at=0,1:amp=0.1", Kind::R2C, {2, 4}));
        driver.press(Qt::Key_5, Qt::ControlModifier);
        driver.type("goTo", "1,1");
        QCOMPARE(driver.session().cursor().value().position, (Position{1, 1}));
        driver.press(Qt::Key_Right, Qt::ShiftModifier);
        driver.press(Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "0-0.1i\t-0.1+0i\n");
        driver.choose("valuesOf", "Input");
        driver.click("copyValues");
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "0\t0.1\t0\t0\n0\t0\t0\t0\n");

        driver.type("shape", "200000");
        driver.type("formula", "impulse:at=150000");
        driver.settle();
        driver.type("goTo", "150000");
        QCOMPARE(driver.find<QTableView>("valuesTable").currentIndex().data().toString(), "1");
    }

    void theLessonsRunFromFirstToLast() {
        WindowDriver driver;
        const std::vector<LessonTitle> titles = lessonTitles();
        driver.find<QAction>("lesson:" + QString::fromStdString(titles.front().id)).trigger();
        for (const LessonTitle& title : titles)
            for (const LessonStep& step : loadLesson(title.id).steps) {
                driver.settle();
                QCOMPARE(driver.session().failure(), "");
                QVERIFY(driver.textOf("lessonText").contains(step.title));
                QCOMPARE(driver.comparison().transform(), step.experiment.transform);
                QCOMPARE(driver.session().view().spectrumZoom, step.view.spectrumZoom);
                QCOMPARE(driver.window().size(), QSize(1280, 720));
                driver.click("lessonNext");
            }
        QVERIFY(!driver.find<QWidget>("lessonPanel").isVisible());
    }
};

} // namespace ffti

QTEST_MAIN(ffti::TeachingViewsTest)
#include "teaching_views_test.moc"
