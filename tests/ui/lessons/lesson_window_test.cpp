#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"
#include "tests/support/test_data.h"
#include "tests/ui/driver/window_driver.h"

#include <QAbstractButton>
#include <QListWidget>
#include <QMessageBox>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

/// Following and writing a lesson in the window.
class LessonWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aLessonsSettingsEndWithIt() {
        WindowDriver driver;
        const ViewState before = driver.session().view();
        driver.trigger("lesson:leakage");
        QCOMPARE(driver.session().view().sampleRate, 6400);
        driver.find<QWidget>("lessonPanel").close();
        driver.settle();
        QVERIFY(driver.session().experiment() == exampleExperiment());
        QVERIFY(driver.session().view() == before);
    }

    void aTeacherWritesALessonOfThreeSteps() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("class.fftlesson");
        const QString markup = "<img src='x.png'><b>%1</b> & more";
        WindowDriver teacher(generated("random", Kind::R2C, {5}, Precision::Double));
        teacher.openFile(dataPath("read/grey.png"));
        teacher.trigger("writeLesson");
        teacher.type("lessonTitle", markup);
        for (const char* title : {"Phase only", "Magnitude only", "Phase from noise"}) {
            teacher.choose("addPhase", title);
            teacher.settle();
            teacher.click("addLessonStep");
            teacher.type("stepTitle", title);
            teacher.type("stepText", markup);
        }
        teacher.click("lessonStepUp");
        QVERIFY(!teacher.window().close());
        teacher.shown<QMessageBox>().button(QMessageBox::Cancel)->click();
        teacher.click("saveLesson");
        teacher.pickFile(path);

        WindowDriver student;
        student.window().open({path});
        for (const auto& [title, count] :
             {std::pair("Phase only", 1U), {"Phase from noise", 3U}, {"Magnitude only", 2U}}) {
            student.settle();
            QVERIFY(student.textOf("lessonText").contains(title));
            QCOMPARE(student.textOf("lessonText").count(markup), 2);
            QCOMPARE(student.session().experiment().steps.size(), count);
            QCOMPARE(relativeError(student.comparison().input->values, teacher.comparison().input->values), 0);
            student.click("lessonNext");
        }
        QVERIFY(!student.find<QWidget>("lessonPanel").isVisible());
    }

    void settingsThatGiveNoResultAreNoStep() {
        WindowDriver teacher;
        teacher.trigger("writeLesson");
        teacher.session().edit(
            {}, [](Experiment& experiment) { experiment.signal->source = SignalSpec::parse("sine:k=1,2,3"); });
        auto& add = teacher.find<QAbstractButton>("addLessonStep");
        const auto& steps = teacher.find<QListWidget>("lessonSteps");
        for (const auto state : {Session::State::Computing, Session::State::Failed}) {
            QCOMPARE(teacher.session().state(), state);
            add.click();
            teacher.settle();
            VERIFY_CONTAINS(teacher.textOf("notice"), "can't be a step");
            QCOMPARE(steps.count(), 0);
        }

        teacher.session().edit({}, [](Experiment& experiment) { experiment = generated("sine", Kind::R2C, {9}); });
        add.click();
        teacher.settle();
        QCOMPARE(steps.count(), 1);
    }
};

QTEST_MAIN(LessonWindowTest)
#include "lesson_window_test.moc"
