#include "core/array/operations.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/input.h"
#include "tests/support/direct_dft.h"
#include "tests/ui/driver/window_driver.h"

#include <QComboBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QStandardItemModel>
#include <QTableView>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

using namespace ffti;
using namespace ffti::test;

namespace {

Experiment withOwnResult(Experiment experiment, const std::function<Array(const Array&)>& spoil,
                         const std::string& name = "mine") {
    const Array right = directDft(experiment.transform, inputOf(*experiment.signal, experiment.transform).values);
    experiment.b.source = OwnResult{{spoil(right), name, {}}, {}, {}};
    return experiment;
}

Array withBinRaised(const Array& spectrum, Index offset) {
    std::vector values(spectrum.values<Complex>().begin(), spectrum.values<Complex>().end());
    values[offset] += 3;
    return arrayOf(spectrum.shape(), values);
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnAnExampleThatAgrees() {
        WindowDriver driver;
        QCOMPARE(driver.compareView().frame()->figure.panels.size(), 6U);
        QVERIFY(driver.textOf("verdict").contains("agree"));
        QVERIFY(driver.window().minimumSizeHint().width() <= 1280 && driver.window().minimumSizeHint().height() <= 700);
    }

    void saysWhyCufftIsOff() {
        WindowDriver driver;
        const EngineStatus status = engine(engines::cufft).status();
        const auto& entries = *static_cast<QStandardItemModel*>(driver.find<QComboBox>("sideB").model());
        QCOMPARE(entries.item(1)->isEnabled(), status.available);
        QVERIFY(driver.textOf("cufftNote").contains(QString::fromStdString(status.detail)));
    }

    void recomputesOnEveryChange_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("sizes");
        QTest::newRow("odd") << "R2C"
                             << "5x5"
                             << "5x5 real → 5x3 complex";
        QTest::newRow("prime line") << "C2C: inverse"
                                    << "37"
                                    << "37 complex → 37 complex";
        QTest::newRow("volume") << "C2R"
                                << "4x3x6"
                                << "4x3x4 complex → 4x3x6 real";
        QTest::newRow("one sample") << "R2C"
                                    << "1"
                                    << "1 real → 1 complex";
    }
    void recomputesOnEveryChange() {
        QFETCH(QString, kind);
        QFETCH(QString, shape);
        WindowDriver driver;
        driver.choose("generator", "Normal");
        driver.choose("kind", kind);
        driver.type("shape", shape);
        driver.choose("precision", "Double");
        driver.settle();
        QTEST(driver.textOf("sizes"), "sizes");
        const Comparison& comparison = driver.comparison();
        QCOMPARE(comparison.transform().shape, parseShape(shape.toStdString()));
        QVERIFY(relativeError(comparison.a.values(), directDft(comparison.transform(), comparison.input->values)) <
                1e-14);
        QCOMPARE(driver.compareView().comparison().get(), &comparison);
    }

    void keepsTheResultWhenATypedValueIsBad() {
        WindowDriver driver;
        const ComparisonPtr before = driver.session().comparison();
        driver.type("shape", "12xbanana");
        driver.settle();
        QVERIFY(driver.textOf("notice").contains("banana"));
        QCOMPARE(driver.session().comparison(), before);
    }

    void refusesWhatWontFitAndFadesThePlots() {
        WindowDriver driver;
        driver.type("shape", "900000x900000");
        driver.settle();
        QVERIFY2(driver.textOf("verdict").contains("is available"), qPrintable(driver.textOf("verdict")));
        QVERIFY(driver.compareView().isStale());
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        driver.settle();
        QCOMPARE(driver.textOf("shape"), "48x64");
        QVERIFY(!driver.compareView().isStale());
    }

    void refusesAChoiceThatPassesTheLimitOnShapes() {
        WindowDriver driver;
        driver.type("shape", "900000x900000");
        driver.click("signalMore");
        driver.choose("padding", "To 4");
        driver.settle();
        QCOMPARE(driver.session().experiment().transform.shape, (Shape{900000, 900000}));
    }

    void cancelGoesBackToTheResultShown() {
        WindowDriver driver;
        const ComparisonPtr before = driver.session().comparison();
        driver.type("shape", "1009x1013");
        // No event has been handled since, so the result can't have arrived.
        QTest::keyClick(&driver.compareView(), Qt::Key_Escape);
        driver.settle();
        QCOMPARE(driver.session().comparison(), before);
        QCOMPARE(driver.textOf("shape"), "48x64");
    }

    void theNewestRequestWins() {
        WindowDriver driver;
        const QSignalSpy results(&driver.session(), &Session::comparisonChanged);
        const QSignalSpy progress(&driver.session(), &Session::progressed);
        for (const Index length : {700, 600, 9})
            driver.session().edit({}, [&](Experiment& experiment) { setShape(experiment, {length, length}); });
        driver.settle();
        QCOMPARE(results.size(), 1);
        QVERIFY(!progress.isEmpty());
        QCOMPARE(driver.comparison().transform().shape, (Shape{9, 9}));
    }

    void reusesTheSideThatDidNotChange() {
        WindowDriver driver;
        const Array before = driver.comparison().a.values();
        driver.choose("sideB", "FFTW");
        driver.settle();
        QCOMPARE(driver.comparison().b.data.name, "FFTW");
        QVERIFY(driver.comparison().a.values() == before);
    }

    void cursorGivesExactValuesAndFindsThePartner() {
        WindowDriver driver(generated("constant:amp=0.25+cosine:k=1,0:amp=0.5", Kind::R2C, {4, 8}, Precision::Double));
        SceneView& view = driver.compareView();
        QTest::mouseClick(&view, Qt::LeftButton, {},
                          WindowDriver::pointOf(view, "b-phase", {Domain::Spectrum, {1, 0}}));
        QVERIFY2(driver.textOf("readout").contains("A = 8 + 0i"), qPrintable(driver.textOf("readout")));
        const QString whole = driver.textOf("readout");
        // Two moves with no event between them.
        for (const auto& cursor : {std::optional<Cursor>(), driver.session().cursor()})
            driver.session().setCursor(cursor, driver.session().isCursorPinned());
        QCOMPARE(driver.textOf("readout"), whole);
        QVERIFY(driver.textOf("readout").contains("offset 5") && driver.textOf("readout").contains("partner (3, 0)"));
        driver.press(Qt::Key_P);
        QCOMPARE(driver.session().cursor()->position, (Position{3, 0}));
        driver.press(Qt::Key_Right);
        driver.press(Qt::Key_Up);
        QCOMPARE(driver.session().cursor()->position, (Position{2, 1}));
        driver.press(Qt::Key_P);
        QVERIFY(driver.textOf("readout").contains("bin (2, 7)") && driver.textOf("readout").contains("not stored"));
    }

    void zoomIsSharedAndRecomputesNothing() {
        WindowDriver driver;
        const ComparisonPtr before = driver.session().comparison();
        SceneView& view = driver.compareView();
        driver.press(Qt::Key_Plus);
        driver.settle();
        const QPoint middle = view.plotOf("a-phase").center().toPoint();
        QTest::mousePress(&view, Qt::LeftButton, {}, middle);
        QTest::mouseMove(&view, middle + QPoint(600, 0));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, middle + QPoint(600, 0));
        driver.settle();
        for (const Panel& panel : view.frame()->figure.panels) {
            // As doubles, which QCOMPARE lets differ by rounding.
            QCOMPARE(panel.x.range.low, -0.5);
            QCOMPARE(panel.x.range.high, 16.0);
            QCOMPARE(panel.y.range.low, 11.5);
            QCOMPARE(panel.y.range.high, 35.5);
        }
        driver.press(Qt::Key_F);
        driver.settle();
        QCOMPARE(view.frame()->figure.panels[0].x.range, (Range{-0.5, 32.5}));
        QCOMPARE(driver.session().comparison(), before);
    }

    void aLessonPutsTheSettingsAwayAtScaleTwo() {
        WindowDriver driver;
        driver.window().resize(960, 540);
        driver.find<QAction>("lesson:leakage").trigger();
        driver.settle();
        driver.press(Qt::Key_1, Qt::ControlModifier);
        driver.settle();
        QVERIFY(!driver.find<QAction>("showSidebar").isChecked());
        QVERIFY(driver.compareView().width() > 600);
    }

    void aBoxZoomsItsOwnDomainAlone() {
        WindowDriver driver;
        SceneView& view = driver.compareView();
        driver.press(Qt::Key_I);
        driver.settle();
        const QPoint to = WindowDriver::pointOf(view, "a-phase", {Domain::Spectrum, {30, 20}});
        QTest::mousePress(&view, Qt::LeftButton, Qt::ShiftModifier,
                          WindowDriver::pointOf(view, "a-phase", {Domain::Spectrum, {10, 5}}));
        QTest::mouseMove(&view, to);
        QTest::mouseRelease(&view, Qt::LeftButton, Qt::ShiftModifier, to);
        driver.settle();
        for (const Panel& panel : view.frame()->figure.panels) {
            const Range wanted = panel.id == "input-real" ? Range{-0.5, 47.5} : Range{10, 30};
            QVERIFY2(std::abs(panel.y.range.low - wanted.low) < 0.5 && std::abs(panel.y.range.high - wanted.high) < 0.5,
                     qPrintable(panel.id));
        }
    }

    void aDoubleClickFillsTheViewAndEscapeGoesBack() {
        WindowDriver driver;
        SceneView& view = driver.compareView();
        const QRectF small = view.plotOf("b-phase");
        QTest::mouseDClick(&view, Qt::LeftButton, {}, small.center().toPoint());
        driver.settle();
        QCOMPARE(view.frame()->figure.panels.size(), 1U);
        QVERIFY(view.plotOf("b-phase").height() > 1.8 * small.height());
        driver.press(Qt::Key_Escape);
        driver.settle();
        QCOMPARE(view.plotOf("b-phase"), small);
    }

    void theProfilesGoThroughTheCursor() {
        WindowDriver driver(generated("exponential:k=2,5", Kind::C2C, {6, 8}));
        driver.press(Qt::Key_T);
        driver.session().setCursor(Cursor{Domain::Spectrum, {2, 5}}, true);
        driver.settle();
        const FigureWidget::Frame& frame = *driver.compareView().frame();
        for (const auto& [id, peak] : {std::pair("row-profile", 5.0), std::pair("column-profile", 2.0)}) {
            const auto index = std::ranges::find(frame.figure.panels, id, &Panel::id) - frame.figure.panels.begin();
            QCOMPARE(std::ranges::max(frame.contents.at(index).series.at(1).points, {}, &QPointF::y).x(), peak);
        }
    }

    void aVolumeOpensOnItsStrongestSlice() {
        WindowDriver driver;
        driver.type("shape", "9x6x8");
        driver.type("formula", "cosine:k=3,1,2");
        driver.type("shape", "10x6x8");
        driver.settle();
        QCOMPARE(driver.session().view().slices[0], 3);
    }

    void eachFurtherAxisHasASlider() {
        WindowDriver driver;
        driver.type("shape", "3x1x4x5x6");
        driver.type("formula", "impulse:at=2,0,1,3,4");
        const auto title = [&] {
            driver.settle();
            return driver.compareView().frame()->figure.title;
        };
        QCOMPARE(title(), "Slice at n₀ = 2, n₂ = 1");
        QVERIFY(!driver.find<QWidget>("slice3").isVisible());
        QTest::keyClick(&driver.find<QWidget>("slice2"), Qt::Key_Right);
        QCOMPARE(title(), "Slice at n₀ = 2, n₂ = 2");
        QTest::keyClick(&driver.find<QWidget>("slice2"), Qt::Key_Left);
        driver.choose("sliceAxis", "axis 3");
        QCOMPARE(title(), "Slice at n₂ = 1, k₃ = 0");
        const ViewState& view = driver.session().view();
        QVERIFY(viewStateFromJson(toJson(view)) == view);

        driver.session().changeView([](ViewState& shown) { shown.view = ViewId::Values; });
        driver.choose("valuesAs", "Magnitude");
        driver.type("valuesDigits", "3");
        const QAbstractItemModel& table = *driver.find<QTableView>("valuesTable").model();
        QCOMPARE(table.index(1, 3).data().toString(), "0");
        QCOMPARE(table.index(2, 3).data().toString(), "1");
        driver.session().reveal({Domain::Spectrum, {2, 0, 1, 4, 3}});
        QVERIFY(driver.textOf("readout").contains("offset 199"));
        QVERIFY(driver.textOf("readout").contains("partner (2, 0, 1, 1, 3)"));

        driver.click("transformMore");
        driver.type("axes", "0,-1");
        QCOMPARE(driver.session().experiment().transform.axes, (Axes{0, 4}));
        driver.type("axes", "");
        QCOMPARE(driver.session().experiment().transform.axes, (Axes{3, 4}));
    }

    void aNoticeMovesNoPlotAndEnterLeavesTheField() {
        WindowDriver driver;
        const QRect before = driver.compareView().geometry();
        driver.type("shape", "banana");
        driver.settle();
        QVERIFY(driver.find<QWidget>("notice").isVisible());
        QCOMPARE(driver.compareView().geometry(), before);
        QVERIFY(driver.compareView().hasFocus());
    }

    void theTableGivesDecibelsToSomeDigits() {
        WindowDriver driver(generated("constant", Kind::R2C, {12}));
        driver.press(Qt::Key_5, Qt::ControlModifier);
        driver.choose("valuesAs", "Decibels");
        driver.type("valuesDigits", "3");
        QCOMPARE(driver.find<QTableView>("valuesTable").model()->index(0, 0).data().toString(), "21.6");
    }

    void keysChangeWhatIsShown() {
        WindowDriver driver;
        const auto first = [&] {
            driver.settle();
            return driver.compareView().frame()->figure.panels.front();
        };
        driver.press(Qt::Key_D);
        QCOMPARE(first().colourBar->axis.label, "magnitude");
        driver.press(Qt::Key_R);
        QCOMPARE(first().id, "a-real");
        QTest::keyPress(&driver.compareView(), Qt::Key_X);
        QCOMPARE(first().title, "B: Reference");
        QTest::keyRelease(&driver.compareView(), Qt::Key_X);
        QCOMPARE(first().title, "A: FFTW");
        driver.press(Qt::Key_I);
        driver.settle();
        QVERIFY(!driver.compareView().plotOf("input-real").isEmpty());
    }

    void goesToTheWorstBinOfAnotherSlice() {
        WindowDriver driver(withOwnResult(generated("random", Kind::C2C, {5, 6, 7}),
                                          [](const Array& right) { return withBinRaised(right, 3 * 42 + 2 * 7 + 4); }));
        driver.press(Qt::Key_W);
        driver.settle();
        QCOMPARE(driver.session().cursor()->position, (Position{3, 2, 4}));
        QCOMPARE(driver.compareView().frame()->figure.title, "Slice at k₀ = 3");
        driver.press(Qt::Key_PageDown);
        QCOMPARE(driver.session().view().slices[0], 4);
    }

    void aClickOnASlicesArrowLeavesTheKeysWithThePlot() {
        WindowDriver driver(generated("impulse", Kind::C2C, {5, 6, 7}));
        auto& field = driver.find<QWidget>("sliceIndex");
        field.setFocus();
        QTest::mouseClick(&field, Qt::LeftButton, {}, {field.width() - 6, field.height() / 4});
        QCOMPARE(driver.session().view().slices[0], 1);
        QCOMPARE(driver.window().focusWidget(), &driver.compareView());
    }

    void aNarrowReadoutCutsNoNumber() {
        WindowDriver driver(generated("random", Kind::C2C, {8}, Precision::Double));
        driver.press(Qt::Key_W);
        auto& label = driver.find<QWidget>("readout");
        label.parentWidget()->setFixedWidth(450);
        driver.settle();
        QVERIFY(driver.textOf("readout").contains("A ≈ "));
        QVERIFY(label.fontMetrics().size(0, driver.textOf("readout")).width() <= label.width());
    }

    void repairsTheEdges() {
        WindowDriver driver(generated("random:seed=2", Kind::C2R, {6, 8}));
        QCOMPARE(driver.comparison().hermitian->brokenBins.size(), 12U);
        QVERIFY(driver.textOf("verdict").contains("Hermitian"));
        driver.click("repair");
        driver.settle();
        QVERIFY(driver.comparison().hermitian->holds());
        QVERIFY(driver.find<QPushButton>("repair").isHidden());
        driver.type("option0", "3");
        driver.settle();
        QVERIFY(!driver.comparison().hermitian->holds());
    }

    void explainsShowsAndAppliesAMistake() {
        WindowDriver driver(withOwnResult(
            generated("random", Kind::C2C, {6, 10}), [](const Array& right) { return scaled(right, 1.0 / 60); },
            "<b>x</b>"));
        QVERIFY2(driver.textOf("verdict").startsWith("Explained: scale"), qPrintable(driver.textOf("verdict")));
        QVERIFY(driver.textOf("verdict").contains("<b>x</b>"));
        const QString forCufft = driver.textOf("verdict");
        driver.choose("fixFor", "Fix for NumPy");
        driver.settle();
        QVERIFY(driver.textOf("verdict") != forCufft);
        driver.click("showMe");
        // A scale is in every cell, so it is shown in B / A and no cell is outlined.
        QVERIFY(driver.session().view().showsRatio);
        QVERIFY(driver.session().view().highlight->outputCells.empty());
        QVERIFY(driver.comparison().norms.relativeL2 > 0.9);
        driver.click("apply");
        driver.settle();
        QVERIFY(driver.comparison().norms.relativeL2 < 1e-6);
        QCOMPARE(driver.comparison().b.data.name, "<b>x</b> (corrected)");
        driver.click("revert");
        driver.settle();
        QVERIFY(driver.comparison().norms.relativeL2 > 0.9);
    }

    void labelsAPlantedMistake() {
        WindowDriver driver(generated("random", Kind::C2C, {6, 10}));
        driver.choose("plant", "shift");
        driver.settle();
        QCOMPARE(driver.compareView().frame()->figure.panels[1].title, "B: Reference (altered)");
        QCOMPARE(driver.session().assessment()->diagnosis.explanations.at(0).chain.at(0).cause, "shift");
    }

    void undoingAnOpenLetsGoOfTheFile() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("other.fftexp");
        saveExperiment(path.toStdString(), {generated("sine", Kind::R2C, {9}), {}});
        WindowDriver driver;
        driver.window().open({path});
        QTRY_VERIFY_WITH_TIMEOUT(driver.window().windowTitle().contains("other.fftexp"), 60'000);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!driver.window().windowTitle().contains("other.fftexp"));
    }

    void theManualShowsPicturesAndFollowsLinks() {
        WindowDriver driver;
        driver.press(Qt::Key_F1);
        auto& manual = driver.find<QTextBrowser>("manual");
        const auto firstLine = [&] { return manual.cursorForPosition({30, 8}).block().text(); };
        QVERIFY(manual.toPlainText().startsWith("The FFT Inspector manual"));

        // Tab goes to the first link.
        QTest::keyClick(&manual, Qt::Key_Tab);
        QTest::keyClick(&manual, Qt::Key_Return);
        QVERIFY(manual.toPlainText().startsWith("Explore and teach"));
        const QVariant picture = manual.loadResource(QTextDocument::ImageResource, QUrl("pictures/explore.png"));
        QCOMPARE(QImage::fromData(picture.toByteArray()).width(), 900);

        manual.setSource(QUrl("development/saved-formats.md#version-1"));
        QCOMPARE(firstLine(), "Version 1");
        manual.setSource(QUrl("../causes.md#half-spectrum"));
        QCOMPARE(firstLine(), "half-spectrum");
        manual.backward();
        QCOMPARE(firstLine(), "Version 1");
    }

    void keepsPreferences() {
        WindowDriver driver;
        driver.press(Qt::Key_C);
        QVERIFY(driver.window().close());
        Session again(exampleExperiment());
        const MainWindow reopened(again);
        QVERIFY(again.view().centred);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
