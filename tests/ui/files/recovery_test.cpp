#include "core/experiment/experiment_file.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/session/recovery_file.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QTest>
#include <QUndoStack>

using namespace ffti;
using test::WindowDriver;

namespace {

/// As a stroke of the pen does.
void bringData(WindowDriver& driver, double first) {
    driver.session().edit("Paste", [&](Experiment& experiment) {
        experiment = test::generated("random", Kind::R2C, {3}, Precision::Double);
        experiment.signal->source = Dataset{arrayOf({3}, std::vector{first, 2.0, 3.0}), "Paste 1"};
    });
    driver.settle();
}

void paste(WindowDriver& driver, const QString& text) {
    QApplication::clipboard()->setText(text);
    driver.find<QAction>("paste").trigger();
    QTest::keyClick(&driver.shown<QDialog>("importDialog"), Qt::Key_Return);
    driver.settle();
}

void openLesson(WindowDriver& driver) {
    driver.session().replace("Open a lesson", test::exampleExperiment(), {});
    driver.settle();
}

double firstValue(WindowDriver& driver) {
    const auto* data = std::get_if<Dataset>(&driver.session().experiment().signal->source);
    return data != nullptr ? data->values.at(0).real() : 0;
}

/// Returns the question.
QString answer(WindowDriver& driver, QMessageBox::StandardButton button) {
    const auto& box = driver.shown<QMessageBox>();
    QString question = box.text();
    box.button(button)->click();
    driver.settle();
    return question;
}

/// The other half of aLessonSurvivesAKill.
int writeAndWait(const char* folder) {
    WindowDriver driver;
    qputenv("XDG_DATA_HOME", folder);
    bringData(driver, 7);
    driver.trigger("writeLesson");
    driver.click("addLessonStep");
    driver.type("stepTitle", "Three numbers");
    driver.type("lessonTitle", "Sums");
    return QApplication::exec();
}

/// The other half of survivesAKill.
int pasteAndWait(const char* folder) {
    WindowDriver driver;
    qputenv("XDG_DATA_HOME", folder);
    bringData(driver, 7);
    openLesson(driver);
    bringData(driver, 8);
    bringData(driver, 9);
    return QApplication::exec();
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

    /// Each is a new run of the program for the same user.
    WindowDriver& start() {
        driver_.reset();
        driver_ = std::make_unique<WindowDriver>();
        qputenv("XDG_DATA_HOME", folder_->path().toUtf8());
        return *driver_;
    }

    /// The first value of each recovery file, in rising order.
    QList<double> kept() const {
        QList<double> values;
        for (const QFileInfo& file : files("*.fftexp")) {
            const SavedExperiment saved = loadExperiment(file.filePath().toStdString());
            values << std::get<Dataset>(saved.experiment.signal->source).values.at(0).real();
        }
        std::ranges::sort(values);
        return values;
    }

    QFileInfoList files(const QString& pattern) const {
        return QDir(folder_->filePath("fft-inspector/recovery")).entryInfoList({pattern}, QDir::Files);
    }

    std::unique_ptr<QTemporaryDir> folder_;
    std::unique_ptr<WindowDriver> driver_;

private slots:
    void init() { folder_ = std::make_unique<QTemporaryDir>(); }
    void cleanup() { driver_.reset(); }

    void survivesAKill() {
        QProcess other;
        other.start(QCoreApplication::applicationFilePath(), {"--paste-and-wait", folder_->path()});
        QTRY_COMPARE_WITH_TIMEOUT(kept(), QList<double>({7, 9}), 120'000);
        WindowDriver& driver = start();
        QVERIFY2(!RecoveryFile::newestAbandoned(), "a running program's work was offered");
        other.kill();
        QVERIFY(other.waitForFinished());

        driver.window().offerRecovery();
        answer(driver, QMessageBox::Open);
        QTRY_COMPARE(firstValue(driver), 9.0);
        QVERIFY(driver.window().isWindowModified());
        driver.window().offerRecovery();
        answer(driver, QMessageBox::Discard);
        QCOMPARE(kept(), QList<double>{9});
    }

    void aLessonSurvivesAKill() {
        QProcess other;
        other.start(QCoreApplication::applicationFilePath(), {"--write-and-wait", folder_->path()});
        const auto isWritten = [&] {
            const QFileInfoList lessons = files("*.fftlesson");
            return !lessons.isEmpty() && RecoveryFile(lessons.front().filePath()).description().contains("Sums");
        };
        QTRY_VERIFY_WITH_TIMEOUT(isWritten(), 120'000);
        other.kill();
        QVERIFY(other.waitForFinished());

        WindowDriver& driver = start();
        driver.window().offerRecovery();
        QString questions = answer(driver, QMessageBox::Open);
        questions += answer(driver, QMessageBox::Open);
        QVERIFY2(questions.contains("“Sums”, with 1 step") && questions.contains("Paste 1"), qPrintable(questions));
        QTRY_COMPARE(driver.textOf("stepTitle"), "Three numbers");
        QTRY_COMPARE(firstValue(driver), 7.0);
        QVERIFY(!driver.window().close());
        QVERIFY(answer(driver, QMessageBox::Discard).contains("lesson"));
        answer(driver, QMessageBox::Discard);
        driver_.reset();
        QVERIFY(files("*").isEmpty());
    }

    void aPasteIsStillKeptAsASecondSignal() {
        WindowDriver& driver = start();
        bringData(driver, 5);
        driver.session().edit("Add a step", [](Experiment& experiment) {
            experiment.steps = {Combination{Combination::Use::Phase, SignalSpec::parse("random")}};
        });
        driver.session().edit("Swap", [](Experiment& experiment) { swapSignals(experiment, 0); });
        QVERIFY(driver.window().isWindowModified());
    }

    void asksAboutDataThatALessonReplaced() {
        WindowDriver& first = start();
        bringData(first, 5);
        openLesson(first);
        QVERIFY(!first.window().close());
        answer(first, QMessageBox::Yes);
        QVERIFY(!first.window().isVisible());

        WindowDriver& next = start();
        next.window().offerRecovery();
        answer(next, QMessageBox::Open);
        QTRY_COMPARE(firstValue(next), 5.0);
    }

    void showsItAgainAndDiscardsItOnRequest() {
        WindowDriver& driver = start();
        bringData(driver, 5);
        openLesson(driver);
        QVERIFY(!driver.window().close());
        answer(driver, QMessageBox::Open);
        QCOMPARE(firstValue(driver), 5.0);
        QVERIFY(!driver.window().close());
        answer(driver, QMessageBox::Discard);
        QVERIFY(!driver.window().isVisible());
        driver_.reset();
        QCOMPARE(kept(), QList<double>());
    }

    void cancelTakesBackAnEarlierDiscard() {
        WindowDriver& driver = start();
        paste(driver, "first = [1, 2, 3, 5]");
        paste(driver, "second = [9, 1, 8, 2, 7]");
        driver.trigger("writeLesson");
        driver.click("addLessonStep");
        QTRY_COMPARE(files("*.fftlesson").size(), 1);
        for (const auto last : {QMessageBox::Cancel, QMessageBox::Discard}) {
            QTRY_COMPARE(kept(), QList<double>({1, 9}));
            QCOMPARE(files("*.fftlesson").size(), 1);
            QVERIFY(!driver.window().close());
            QVERIFY(answer(driver, QMessageBox::Discard).contains("lesson"));
            QVERIFY(answer(driver, QMessageBox::Discard).contains("experiment"));
            QVERIFY(answer(driver, last).contains("earlier data"));
        }
        QVERIFY(!driver.window().isVisible());
        driver_.reset();
        QVERIFY(files("*").isEmpty());
    }

    void aSecondPasteKeepsTheFirst() {
        WindowDriver& driver = start();
        paste(driver, "x = [9, 8, 7, 6, 5, 1]");
        paste(driver, "X = [36, 1-2j, 3+1j, 5]");
        QTRY_COMPARE(kept(), QList<double>{9});
        paste(driver, "input = [1, 2, 3, 4, 5, 6, 7, 8, 9, 11]");
        QTRY_COMPARE(kept(), QList<double>({1, 9}));
    }

    void undoMakesNoSecondFile() {
        WindowDriver& driver = start();
        bringData(driver, 5);
        openLesson(driver);
        driver.session().history().undo();
        driver.settle();
        driver_.reset();
        QCOMPARE(kept(), QList<double>{5});
    }

    void keepsNothingWithoutSuchData() {
        WindowDriver& driver = start();
        driver.type("shape", "8x8");
        driver.settle();
        QVERIFY(driver.window().close());
        driver_.reset();
        QCOMPARE(kept(), QList<double>());
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc == 3 && argv[1] == std::string_view("--paste-and-wait"))
        return pasteAndWait(argv[2]);
    if (argc == 3 && argv[1] == std::string_view("--write-and-wait"))
        return writeAndWait(argv[2]);
    RecoveryTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "recovery_test.moc"
