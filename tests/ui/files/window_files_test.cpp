#include "core/experiment/experiment_file.h"
#include "core/io/read.h"
#include "core/io/write.h"
#include "tests/ui/files/files_fixture.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>

using namespace ffti;
using namespace ffti::test;

namespace {

Array row(const std::vector<double>& values) {
    return arrayOf({std::ssize(values)}, values);
}

} // namespace

/// Opening, watching and saving files.
class WindowFilesTest : public FilesFixture {
    Q_OBJECT

    void typeFileName(const QString& text) {
        auto* name = driver_->shown<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
        name->clear();
        name->setFocus();
        QTRY_VERIFY(name->hasFocus());
        QTest::keyClicks(name, text);
        if (QWidget* completer = QApplication::activePopupWidget())
            completer->hide();
        QTest::keyClick(name, Qt::Key_Return);
    }
    void answer(QMessageBox::StandardButton button) {
        QTest::mouseClick(driver_->shown<QMessageBox>().button(button), Qt::LeftButton);
    }
    QString write(const char* name, const Array& array) {
        writeArray(path(name).toStdString(), array);
        return path(name);
    }

private slots:
    void init() { openWindow(); }
    void cleanup() { driver_.reset(); }

    void opensByDialogDropAndRecentList() {
        press(Qt::Key_O, Qt::ControlModifier);
        typeFileName(write("first.npy", row({1, 2, 3})));
        confirm();
        QCOMPARE(sum(), 6.0);

        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(write("second.mat", row({1, 2, 4})))});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window_->windowHandle(), &enter);
        QApplication::sendEvent(window_->windowHandle(), &drop);
        confirm();
        QCOMPARE(sum(), 7.0);

        menu("fr2");
        confirm();
        QCOMPARE(sum(), 6.0);
        QVERIFY(window_->close());
    }

    void reloadsOnF5WithItsCorrections() {
        menu("fw");
        window_->open({write("x.f64", row({1, 2, 3, 4}))});
        choose("pairing", "I");
        confirm();
        QTRY_COMPARE(sum(), 4.0);
        write("x.f64", row({1, 2, 3, 4, 5, 6}));
        QTest::qWait(800);
        QCOMPARE(sum(), 4.0);
        press(Qt::Key_F5);
        QTRY_COMPARE(sum(), 9.0);
        QCOMPARE(result().transform().shape, Shape{3});

        QFile::remove(path("x.f64"));
        press(Qt::Key_F5);
        QTRY_VERIFY(notice().contains("Not reloaded"));
        QCOMPARE(sum(), 9.0);
    }

    void anImportKeepsWhatChangedWhileItRead() {
        window_->open({write("late.csv", row({0.5, 2, 3.5}))});
        // No event has been handled since, so the file can't have arrived.
        session_->edit({}, [](Experiment& experiment) { experiment.a.source = engines::reference; });
        QTRY_COMPARE(sum(), 6.0);
        QVERIFY(session_->experiment().a.runs(engines::reference));
    }

    void anImportKeepsAReloadBehindItsDialog() {
        window_->open({write("behind.csv", row({0.5, 2, 0, -1}))});
        QTRY_COMPARE(sum(), 1.5);
        paste(cufftText);
        dialog();
        write("behind.csv", row({1, 2, 0, -1}));
        QTRY_COMPARE(sum(), 2.0);
        confirm();
        QTRY_COMPARE(result().b.data.name, "Paste 1");
        QCOMPARE(sum(), 2.0);
    }

    void watchesThroughRenamesAndSlowWrites() {
        window_->open({write("watched.csv", row({0.5, 2, 3.5}))});
        QTRY_COMPARE(sum(), 6.0);
        write("watched.csv", row({0.5, 2, 4.5}));
        QTRY_COMPARE(sum(), 7.0);

        int reloads = 0;
        QObject listener;
        connect(session_, &Session::experimentChanged, &listener, [&] { ++reloads; });
        QFile file(path("watched.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        for (int line = 0; line < 20; ++line) {
            file.write("0.5\n");
            QTest::qWait(40);
        }
        QTRY_COMPARE(sum(), 10.0);
        QCOMPARE(reloads, 1);
    }

    void filesOfOneNameStayApart() {
        QStringList paths;
        for (const char* name : {"one/y.npy", "two/y.npy"}) {
            QDir().mkpath(QFileInfo(path(name)).path());
            paths << write(name, row({1, 2, 3}));
        }
        window_->open(paths);
        QTRY_COMPARE(result().b.data.name, "two/y.npy");
        write("two/y.npy", row({5, 2, 3}));
        QTRY_COMPARE(result().b.values().at(0), Complex(5));
        QCOMPARE(result().a.values().at(0), Complex(1));
    }

    void copiesAResult() {
        paste(inputText);
        confirm();
        result();
        menu("eyaj");
        QTRY_COMPARE(QApplication::clipboard()->text(), "ComplexF64[2.0+0.0im, 1.0-3.0im, 0.0+0.0im]");
    }

    void savesAResult() {
        paste(inputText);
        confirm();
        result();
        menu("fya");
        typeFileName(path("result"));
        QTRY_VERIFY(QFile::exists(path("result.npy")));
        QCOMPARE(readArray(path("result.npy").toStdString()).dataset.values.at(1), Complex(1, -3));
    }

    void asksBeforeLosingAPaste() {
        paste(inputText);
        confirm();
        QVERIFY(window_->isWindowModified());
        press(Qt::Key_Q, Qt::ControlModifier);
        answer(QMessageBox::Cancel);
        QVERIFY(window_->isVisible());
        press(Qt::Key_Q, Qt::ControlModifier);
        answer(QMessageBox::Discard);
        QTRY_VERIFY(!window_->isVisible());
    }

    void asksBeforeLosingAnEditOfAFile() {
        window_->open({write("edited.npy", row({1, 2, 3}))});
        QTRY_COMPARE(sum(), 6.0);
        session_->edit("Draw", [](Experiment& changed) {
            std::get<Dataset>(changed.signal->source).values = row({0, 2, 3});
        });
        QVERIFY(!window_->close());
    }

    void otherDataIsNotSavedOverAnExperiment_data() {
        QTest::addColumn<bool>("isGenerated");
        QTest::newRow("its signal is generated") << true;
        QTest::newRow("its signal is an array") << false;
    }
    void otherDataIsNotSavedOverAnExperiment() {
        QFETCH(bool, isGenerated);
        Experiment earlier = generated("constant", Kind::R2C, {3});
        if (!isGenerated)
            earlier.signal->source = Dataset{row({5, 6, 7}), "Paste 1"};
        saveExperiment(path("earlier.fftexp").toStdString(), {earlier});
        driver_->openFile(path("earlier.fftexp"));
        QVERIFY(window_->windowTitle().startsWith("earlier.fftexp"));
        paste(inputText);
        confirm();
        QCOMPARE(sum(), 2.0);
        QVERIFY(window_->windowTitle().startsWith("Unsaved"));
        press(Qt::Key_S, Qt::ControlModifier);
        QFile::remove(path("later.fftexp"));
        driver_->pickFile(path("later.fftexp"));
        QCOMPARE(loadExperiment(path("earlier.fftexp").toStdString()).experiment.transform.shape, Shape{3});
        QCOMPARE(loadExperiment(path("later.fftexp").toStdString()).experiment.transform.shape, Shape{4});
    }

    void aSavedExperimentComesBack() {
        paste(QString(inputText) + matlabText);
        confirm();
        session_->changeView([](ViewState& view) { view.centred = true; });
        press(Qt::Key_Q, Qt::ControlModifier);
        answer(QMessageBox::Save);
        typeFileName(path("case"));
        QTRY_VERIFY(!window_->isVisible());

        init();
        window_->open({path("case.fftexp")});
        QTRY_COMPARE(result().b.data.name, "X");
        QVERIFY(result().b.observed.printing && result().agree && session_->view().centred);
        QVERIFY(!window_->isWindowModified());
        paste(cufftText);
        confirm();
        press(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY(!window_->isWindowModified());
        QVERIFY(
            std::holds_alternative<OwnResult>(loadExperiment(path("case.fftexp").toStdString()).experiment.a.source));
    }
};

QTEST_MAIN(WindowFilesTest)
#include "window_files_test.moc"
