#include "core/experiment/experiment_file.h"
#include "core/experiment/experiment_json.h"
#include "tests/support/error_message.h"
#include "tests/support/loopback_sshd.h"
#include "tests/support/sample_routines.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/lessons/lesson_file.h"
#include "ui/tools/tool_plot.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QFile>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

#include <csignal>

using namespace ffti;
using namespace ffti::test;

namespace {

constexpr int patience = 60'000;

Experiment noiseOfLength(Index length) {
    return generated("random", Kind::C2C, {length}, Precision::Double);
}

void fill(WindowDriver& driver, const QString& name, const QString& text) {
    driver.find<QLineEdit>(name).setText(text);
}

void push(WindowDriver& driver, const QString& name) {
    driver.find<QPushButton>(name).click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void setUpFunction(WindowDriver& driver, const QString& button, const QString& library, const QString& name) {
    push(driver, button);
    fill(driver, "codePlace", library);
    fill(driver, "codeName", name);
    driver.find<QComboBox>("codeTransform").setCurrentText("C2C: forward");
    push(driver, "runCode");
}

} // namespace

/// The user's own code and other machines, in the window.
class OwnCodeTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString library_ = folder_.filePath("lib.so");

private slots:
    void initTestCase() { compileRoutines(library_); }

    void aRebuildMakesTheDifferenceVanish() {
        const QString library = folder_.filePath("rebuilt.so");
        compileRoutines(library, {"-shared", "-fPIC", "-Dbackwards=mine"});
        WindowDriver driver(generated("random", Kind::R2C, {30}, Precision::Double));
        setUpFunction(driver, "myCode", library, "mine");
        driver.settle();
        QCOMPARE(driver.textOf("sideB"), "mine");
        QCOMPARE(driver.comparison().transform().kind, Kind::C2C);
        QCOMPARE(driver.session().assessment()->diagnosis.explanations.at(0).chain.at(0).cause, "sign");

        compileRoutines(library, {"-shared", "-fPIC", "-Dright=mine"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.comparison().agree, patience);
    }

    void aCrashShowsWhatWasPrintedAndTheWindowGoesOn() {
        WindowDriver driver(noiseOfLength(16));
        setUpFunction(driver, "myCode", library_, "null_from_16");
        QTRY_COMPARE_WITH_TIMEOUT(driver.session().state(), Session::State::Failed, patience);
        VERIFY_CONTAINS(driver.session().failure(), "null_from_16 was ended by signal 11");
        QCOMPARE(driver.textOf("printed"), "planning 16");
        driver.type("shape", "8");
        driver.settle();
        QVERIFY(driver.comparison().agree);
        QCOMPARE(driver.textOf("printed"), "planning 8");
    }

    void aFileHoldsTheResultAndNoCode() {
        Experiment experiment = noiseOfLength(8);
        experiment.b.source = EngineSpec{"function", library_.toStdString() + ":backwards"};
        const std::string path = folder_.filePath("case.fftexp").toStdString();
        VERIFY_CONTAINS(errorOf([&] { saveExperiment(path, {experiment}); }), "can't be saved");

        const ComparisonPtr live = evaluate(experiment);
        saveExperiment(path, {withRecording(*live)});
        const ComparisonPtr opened = evaluate(loadExperiment(path).experiment);
        QCOMPARE(opened->b.data.name, "backwards (recorded)");
        QVERIFY(std::ranges::equal(opened->b.values().bytes(), live->b.values().bytes()));

        for (const char* named : {"command", "function", "python", "fftw@server"}) {
            QJsonObject json = experimentToJson(noiseOfLength(8), {});
            json["b"] = QJsonObject{{"engine", named}, {"target", "true"}};
            VERIFY_CONTAINS(errorOf([&] { experimentFromJson(json, {}); }), "unknown engine");
        }
    }

    void aLessonIsSavedEvenIfItsCodeFails() {
        Experiment experiment = noiseOfLength(16);
        experiment.b.source = EngineSpec{"function", library_.toStdString() + ":null_from_16"};
        const QString path = folder_.filePath("crash.fftlesson");
        saveLesson(path, {.steps = {{.title = "A crash", .text = "My words", .experiment = experiment}}});
        const LessonStep step = openLesson(path).steps.at(0);
        QCOMPARE(step.text, "My words");
        QVERIFY(step.experiment.b.runs(engines::reference));
    }

    void aClickOnTheMapOpensThatSize() {
        WindowDriver driver(noiseOfLength(8));
        driver.find<QAction>("verifyCode").trigger();
        driver.find<QDialog>("verify").findChild<QLineEdit*>("sizes")->setText("2,32");
        setUpFunction(driver, "verifyMyCode", library_, "third_twiddle");
        QTRY_VERIFY_WITH_TIMEOUT(driver.textOf("report").contains("Cause: twiddle"), patience);
        auto& plot = *driver.find<QDialog>("verify").findChild<ToolPlot*>();
        QTRY_VERIFY_WITH_TIMEOUT(plot.frame() && plot.isSettled() && !plot.isStale(), patience);
        const QPointF secondTile = toPixels(plot.frame()->figure.panels[0], plot.plotOf("sizes"), QPointF(1.5, 0.5));
        QTest::mouseClick(&plot, Qt::LeftButton, {}, secondTile.toPoint());
        driver.settle();
        QCOMPARE(driver.comparison().transform().shape, Shape{32});
        QCOMPARE(driver.comparison().b.data.name, "third_twiddle");
        QVERIFY(!driver.comparison().agree);
    }

    void cancelEndsAHungRoutine() {
        WindowDriver driver(noiseOfLength(4));
        driver.settle();
        const QString started = folder_.filePath("started");
        const EngineSpec hung{.id = "command",
                              .target = "sh -c 'echo $$ > \"$0\"; exec sleep 3600' " + started.toStdString(),
                              .options = {.timeLimit = 3600}};
        driver.session().edit("Hang", [&](Experiment& experiment) { experiment.b.source = hung; });
        QFile file(started);
        QTRY_VERIFY_WITH_TIMEOUT(file.size() > 0, patience);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const pid_t id = file.readAll().trimmed().toInt();
        driver.session().cancel();
        QTRY_VERIFY_WITH_TIMEOUT(kill(id, 0) != 0, patience);
    }

    void aDroppedLinkLosesNothing() {
        if (const QString obstacle = LoopbackSshd::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        const LoopbackSshd sshd;
        WindowDriver driver(noiseOfLength(8));
        push(driver, "connect");
        fill(driver, "host", "server");
        fill(driver, "remoteProgram", "/absent");
        push(driver, "connectNow");
        QTRY_VERIFY_WITH_TIMEOUT(driver.textOf("connectMessage").contains("has no program"), patience);
        // The first link takes this many bytes of requests, and later ones any number.
        const QString script = R"([ -e "$0.used" ] && exec "$program" serve
            touch "$0.used"; dd bs=1 count=5000 2>/dev/null | "$program" serve)";
        fill(driver, "remoteProgram", sshd.remoteProgram("once", script));
        push(driver, "connectNow");
        QTRY_VERIFY_WITH_TIMEOUT(driver.textOf("sideB").endsWith(" on server"), patience);
        driver.settle();
        const ComparisonPtr before = driver.session().comparison();
        QVERIFY(before->agree);
        QVERIFY(before->b.data.name.ends_with(" on server"));

        driver.session().edit("Resize", [](Experiment& experiment) { setShape(experiment, {1000}); });
        QTRY_COMPARE_WITH_TIMEOUT(driver.session().state(), Session::State::Failed, patience);
        VERIFY_CONTAINS(driver.session().failure(), "the link to server dropped");
        QCOMPARE(driver.session().comparison(), before);
        driver.session().retry();
        driver.settle();
        QCOMPARE(driver.comparison().transform().shape, Shape{1000});
        QVERIFY(driver.comparison().agree);
    }
};

QTEST_MAIN(OwnCodeTest)
#include "own_code_test.moc"
