#include "core/experiment/round_trip.h"
#include "core/io/read.h"
#include "core/io/write.h"
#include "core/teaching/waves.h"
#include "tests/support/direct_dft.h"
#include "tests/ui/driver/window_driver.h"

#include <QAction>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

#include <numbers>

using namespace ffti;
using namespace ffti::test;

namespace {

/// The window on the Explore view.
class Explorer : public WindowDriver {
public:
    explicit Explorer(std::string_view signal, const Shape& shape, Kind kind = Kind::R2C)
        : WindowDriver(generated(signal, kind, shape, Precision::Double)) {
        press(Qt::Key_2, Qt::ControlModifier);
        settle();
    }

    SceneView& view() { return find<SceneView>("exploreFigure"); }
    const Steps& steps() { return session().experiment().steps; }
    Array returned() { return returnedSignal(comparison(), SideId::A); }
    QPoint bin(const Position& position) { return pointOf(view(), "spectrum-magnitude", {Domain::Spectrum, position}); }
    QPoint sample(const Position& position) { return pointOf(view(), "signal", {Domain::Signal, position}); }

    void add(const QString& choice, const QString& entry) {
        choose(choice, entry);
        settle();
    }

    void drag(QPoint from, QPoint to) {
        QTest::mousePress(&view(), Qt::LeftButton, {}, from);
        QTest::mouseMove(&view(), (from + to) / 2);
        QTest::mouseMove(&view(), to);
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, to);
        settle();
    }

    const Content& contentOf(const QString& panelId) {
        const auto& panels = view().frame()->figure.panels;
        return view().frame()->contents.at(std::ranges::find(panels, panelId, &Panel::id) - panels.begin());
    }

    /// The longest line of that colour.
    std::vector<QPointF> lineIn(const QString& panelId, const QColor& colour) {
        std::vector<QPointF> points;
        for (const Series& series : contentOf(panelId).series)
            if (series.colour == colour && series.points.size() > points.size())
                points = series.points;
        return points;
    }
};

Array signalOf(std::string_view spec, const Shape& shape) {
    return evaluate(generated(spec, Kind::R2C, shape, Precision::Double))->input->values;
}

} // namespace

class ExploreTest : public QObject {
    Q_OBJECT

private slots:
    void aHandleFollowsTheHand_data() {
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<QString>("slow");
        QTest::addColumn<QString>("fast");
        QTest::addColumn<bool>("centred");
        QTest::newRow("odd line") << Shape{45} << "cosine:k=7"
                                  << "sine:k=12" << false;
        QTest::newRow("even picture") << Shape{40, 40} << "cosine:k=3,6"
                                      << "sine:k=9,9" << true;
        QTest::newRow("oblong picture") << Shape{21, 40} << "cosine:k=3,2"
                                        << "cosine:k=7,1" << false;
        QTest::newRow("volume") << Shape{3, 20, 40} << "cosine:k=0,2,6"
                                << "cosine:k=1,0,1" << true;
    }
    void aHandleFollowsTheHand() {
        QFETCH(Shape, shape);
        QFETCH(QString, slow);
        QFETCH(QString, fast);
        QFETCH(bool, centred);
        Explorer explorer((slow + '+' + fast).toStdString(), shape);
        explorer.session().changeView([&](ViewState& view) {
            view.centred = centred;
            view.slices = {};
        });
        explorer.add("addFilter", "Low-pass");
        const auto length = static_cast<double>(shape.back());
        explorer.type("step1Limit", QString::number(3 / length));
        explorer.settle();
        QVERIFY(measureError(explorer.returned(), explorer.returned()).peak < 1e-12);

        const auto column = [&](Index index) {
            Position bin(shape.size());
            bin.back() = index;
            return explorer.bin(bin);
        };
        const Array sideBefore = explorer.comparison().a.values();
        explorer.drag(column(3), column(10));
        QVERIFY(std::abs(std::get<Filter>(explorer.steps().at(0)).limits.at(0) * length - 10) < 0.5);
        QVERIFY(relativeError(explorer.returned(), signalOf(slow.toStdString(), shape)) < 1e-12);
        // Half of the energy is gone, and nothing but the way back was computed again.
        QVERIFY2(explorer.view().frame()->figure.caption.contains(shape.size() == 3 ? "low-pass" : "0.7"),
                 qPrintable(explorer.view().frame()->figure.caption));
        QVERIFY(explorer.comparison().a.values() == sideBefore);
        QCOMPARE(explorer.session().assessment()->diagnosis.verdict, Verdict::Agree);

        explorer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(std::abs(std::get<Filter>(explorer.steps().at(0)).limits.at(0) * length - 3) < 1e-3);
        explorer.click("step1Remove");
        QVERIFY(explorer.steps().empty());
    }

    void aDraftGivesWayToTheExactResult() {
        Explorer explorer("random", {512, 512});
        const auto errorShown = [&] {
            explorer.settle();
            return explorer.view().frame()->figure.caption.chopped(1).section(' ', -1).toDouble();
        };
        std::optional<Session::Drag> drag(std::in_place, explorer.session(), "Drag");
        // It passes every bin, so the error is the round trip's own.
        drag->edit([](Experiment& experiment) { experiment.steps = {Filter{FilterKind::Lowpass, {0.71}}}; });
        const double ofDraft = errorShown();
        QVERIFY2(ofDraft > 1e-9 && ofDraft < 1e-6, qPrintable(explorer.view().frame()->figure.caption));
        drag.reset();
        QTRY_VERIFY(errorShown() < 1e-14);
    }

    void aNotchStartsOnTheStrongestTone() {
        Explorer explorer("constant:amp=5+sine:k=20:amp=2+cosine:k=90", {400});
        explorer.add("addFilter", "Notch");
        QVERIFY(relativeError(explorer.returned(), signalOf("constant:amp=5+cosine:k=90", {400})) < 1e-12);
        explorer.click("showRemoved");
        explorer.settle();
        const std::vector<QPointF> removed = explorer.lineIn("removed", explorer.view().theme().sideA);
        QVERIFY(std::abs(std::ranges::max(removed, {}, &QPointF::y).y() - 2) < 1e-3);
    }

    void aBrushErasesAndRestores() {
        Explorer explorer("cosine:k=0,3+sine:k=5,7", {15, 20});
        explorer.press(Qt::Key_C);
        explorer.click("eraseTool");
        explorer.settle();
        const QRgb before = explorer.contentOf("spectrum-magnitude").raster.pixel(10 - 3, 7);
        // Down one column of the stored half, which takes the partners in the other along.
        explorer.drag(explorer.bin({15 - 6, 3}), explorer.bin({6, 3}));
        QVERIFY(relativeError(explorer.returned(), signalOf("sine:k=5,7", {15, 20})) < 1e-12);
        const QRgb after = explorer.contentOf("spectrum-magnitude").raster.pixel(10 - 3, 7);
        QVERIFY(qRed(after) == qBlue(after) && qRed(before) != qBlue(before));

        explorer.click("restoreTool");
        explorer.type("brushWidth", "3");
        explorer.drag(explorer.bin({1, 20 - 3}), explorer.bin({1, 20 - 3}));
        QVERIFY(relativeError(explorer.returned(), explorer.comparison().input->values) < 1e-12);
    }

    void anEdgeBinWithoutItsPartnerShowsBothEngines() {
        Explorer explorer("random", {6, 8});
        explorer.click("eraseTool");
        explorer.settle();
        explorer.click("brushTie");
        explorer.settle();
        QVERIFY(explorer.view().plotOf("returned-b").isEmpty());
        explorer.drag(explorer.bin({1, 0}), explorer.bin({1, 0}));
        QVERIFY(!explorer.view().plotOf("returned-b").isEmpty());
        QVERIFY(explorer.view().frame()->figure.caption.startsWith("No real signal"));
        QVERIFY(explorer.textOf("verdict").contains("Hermitian"));
    }

    void aDragOnTheSignalPicksASegment() {
        Explorer explorer("formula:n", {101});
        explorer.click("segmentTool");
        explorer.drag(explorer.sample({70}), explorer.sample({20}));
        QVERIFY(relativeError(explorer.comparison().input->values, signalOf("formula:n+20", {51})) == 0);
        explorer.drag(explorer.sample({5}), explorer.sample({14}));
        QVERIFY(relativeError(explorer.comparison().input->values, signalOf("formula:n+25", {10})) == 0);

        const QRectF source = explorer.view().plotOf("source");
        explorer.drag(source.center().toPoint(), source.topRight().toPoint() + QPoint(30, 5));
        QCOMPARE(explorer.textOf("segment"), "50:101");
        explorer.type("segment", "");
        QCOMPARE(explorer.session().experiment().transform.shape, Shape{101});
    }

    void thePlotsFollowASliderWhileItIsHeld() {
        Explorer explorer("cosine:k=0", {16});
        auto& slider = explorer.find<QSlider>("option0Slider");
        const int undoSteps = explorer.session().history().index();
        QPoint pointer(6, slider.height() / 2);
        QTest::mousePress(&slider, Qt::LeftButton, {}, pointer);
        double last = 0;
        for (int move = 0; move < 4; ++move) {
            // Two moves at once, so that the second meets a computation.
            for (int half = 0; half < 2; ++half)
                QTest::mouseMove(&slider, pointer += QPoint(slider.width() / 10, 0));
            explorer.settle();
            const double k = explorer.textOf("option0").toDouble();
            QVERIFY(k > std::exchange(last, k));
            const std::vector<QPointF> wave = explorer.lineIn("signal", explorer.view().theme().frame);
            QVERIFY(wave.size() > 160);
            for (const QPointF point : wave)
                QVERIFY(std::abs(point.y() - std::cos(2 * std::numbers::pi * k * point.x() / 16)) < 1e-9);
        }
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, pointer);
        explorer.settle();
        QVERIFY2(last > 8, "the slider must go past the Nyquist frequency");
        QCOMPARE(explorer.session().history().index(), undoSteps + 1);
        QVERIFY(explorer.session().assessment());
    }

    void theSlowestWaveIsTheAlias() {
        for (const Index length : {15, 16}) {
            const auto wave = slowestWaveThrough(signalOf(fmt::format("sine:k={}", length - 3), {length}), 4);
            for (Index i = 0; i < 4 * length; ++i)
                QVERIFY(std::abs(wave.at(i) + std::sin(2 * std::numbers::pi * 3 * static_cast<double>(i) /
                                                       static_cast<double>(4 * length))) < 1e-13);
        }
    }

    void aPinStaysOnItsOwnFrequencies() {
        Explorer explorer("cosine:k=8", {64});
        explorer.click("showWhole");
        explorer.click("pin");
        explorer.choose("window", "Hann");
        explorer.click("signalMore");
        explorer.choose("padding", "To 2");
        explorer.settle();
        const Theme theme = explorer.view().theme();
        const auto peakOf = [&](const QColor& colour) {
            return std::ranges::max(explorer.lineIn("spectrum-magnitude", colour), {}, &QPointF::y);
        };
        QCOMPARE(peakOf(theme.sideB).x(), 16);
        QCOMPARE(peakOf(theme.sideA).x(), 16);
        QVERIFY(std::abs(peakOf(theme.sideB).y() - 20 * std::log10(32)) < 0.01);
        QVERIFY(std::abs(peakOf(theme.sideA).y() - 20 * std::log10(16)) < 0.01);
        const auto& legend = explorer.view().frame()->figure.legend;
        QCOMPARE(legend.at(0).text, "pinned: no window, not padded");
        QCOMPARE(legend.at(1).text, "now: hann window, padded to 2×");
    }

    void twoSignalsSwapTheirPhases() {
        const QTemporaryDir folder;
        writeArray(folder.filePath("late.npy").toStdString(), signalOf("impulse:at=5,2:amp=7", {9, 6}));
        Explorer explorer("impulse:at=1,1:amp=2", {9, 6});
        explorer.add("addPhase", "Phase from a file");
        explorer.pickFile(folder.filePath("late.npy"));
        QVERIFY(relativeError(explorer.returned(), signalOf("impulse:at=5,2:amp=2", {9, 6})) < 1e-12);
        explorer.click("step1Swap");
        explorer.settle();
        QVERIFY(!explorer.window().isWindowModified());
        explorer.trigger("save-returned");
        explorer.pickFile(folder.filePath("back.npy"));
        QTRY_VERIFY_WITH_TIMEOUT(explorer.textOf("notice").startsWith("Saved"), 60'000);
        const Array saved = readArray(folder.filePath("back.npy").toStdString()).dataset.values;
        QVERIFY(relativeError(saved, signalOf("impulse:at=1,1:amp=7", {9, 6})) < 1e-12);
    }

    void aConvolutionIsPaddedOnRequest() {
        Explorer explorer("impulse:at=7", {8}, Kind::C2C);
        explorer.add("addConvolution", "With a box");
        QVERIFY(relativeError(explorer.returned(), signalOf("box:width=2:at=7:amp=0.5", {8})) < 1e-12);
        explorer.click("step1Padded");
        explorer.settle();
        QVERIFY(relativeError(explorer.returned(), signalOf("box:width=2:at=7:amp=0.5", {16})) < 1e-12);
    }

    void aNoticeSaysWhatANewSizeDid() {
        const QTemporaryDir folder;
        writeArray(folder.filePath("long.npy").toStdString(), signalOf("random", {40}));
        Explorer explorer("random", {32});
        explorer.add("addPhase", "Phase from a file");
        explorer.pickFile(folder.filePath("long.npy"));
        QTRY_VERIFY(explorer.textOf("notice").contains("is 40, so it is cropped"));
        explorer.click("eraseTool");
        explorer.settle();
        explorer.drag(explorer.bin({3}), explorer.bin({5}));
        explorer.click("segmentTool");
        explorer.drag(explorer.sample({4}), explorer.sample({19}));
        QVERIFY(explorer.textOf("notice").contains("strokes were dropped"));
        const auto& notice = explorer.find<QWidget>("notice");
        QTRY_VERIFY(explorer.view().mapToGlobal(explorer.view().rect().bottomLeft()).y() <
                    notice.mapToGlobal(QPoint()).y());
        explorer.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(explorer.steps().size(), 2U);
    }

    void aLimitBeyondEveryBinIsRefused() {
        Explorer explorer("random", {32});
        explorer.add("addFilter", "Low-pass");
        explorer.type("step1Limit", "0.5");
        explorer.type("step1Limit", "500");
        QVERIFY(explorer.textOf("notice").contains("500Hz"));
        QCOMPARE(std::get<Filter>(explorer.steps().at(0)).limits.at(0), 0.5);
    }

    void picturesAreArrangedForTheRoom() {
        Explorer explorer("random", {20, 40});
        const auto plot = [&](const char* id) { return explorer.view().plotOf(id); };
        QVERIFY(plot("signal").width() > explorer.view().width() / 3.0);
        QVERIFY(plot("returned").width() >= plot("signal").width());
        explorer.type("shape", "40x20");
        explorer.settle();
        QCOMPARE(plot("signal").top(), plot("spectrum-magnitude").top());
        QVERIFY(!explorer.find<QAction>("input").isVisible() && !explorer.find<QAction>("ratio").isVisible());

        explorer.type("shape", "3x20x20");
        explorer.settle();
        const Figure& figure = explorer.view().frame()->figure;
        QVERIFY(figure.title.startsWith("Slice at"));
        QCOMPARE(figure.panels.front().title, "Signal");
    }
};

QTEST_MAIN(ExploreTest)
#include "explore_test.moc"
