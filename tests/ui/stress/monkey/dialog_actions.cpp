#include "tests/ui/stress/monkey/monkey.h"

#include "core/experiment/experiment_file.h"
#include "tests/support/direct_dft.h"
#include "ui/export/export_preview.h"
#include "ui/session/recovery_file.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QTextBrowser>
#include <QTreeWidget>

// The lesson editor, the user's code, saving and recovery, Help, and the export dialog.
namespace ffti::test {
namespace {

constexpr int patience = 300'000;

/// For the work on files, whose end the driver can't see. It may have been declined, so the wait is short.
bool comesTrue(Monkey& monkey, const std::function<bool()>& condition) {
    monkey.finish();
    return QTest::qWaitFor(condition, 300);
}

void shortenLesson(Monkey& monkey, int mostSteps) {
    for (int extra = monkey.find<QListWidget>("lessonSteps").count() - mostSteps; extra > 0; --extra) {
        monkey.tryClick("removeLessonStep");
        monkey.finish();
    }
}

bool writeLessonStep(Monkey& monkey) {
    monkey.useCommand("Write a lesson");
    auto& steps = monkey.find<QListWidget>("lessonSteps");
    const int before = steps.count();
    monkey.tryClick("addLessonStep");
    // Settings that give no result are refused.
    if (steps.count() == 0)
        return false;
    const bool isAdded = steps.count() > before;
    monkey.tryType("stepTitle", monkey.oneOf(QStringList{"", "<b>Look", "A step"}));
    steps.setCurrentRow(monkey.below(steps.count()));
    monkey.tryClick(monkey.oneOf(QStringList{"showLessonStep", "retakeLessonStep", "lessonStepUp", "lessonStepDown"}));
    // A long lesson would take the run's time to save.
    shortenLesson(monkey, 4);
    return isAdded;
}

bool saveAndOpenLesson(Monkey& monkey) {
    monkey.useCommand("Write a lesson");
    monkey.tryClick("addLessonStep");
    const QString path = monkey.newPath(".fftlesson");
    monkey.offerPath(path);
    monkey.tryClick("saveLesson");
    monkey.finish();
    if (!QFile::exists(path)) {
        // A step whose settings don't fit its input is refused, and would spoil every later try.
        shortenLesson(monkey, 0);
        return false;
    }
    monkey.window().open({path});
    monkey.finish();
    if (!monkey.tryClick("lessonNext"))
        throw Error("a lesson that was saved doesn't open");
    return true;
}

bool saveAndOpenExperiment(Monkey& monkey) {
    const QString path = monkey.newPath(".fftexp");
    monkey.useCommand("Save the experiment as");
    monkey.offerPath(path);
    if (!comesTrue(monkey, [&] { return QFile::exists(path); }))
        return false;
    // It throws if what was saved can't be read.
    loadExperiment(path.toStdString());
    monkey.window().open({path});
    return true;
}

/// Fills in the dialog that the button opens, before anything else can answer it.
void setUpRoutine(Monkey& monkey, const QString& button) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    monkey.find<QPushButton>(button).click();
    monkey.find<QLineEdit>("codePlace").setText(monkey.library());
    monkey.find<QLineEdit>("codeName")
        .setText(monkey.oneOf(QStringList{"right", "backwards", "null_from_16", "absent"}));
    monkey.find<QComboBox>("codeTransform").setCurrentText("C2C: forward");
    monkey.find<QComboBox>("codeNumbers").setCurrentText("Double precision");
    monkey.click("runCode");
}

bool runOwnCode(Monkey& monkey) {
    monkey.closeDialogs();
    monkey.session().replace("A line", generated("random", Kind::C2C, {4 + monkey.below(16)}), {});
    setUpRoutine(monkey, "myCode");
    monkey.finish();
    return monkey.session().state() == Session::State::Current &&
           monkey.comparison().experiment.b.runsOneThat([](const EngineSpec& spec) { return !isBuiltIn(spec); });
}

bool verifyOwnCode(Monkey& monkey) {
    monkey.useCommand("Verify my code");
    const auto& dialog = monkey.find<QDialog>("verify");
    dialog.findChild<QLineEdit*>("sizes")->setText(monkey.oneOf(QStringList{"2,8", "16", "x"}));
    auto& report = *dialog.findChild<QPlainTextEdit*>("report");
    report.clear();
    setUpRoutine(monkey, "verifyMyCode");
    // Or it is left running, to be cancelled by whatever comes next.
    if (monkey.oneIn(3))
        return false;
    const auto* cancel = dialog.findChild<QPushButton*>("cancel");
    if (!QTest::qWaitFor([cancel] { return !cancel->isEnabled(); }, patience))
        throw Error("the verification never ended");
    monkey.finish();
    auto& plot = *dialog.findChild<FigureWidget*>();
    if (const auto tile = Monkey::pointOn(plot, FigureWidget::Hit::Part::Plot, "sizes", monkey.random()))
        QTest::mouseClick(&plot, Qt::LeftButton, {}, *tile);
    return !report.toPlainText().isEmpty();
}

bool recoverAbandonedWork(Monkey& monkey) {
    const Shape shape = monkey.anyShape();
    const std::string name = QFileInfo(monkey.newPath(" left")).fileName().toStdString();
    Experiment left = generated("random", Kind::R2C, shape, Precision::Double);
    left.signal->source = Dataset{randomArray(shape, ElementType::Float64, monkey.random()), name};
    RecoveryFile(RecoveryFile::Holds::Experiment).write("an experiment", [&](const QString& path) {
        saveExperiment(path.toStdString(), {left});
    });
    monkey.useCommand("Recover unsaved work");
    return comesTrue(monkey, [&] {
        const auto& signal = monkey.session().experiment().signal;
        return signal && nameOfSource(signal->source) == name;
    });
}

/// Returns whether the window asked about unsaved work first.
bool closeTheWindow(Monkey& monkey) {
    monkey.closeDialogs();
    const bool hasAsked = !monkey.window().close();
    monkey.finish();
    return hasAsked;
}

bool readTheManual(Monkey& monkey) {
    monkey.closeDialogs();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    monkey.pressKey(Qt::Key_F1);
    auto* manual = monkey.window().findChild<QTextBrowser*>("manual");
    if (manual == nullptr)
        return false;
    const QString contents = manual->toPlainText();
    manual->setSource(QUrl("qrc:/docs/" + monkey.oneOf(QDir(":/docs").entryList({"*.md"}))));
    const bool hasTurned = manual->toPlainText() != contents;
    manual->backward();
    return hasTurned && manual->toPlainText() == contents;
}

void changeAnExportOption(Monkey& monkey, QDialog& dialog) {
    const auto& table = monkey.find<QTreeWidget>("exportPanels");
    QTreeWidgetItem* row = table.topLevelItem(monkey.below(table.topLevelItemCount() + 1));
    switch (monkey.below(5)) {
    case 0:
        monkey.chooseAny(monkey.anyUsable<QComboBox>(dialog));
        break;
    case 1:
        monkey.anyUsable<QCheckBox>(dialog)->click();
        break;
    case 2:
        monkey.tryType(monkey.oneOf(QStringList{"exportWidth", "exportHeight", "exportFontSize", "exportTitle"}),
                       monkey.oneOf(QStringList{"10", "60", "120"}));
        break;
    case 3:
        if (row != nullptr)
            row->setCheckState(0, row->checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        break;
    default:
        if (row != nullptr)
            row->setText(1 + monkey.below(4), monkey.oneOf(QStringList{"", "<i>Mine"}));
    }
}

bool changeExportOptions(Monkey& monkey) {
    monkey.useCommand("Export a figure");
    const auto& preview = monkey.find<ExportPreview>("exportPreview");
    const auto drawn = [&] {
        monkey.finish();
        if (!QTest::qWaitFor([&] { return preview.isSettled(); }, patience))
            throw Error("the preview never came");
        return preview.drawn().image;
    };
    const QImage before = drawn();
    for (int change = 0; change < 3; ++change)
        changeAnExportOption(monkey, monkey.find<QDialog>("exportDialog"));
    const QImage after = drawn();
    return !after.isNull() && after != before;
}

} // namespace

std::vector<MonkeyAction> dialogActions() {
    return {{"lesson step", writeLessonStep}, {"lesson file", saveAndOpenLesson}, {"saved file", saveAndOpenExperiment},
            {"own code", runOwnCode},         {"verify", verifyOwnCode},          {"recovery", recoverAbandonedWork},
            {"closing", closeTheWindow},      {"manual", readTheManual},          {"export", changeExportOptions}};
}

} // namespace ffti::test
