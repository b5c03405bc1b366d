#include "tests/support/error_message.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/export/report.h"
#include "ui/panels/verdict_html.h"

#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>

using namespace ffti;
using namespace ffti::test;

class VerdictTest : public QObject {
    Q_OBJECT

    static ComparisonPtr ownResultThatAgrees() {
        Experiment experiment = generated("random", Kind::C2C, {8});
        experiment.b.source = OwnResult{evaluate(experiment)->a.data, {}, {}};
        return evaluate(experiment);
    }

private slots:
    void onlyAWholeAgreementIsTicked_data() {
        QTest::addColumn<bool>("isTicked");
        QTest::newRow("precision") << true;
        QTest::newRow("partial") << false;
        QTest::newRow("unused") << false;
    }
    void onlyAWholeAgreementIsTicked() {
        const Assessment assessment{{.verdict = Verdict::Agree, .warnings = {{QTest::currentDataTag(), "Mind it."}}}};
        QTEST(verdictHtml(*ownResultThatAgrees(), &assessment, nullptr, false).contains("✓"), "isTicked");
    }

    void anUnexplainedResultListsItsLeads() {
        Assessment assessment;
        assessment.diagnosis.observations = {{"rows", "Only row <3> differs.", {}}};
        assessment.diagnosis.nearest = Explanation{.chain = {{"scale"}}, .error = 0.25};
        assessment.diagnosis.ruledOut = {"sign: one"};
        assessment.diagnosis.tried = {"shift: two"};
        assessment.diagnosis.notTried = {"pitch: three"};
        const ComparisonPtr comparison = ownResultThatAgrees();
        const QString panel = verdictHtml(*comparison, &assessment, nullptr, false);
        const QString report = reportMarkdown({{comparison}, assessment});
        VERIFY_CONTAINS(panel, "Only row &lt;3&gt; differs.");
        VERIFY_CONTAINS(panel, "Nearest, and not proved:</b> scale");
        QVERIFY(!panel.contains("sign: one") && !panel.contains("Explained"));
        for (const char* part :
             {"**Measured:** Only row", "**Nearest, and not proved:** scale", "**Ruled out:** sign: one",
              "**Tried, with no exact fit:** shift: two", "**Not tried:** pitch: three"})
            VERIFY_CONTAINS(report, part);
    }

    void aVerdictOfOneLineTakesOne() {
        WindowDriver driver;
        const QWidget& text = driver.find<QWidget>("verdict");
        const int oneLine = text.parentWidget()->sizeHint().height();
        QVERIFY2(oneLine < 2.5 * text.fontMetrics().lineSpacing(), qPrintable(QString::number(oneLine)));
        driver.choose("plant", "shift");
        driver.settle();
        QVERIFY(text.parentWidget()->sizeHint().height() > 2 * oneLine);
    }

    void aFailureIsShownWhole() {
        WindowDriver driver;
        driver.type("shape", "1000000x1000000");
        driver.settle();
        VERIFY_CONTAINS(driver.textOf("verdict"), "too large");
        for (int width = 1000; width <= 1400; width += 40) {
            driver.window().resize(width, 720);
            driver.settle();
            QTRY_COMPARE(driver.find<QTextBrowser>("verdict").verticalScrollBar()->maximum(), 0);
        }
    }

    void theCriteriaAreSetUndoneAndPassedOn() {
        WindowDriver driver;
        driver.click("sidesMore");
        driver.type("tolerance", "0.5");
        VERIFY_CONTAINS(driver.textOf("notice"), "at most");
        driver.type("tolerance", "1e-3");
        driver.click("strict");
        driver.settle();
        VERIFY_CONTAINS(QString::fromStdString(shellCommand(compareCommandFor(driver.comparison()))),
                        "--strict --tolerance 0.001");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.session().experiment().criteria, (Criteria{false, 1e-3}));
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.textOf("tolerance"), "");
    }
};

QTEST_MAIN(VerdictTest)
#include "verdict_test.moc"
