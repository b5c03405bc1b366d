#include "core/tools/sweep_csv.h"
#include "tests/support/error_message.h"
#include "tests/support/program.h"
#include "tests/support/test_data.h"
#include "ui/figure/coordinates.h"
#include "ui/session/session.h"
#include "ui/tools/tool_plot.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QJsonArray>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

namespace {

constexpr int patience = 60'000;

QString h100Sweep() {
    return dataPath("sweeps/h100.csv");
}

/// The main window with one tool open, worked with the mouse and the keys.
class ToolWindow {
public:
    ToolWindow(const char* action, const char* name) {
        window_.show();
        window_.findChild<QAction*>(action)->trigger();
        dialog_ = window_.findChild<QDialog*>(name);
    }

    template <typename Widget>
    Widget* find(const QString& name = {}) const {
        return dialog_->findChild<Widget*>(name);
    }
    QDialog* dialog() const { return dialog_; }
    Session& session() { return session_; }
    QString label(const char* name) const { return find<QLabel>(name)->text(); }
    QString caption() const { return find<ToolPlot>()->frame()->figure.caption; }
    void press(const char* button) const { QTest::mouseClick(find<QPushButton>(button), Qt::LeftButton); }

    void type(const char* name, const QString& text) const {
        QTest::keyClick(find<QLineEdit>(name), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(find<QLineEdit>(name), text);
    }

    void chooseFile(const char* button, const QString& path) const {
        press(button);
        auto* name = dialog_->findChildren<QFileDialog*>().back()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    }

    bool settles() const {
        const auto* plot = find<ToolPlot>();
        return QTest::qWaitFor([&] { return plot->frame() && plot->isSettled() && !plot->isStale(); }, patience);
    }

    QPoint pixelOf(const QString& panelId, QPointF point) const {
        const auto* plot = find<ToolPlot>();
        const Panel& panel = *std::ranges::find(plot->frame()->figure.panels, panelId, &Panel::id);
        return toPixels(panel, plot->plotOf(panelId), point).toPoint();
    }

    void clickOn(QPoint pixel) const { QTest::mouseClick(find<ToolPlot>(), Qt::LeftButton, {}, pixel); }

private:
    Session session_{{.signal = Signal{SignalSpec::parse("cosine")}, .transform = Transform::of(Kind::R2C, {6, 10})}};
    MainWindow window_{session_};
    QDialog* dialog_;
};

int pixelsOf(const QImage& image, const QColor& colour, const QRect& area) {
    int count = 0;
    for (int y = area.top(); y <= area.bottom(); ++y)
        for (int x = area.left(); x <= area.right(); ++x)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    return count;
}

} // namespace

class ToolWindowsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QStandardPaths::setTestModeEnabled(true);
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    }

    void aClickOnTheMapOpensThatCase() {
        ToolWindow tool("basisCheck", "check");
        QVERIFY(tool.settles());
        VERIFY_CONTAINS(tool.caption(), "all 120 basis signals");
        tool.clickOn(tool.pixelOf("waves", {4, 2}));
        const auto opened = [&] { return std::get<SignalSpec>(tool.session().experiment().signal->source).text(); };
        QVERIFY2(opened().starts_with("basis:k=2,4:"), opened().c_str());
        tool.clickOn(tool.pixelOf("impulses", {9, 5}));
        QCOMPARE(opened(), "impulse:at=5,9");
        QTRY_COMPARE_WITH_TIMEOUT(tool.session().state(), Session::State::Current, patience);
    }

    void sweepsWhatIsTypedAndSavesIt() {
        ToolWindow tool("sizeSweep", "sweep");
        tool.type("sizes", "8,30x4");
        QTest::keyClicks(tool.find<QComboBox>("engine"), "F");
        QTest::keyClicks(tool.find<QComboBox>("precision"), "S");
        tool.press("run");
        QVERIFY(tool.settles());
        VERIFY_CONTAINS(tool.caption(), "2 results agree");

        const QTemporaryDir folder;
        tool.chooseFile("saveCsv", folder.filePath("mine"));
        QTRY_VERIFY(tool.label("message").startsWith("Saved"));
        const Sweep saved = readSweepCsv(folder.filePath("mine.csv").toStdString());
        QCOMPARE(saved.size(), 2);
        QVERIFY(tool.settles());
        tool.clickOn(tool.pixelOf("error", {120, saved[1].measured.error}));
        QCOMPARE(tool.session().experiment().transform.describe(), "C2R 30x4, single precision");

        tool.type("sizes", "8..4");
        tool.press("run");
        VERIFY_CONTAINS(tool.label("message"), "smaller size to a larger");
        VERIFY_CONTAINS(tool.caption(), "2 results agree");
    }

    void showsProgressAndCancels() {
        ToolWindow tool("sizeSweep", "sweep");
        for (const bool byClosing : {false, true}) {
            tool.type("sizes", "20000..29999");
            tool.press("run");
            QVERIFY(tool.find<QProgressBar>()->isVisible());
            QTRY_VERIFY_WITH_TIMEOUT(tool.label("message").startsWith("C2R 2"), patience);
            if (byClosing)
                QTest::keyClick(tool.dialog(), Qt::Key_Escape);
            else
                tool.press("cancel");
            QTest::qWait(200);
            QCOMPARE(tool.label("message"), "Cancelled.");
            QVERIFY(!tool.find<QProgressBar>()->isVisible() && !tool.find<QPushButton>("saveCsv")->isEnabled());
        }
    }

    void ringsTheDeparturesOfASavedSweep() {
        ToolWindow tool("sizeSweep", "sweep");
        tool.chooseFile("openCsv", h100Sweep());
        QVERIFY(tool.settles());
        VERIFY_CONTAINS(tool.caption(), "cuFFT departs from the reference in single precision at 8192 (3.5e-3), 16384");
        auto* plot = tool.find<ToolPlot>();
        for (const SweepPoint& point : readSweepCsv(h100Sweep().toStdString())) {
            if (point.engine != engines::cufft)
                continue;
            const QPoint at =
                tool.pixelOf("error", {static_cast<double>(point.transform.shape[0]), point.measured.error});
            const QRect around(at - QPoint(9, 9), at + QPoint(9, 9));
            QCOMPARE(pixelsOf(plot->grab().toImage(), plot->theme().alarm, around) > 0, point.measured.departs());
        }

        const QPoint departure = tool.pixelOf("error", {8192, 3.5e-3});
        QTest::mouseMove(tool.dialog()->windowHandle(), plot->mapTo(tool.dialog(), departure));
        VERIFY_CONTAINS(tool.label("readout"), "cuFFT, single at 8192: error 3.5e-3");
        QTRY_VERIFY_WITH_TIMEOUT(tool.session().statusOf(engines::cufft).has_value(), patience);
        tool.clickOn(departure);
        QTRY_COMPARE_WITH_TIMEOUT(tool.session().state(), Session::State::Current, patience);
        QCOMPARE(tool.session().comparison()->transform().describe(), "C2R 8192, single precision");
        QCOMPARE(tool.session().comparison()->b.data.name, titleOf(defaultSecondEngine()));
    }

    void oneBadCellShowsAmongMoreCellsThanPixels() {
        BasisCheck check = runBasisCheck(Transform::of(Kind::R2C, {2, 500}), engines::fftw);
        const auto colours = [&] {
            const QImage raster = checkFigure(check, Theme::of(false)).figure.panels[1].content({{40, 40}}).raster;
            int lightest = 0;
            for (int x = 0; x < raster.width(); ++x)
                lightest = std::max(lightest, qGray(raster.pixel(x, 30)));
            return lightest;
        };
        QVERIFY(colours() < 120);
        check.cases[check.cases.size() - 123].measured.error = 0.5;
        QVERIFY(colours() > 200);
    }

    void commandsWriteTablesFiguresAndJson() {
        const QTemporaryDir folder;
        const Outcome swept = runProgram({}, {"sweep", "--kind", "c2c", "--shapes", "2^3..2^4", "--engine", "fftw",
                                              "--json", "--out", folder.filePath("a.csv")});
        QCOMPARE(swept.status, 0);
        QCOMPARE(swept.json()["points"].toArray().size(), 4);
        QCOMPARE(readSweepCsv(folder.filePath("a.csv").toStdString()).size(), 4);

        QCOMPARE(runProgram({}, {"sweep", "--from", h100Sweep()}).status, 1);
        QCOMPARE(
            runProgram({}, {"sweep", "--from", h100Sweep(), "--size", "900x600", "--out", folder.filePath("a.png")})
                .status,
            0);
        const QImage figure(folder.filePath("a.png"));
        QCOMPARE(figure.size(), QSize(900, 600));
        QVERIFY(pixelsOf(figure, Theme::of(false).alarm, figure.rect()) > 0);

        const Outcome checked = runProgram({}, {"check", "--shape", "12", "--json", "--out", folder.filePath("b.svg")});
        QCOMPARE(checked.status, 0);
        QCOMPARE(checked.json()["cases"].toInt(), 24);
        QVERIFY(QFile::exists(folder.filePath("b.svg")));
    }

    void commandsRefuseInOneLine_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("sweep --kind r2c") << "--shapes is missing";
        QTest::newRow("sweep --shapes 8 --out a.txt") << "names no format";
        QTest::newRow("sweep --shapes 8 --precision half") << "unknown --precision";
        QTest::newRow("sweep --shapes 8x8,8 --axes 1") << "no axis 1";
        QTest::newRow("sweep --shapes 8,2^40 --engine fftw") << "incomplete";
        QTest::newRow("sweep --from a.csv --kind c2r") << "drop --kind";
        QTest::newRow("check --samples 1") << "at least 2";
        QTest::newRow("check --shape 1048576x1048576") << "too large";
    }
    void commandsRefuseInOneLine() {
        QFETCH(QString, message);
        const Outcome outcome = runProgram({}, QString(QTest::currentDataTag()).split(' '));
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.error, message);
        QCOMPARE(outcome.error.count('\n'), 1);
    }
};

QTEST_MAIN(ToolWindowsTest)
#include "tool_windows_test.moc"
