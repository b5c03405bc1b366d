#include "tests/support/error_message.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/export/export_preview.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QTest>
#include <QTextEdit>
#include <QTreeWidget>

using namespace ffti;
using test::WindowDriver;

namespace {

constexpr int patience = 60'000;

/// The preview, once it shows the latest settings.
ExportPreview::Drawn preview(WindowDriver& driver) {
    const auto& widget = driver.find<ExportPreview>("exportPreview");
    QCoreApplication::processEvents();
    return QTest::qWaitFor([&] { return widget.isSettled(); }, patience) ? widget.drawn() : ExportPreview::Drawn{};
}

void openDialog(WindowDriver& driver) {
    driver.press(Qt::Key_E, Qt::ControlModifier);
    QVERIFY(QTest::qWaitForWindowActive(&driver.find<QDialog>("exportDialog")));
    QVERIFY(!preview(driver).image.isNull());
}

/// Gives the path to the open file chooser, and returns the file once it is there.
QByteArray saveAs(WindowDriver& driver, const QString& path) {
    // Typed key by key, it would open the completer, which takes the Enter.
    auto& name = driver.find<QLineEdit>("fileNameEdit");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
    QFile file(path);
    const bool saved = QTest::qWaitFor([&] { return file.exists(); }, patience) && file.open(QIODevice::ReadOnly);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return saved ? file.readAll() : QByteArray();
}

QImage copiedImage() {
    return QTest::qWaitFor([] { return !QApplication::clipboard()->image().isNull(); }, patience)
               ? QApplication::clipboard()->image()
               : QImage();
}

} // namespace

class ExportWindowTest : public QObject {
    Q_OBJECT

    const Experiment noise_ = test::generated("random", Kind::R2C, {12, 16});

private slots:
    void init() { QApplication::clipboard()->clear(); }

    void eachControlChangesThePreview() {
        WindowDriver driver(noise_);
        openDialog(driver);
        QImage last = preview(driver).image;
        const auto changed = [&] {
            const QImage image = preview(driver).image;
            return !image.isNull() && std::exchange(last, image) != image;
        };
        for (const auto& [name, text] : {std::pair("exportWidth", "150"),
                                         {"exportHeight", "90"},
                                         {"exportDpi", "120"},
                                         {"exportFontSize", "6"},
                                         {"exportTitle", "<b>Mine"},
                                         {"exportLimits", "-5:5"}}) {
            driver.type(name, text);
            QVERIFY2(changed(), name);
        }
        QCOMPARE(driver.textOf("exportPreset"), "Custom");
        VERIFY_CONTAINS(driver.textOf("exportFacts"), "709 × 425 pixels");
        for (const char* name : {"exportCaption", "exportDark"}) {
            driver.click(name);
            QVERIFY2(changed(), name);
        }
        for (const auto& [name, text] : {std::pair("exportColourMap", "Grey"),
                                         {"exportAspect", "Stretched"},
                                         {"exportContent", "The whole window"},
                                         {"exportContent", "Input"},
                                         {"exportPreset", "One column"},
                                         {"exportView", "Symmetry"},
                                         {"exportView", "Memory"}}) {
            driver.choose(name, text);
            QVERIFY2(changed(), text);
        }
    }

    void thePlotSettingsAreThoseOfTheView() {
        WindowDriver driver(test::generated("random", Kind::R2C, {256}));
        driver.session().changeView([](ViewState& view) { view.colourMap = ColourMap::Error; });
        openDialog(driver);
        QCOMPARE(driver.textOf("exportColourMap"), "Heat");
        driver.choose("exportReduction", "RMS");
        driver.click("exportOverlay");
        driver.click("exportLogX");
        const ViewState& view = driver.session().view();
        QCOMPARE(view.reduction, Reduction::Rms);
        QVERIFY(view.overlay);
        QVERIFY(view.logX);
    }

    void savesWhatTheSettingsSay() {
        WindowDriver driver(noise_);
        const QTemporaryDir folder;
        openDialog(driver);
        driver.choose("exportPreset", "One column");
        driver.choose("exportContent", "A − B, Δ phase");
        driver.type("exportTitle", "Mine");
        driver.click("exportSaveSVG");
        const QString svg = saveAs(driver, folder.filePath("a.svg"));
        for (const char* part : {"width=\"85.0", ">Mine<", ">A − B<", "phase (rad)"})
            VERIFY_CONTAINS(svg, part);
        QVERIFY(!svg.contains("A: FFTW"));
        driver.click("exportSavePDF");
        QVERIFY(saveAs(driver, folder.filePath("a.pdf")).startsWith("%PDF"));
        driver.click("exportSavePNG");
        const QImage saved = QImage::fromData(saveAs(driver, folder.filePath("a.png")));
        QCOMPARE(saved.width(), 1004);
        driver.click("exportCopy");
        QCOMPARE(copiedImage(), saved);
    }

    void tickedPanelsAndTheirTitlesGoIntoTheView() {
        WindowDriver driver(noise_);
        openDialog(driver);
        const QImage before = preview(driver).image;
        const auto& table = driver.find<QTreeWidget>("exportPanels");
        table.topLevelItem(2)->setCheckState(0, Qt::Checked);
        table.topLevelItem(0)->setCheckState(0, Qt::Checked);
        table.topLevelItem(0)->setText(1, "Mine");
        driver.click("exportLetters");
        QVERIFY(preview(driver).image != before);
        const FigureEdits wanted{
            .panels = {"difference-magnitude", "a-magnitude"}, .letters = true, .titles = {{"a-magnitude", "Mine"}}};
        QVERIFY(driver.session().view().figure == wanted);
    }

    void theSlicesHeadingIsInTheTable() {
        WindowDriver driver(test::generated("random", Kind::R2C, {3, 4, 5}));
        openDialog(driver);
        const QImage before = preview(driver).image;
        QTreeWidgetItem* heading = driver.find<QTreeWidget>("exportPanels").topLevelItem(0);
        VERIFY_CONTAINS(heading->text(1), "Slice at");
        heading->setText(1, "");
        QVERIFY(preview(driver).image != before);
    }

    void saysWhyThereIsNoFigure() {
        WindowDriver driver(noise_);
        openDialog(driver);
        driver.type("exportLimits", "5:1");
        VERIFY_CONTAINS(preview(driver).failure, "lower number first");
        QVERIFY(!driver.find<QWidget>("exportCopy").isEnabled());
        driver.type("exportLimits", "");
        driver.type("exportDpi", "24");
        driver.type("exportWidth", "20");
        VERIFY_CONTAINS(preview(driver).failure, "too small");
    }

    void followsTheWindow() {
        WindowDriver driver(noise_);
        openDialog(driver);
        driver.choose("exportContent", "A: FFTW, phase");
        const QImage before = preview(driver).image;
        driver.session().edit("", [](Experiment& experiment) { setKind(experiment, Kind::C2R, Direction::Inverse); });
        QVERIFY2(!driver.find<QWidget>("exportCopy").isEnabled(), "the old result isn't exported for the new settings");
        driver.settle();
        const QImage after = preview(driver).image;
        QVERIFY(!after.isNull() && after != before);
        QCOMPARE(driver.textOf("exportContent"), "All its panels");
    }

    void settingsLastAndShapeACopy() {
        WindowDriver driver(noise_);
        openDialog(driver);
        driver.type("exportWidth", "254");
        driver.type("exportDpi", "100");
        driver.click("exportDark");
        driver.click("exportClose");
        driver.press(Qt::Key_C, Qt::ControlModifier);
        const QImage copied = copiedImage();
        QCOMPARE(copied.width(), 1000);
        QCOMPARE(copied.pixelColor(0, 0), Theme::of(true).background);

        Session session(noise_);
        MainWindow second(session);
        second.show();
        QVERIFY(QTest::qWaitForWindowActive(&second));
        QTest::keyClick(&second, Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(second.findChild<QWidget*>("exportWidth")->property("value").toDouble(), 254.0);
    }

    void selectedTextKeepsItsOwnCopy() {
        WindowDriver driver(noise_);
        auto& verdict = driver.find<QTextEdit>("verdict");
        verdict.setFocus();
        verdict.selectAll();
        QTest::keyClick(&verdict, Qt::Key_C, Qt::ControlModifier);
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "agree");
    }

    void givesAReportAndASummary() {
        WindowDriver driver(noise_);
        driver.press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
        const QString command = "fft-inspector compare --signal random --shape 12x16 --kind r2c --precision single";
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text().contains(command), patience);
        const QTemporaryDir folder;
        driver.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(QString(saveAs(driver, folder.filePath("a.html"))), command);
        QTRY_VERIFY_WITH_TIMEOUT(driver.textOf("notice").startsWith("Saved"), patience);
    }
};

QTEST_MAIN(ExportWindowTest)
#include "export_window_test.moc"
