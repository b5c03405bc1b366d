#include "core/io/read.h"
#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "tests/support/test_data.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/figure/array_file.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

/// What the window shows at its start, and when data arrives.
class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void aPictureAfterAPasteLandsInExplore() {
        const QTemporaryDir folder;
        std::mt19937 random(1);
        saveArray(folder.filePath("noise.png").toStdString(), randomArray({12, 10}, ElementType::Float64, random), 0);
        WindowDriver driver;
        QApplication::clipboard()->setText("3 1 4 1 5 9 2 6");
        driver.press(Qt::Key_V, Qt::ControlModifier);
        driver.shown<QDialog>().accept();
        driver.settle();
        driver.openFile(folder.filePath("noise.png"));
        QCOMPARE(driver.session().view().view, ViewId::Explore);
        QVERIFY(!driver.textOf("verdict").contains("Not compared"));
    }

    void theOpeningExampleExplainsItselfAndThenGoes() {
        WindowDriver driver(openingExperiment());
        QVERIFY(driver.textOf("verdict").contains("Explained: sign"));
        driver.click("welcomeLesson");
        QVERIFY(qobject_cast<QMenu*>(QApplication::activePopupWidget())->close());
        driver.click("welcomeOpen");
        driver.shown<QFileDialog>().reject();
        QApplication::clipboard()->setText("1 2 3");
        driver.click("welcomePaste");
        driver.shown<QDialog>().reject();
        driver.choose("generator", "Square");
        driver.settle();
        QVERIFY(!driver.find<QWidget>("welcome").isVisible());
        QCOMPARE(driver.session().assessment()->diagnosis.verdict, Verdict::Agree);
    }

    void eachKindOfFileLandsInItsView() {
        WindowDriver driver;
        driver.trigger("lesson:leakage");
        driver.openFile(dataPath("read/mono.wav"));
        QVERIFY(!driver.find<QWidget>("lessonPanel").isVisible());
        const ViewState& view = driver.session().view();
        QCOMPARE(view.view, ViewId::Explore);
        QCOMPARE(view.sampleRate, readArray(dataPath("read/mono.wav").toStdString()).sampleRate);
        QVERIFY(view.sampleRate > 0 && view.sampleRate != 6400 && view.showsEdges && !view.colourLimits);

        driver.press(Qt::Key_1, Qt::ControlModifier);
        driver.openFile(dataPath("read/grey.png"));
        QCOMPARE(view.view, ViewId::Explore);
        QCOMPARE(view.sampleRate, 0);

        QApplication::clipboard()->setText(
            QString::fromStdString(arrayLiteral(driver.comparison().a.values(), Library::Numpy)));
        driver.press(Qt::Key_V, Qt::ControlModifier);
        driver.shown<QDialog>().accept();
        driver.settle();
        QCOMPARE(view.view, ViewId::Compare);
    }
};

QTEST_MAIN(OpeningTest)
#include "opening_test.moc"
