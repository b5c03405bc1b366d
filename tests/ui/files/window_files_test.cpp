#include "core/experiment/experiment_file.h"
#include "core/io/read.h"
#include "core/io/write.h"
#include "tests/support/error_message.h"
#include "tests/ui/driver/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QTextBlock>
#include <QUndoStack>

using namespace ffti;

namespace {

constexpr const char* inputText = "x = [1, 2, 0, -1]\n";
constexpr const char* matlabText =
    "X =\n\n   2.0000 + 0.0000i   1.0000 - 3.0000i   0.0000 + 0.0000i   1.0000 + 3.0000i\n";
constexpr const char* cufftText = "0: (2.000000, 0.000000)\n1: (1.000000, -3.000000)\n2: (0.000000, 0.000000)\n";

Array row(const std::vector<double>& values) {
    return arrayOf({std::ssize(values)}, values);
}

} // namespace

class WindowFilesTest : public QObject {
    Q_OBJECT

    template <typename Widget>
    Widget& shown(const QString& name = {}) {
        Widget* found = nullptr;
        const bool appeared = QTest::qWaitFor([&] {
            for (Widget* widget : window_->findChildren<Widget*>(name))
                found = widget->isVisible() ? widget : found;
            return found != nullptr;
        });
        if (!appeared)
            throw Error("no {} {} is shown", Widget::staticMetaObject.className(), name.toStdString());
        return *found;
    }
    QDialog& dialog() { return shown<QDialog>("importDialog"); }
    template <typename Widget>
    Widget* field(const char* name) {
        return dialog().findChild<Widget*>(name);
    }
    QString outcome() { return field<QLabel>("importOutcome")->text(); }
    QString highlighted() {
        const QTextDocument* text = field<QPlainTextEdit>("importSource")->document();
        QStringList pieces;
        for (QTextBlock line = text->begin(); line.isValid(); line = line.next())
            for (const auto& range : line.textFormats())
                if (range.format.hasProperty(QTextFormat::BackgroundBrush))
                    pieces << line.text().mid(range.start, range.length);
        return pieces.join(' ');
    }
    QString notice() { return window_->findChild<QLabel*>("notice")->text(); }

    void press(int key, Qt::KeyboardModifiers modifiers = {}) { driver_->press(key, modifiers); }
    /// By mnemonics, such as "fw" for File > Watch.
    void menu(const QString& letters) {
        press(letters[0].toUpper().unicode(), Qt::AltModifier);
        for (const QChar letter : letters.mid(1))
            QTest::keyClick(QApplication::activePopupWidget(), letter.toLatin1());
    }
    void paste(const QString& text) {
        QApplication::clipboard()->setText(text);
        press(Qt::Key_V, Qt::ControlModifier);
    }
    void choose(const char* name, const QString& start) {
        dialog();
        driver_->choose(name, start);
    }
    void confirm() { QTest::keyClick(&dialog(), Qt::Key_Return); }
    void typeFileName(const QString& text) {
        auto* name = shown<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
        name->clear();
        name->setFocus();
        QTRY_VERIFY(name->hasFocus());
        QTest::keyClicks(name, text);
        if (QWidget* completer = QApplication::activePopupWidget())
            completer->hide();
        QTest::keyClick(name, Qt::Key_Return);
    }
    void answer(QMessageBox::StandardButton button) {
        QTest::mouseClick(shown<QMessageBox>().button(button), Qt::LeftButton);
    }

    QString path(const char* name) const { return folder_.filePath(name); }
    QString write(const char* name, const Array& array) {
        writeArray(path(name).toStdString(), array);
        return path(name);
    }
    const Comparison& result() {
        if (!QTest::qWaitFor([&] { return session_->state() == Session::State::Current; }))
            throw Error("no result: {}", session_->failure().toStdString());
        return *session_->comparison();
    }
    /// The DC bin of side A.
    double sum() { return result().a.values().at(0).real(); }

    QTemporaryDir folder_;
    std::optional<test::WindowDriver> driver_;
    Session* session_ = nullptr;
    MainWindow* window_ = nullptr;

private slots:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }
    void init() {
        session_ = &driver_.emplace().session();
        window_ = &driver_->window();
    }
    void cleanup() { driver_.reset(); }

    void pasteThenEnterComparesFullWithHalf() {
        for (const char* text : {inputText, cufftText, matlabText}) {
            paste(text);
            confirm();
        }
        QCOMPARE(result().transform().describe(), "R2C 4, double precision");
        QCOMPARE(std::get<OwnResult>(session_->experiment().a.source).storage.layout, Layout::Full);
        QCOMPARE(result().b.data.name, "Paste 2");
        QCOMPARE(result().a.values().at(1), Complex(1, -3));
        QVERIFY(result().agree);
    }

    void anArrayLeftUnusedGetsNoTick() {
        session_->edit({}, [](Experiment& experiment) { experiment.criteria.strict = true; });
        paste(QString(inputText) + matlabText);
        choose("role1", "Not used");
        VERIFY_CONTAINS(outcome(), "no result of yours is compared. Not used: ");
        confirm();
        driver_->settle();
        VERIFY_CONTAINS(driver_->textOf("verdict"), "Not compared");
        VERIFY_CONTAINS(driver_->textOf("verdict"), "The engines FFTW and Reference agree");
        QVERIFY(!driver_->textOf("verdict").contains("✓"));
        QVERIFY(session_->experiment().criteria.strict);
    }

    /// At an even size it is as symmetric as a right one, which suggests R2C.
    void aCentredSpectrumIsCalledShifted() {
        paste(QString("x = [1, 5, 2, 8, 3, 0, 7, 4]\nX = [-4.0000+0.0000j, -2.7071+11.3640j, -5.0000-7.0000j, "
                      "-1.2929+1.3640j, 30.0000+0.0000j, -1.2929-1.3640j, -5.0000+7.0000j, -2.7071-11.3640j]\n"));
        confirm();
        QTRY_COMPARE(result().transform().kind, Kind::C2C);
        driver_->settle();
        VERIFY_CONTAINS(driver_->textOf("verdict"), "The result went through fftshift");

        // A real FFT's last step fits as well, though the transform is C2C.
        const Chain other = session_->assessment()->diagnosis.explanations.at(1).chain;
        QCOMPARE(other.at(0).cause, "butterfly");
        session_->edit("Apply", [&](Experiment& experiment) { experiment.b.undone = other; });
        QVERIFY(result().agree);
    }

    void ourGuessIsNotTheUsersMistake_data() {
        QTest::addColumn<bool>("isChosen");
        QTest::newRow("suggested") << false;
        QTest::newRow("chosen") << true;
    }
    /// A real signal in complex storage suggests C2C, and its result is a half spectrum.
    void ourGuessIsNotTheUsersMistake() {
        QFETCH(bool, isChosen);
        const Experiment before = session_->experiment();
        paste(QString("x = [1+0j, 2+0j, 0+0j, -1+0j]\nX = [2+0j, 1-3j, 0+0j]\n"));
        if (isChosen)
            choose("importKind", "C2C forward");
        confirm();
        driver_->settle();
        QCOMPARE(result().transform().kind, isChosen ? Kind::C2C : Kind::R2C);
        QCOMPARE(driver_->textOf("verdict").contains("was taken as R2C"), !isChosen);
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(session_->experiment() == before);
    }

    void highlightsWhatWasTakenAsData() {
        paste("[09:26:53.120] µ: 0: 1.5 −2.5\n[09:26:53.121] µ: 1: 3.5 4.5\n[09:26:53.123] µ: 2: 5.5 6e-1\n");
        QCOMPARE(highlighted(), "1.5 -2.5 3.5 4.5 5.5 6e-1");
    }

    void givesEachColumnARole() {
        paste("a,b,c\n7,2,90\n5,3,180\n9,4,0\n");
        choose("column0", "Left out");
        choose("column1", "Magnitude");
        choose("column2", "Phase, deg");
        QTRY_COMPARE(highlighted(), "2 90 3 180 4 0");
        QTRY_VERIFY(outcome().contains("as C2C 3,"));
        confirm();
        QVERIFY(std::abs(result().a.values().at(0) - Complex(1, 2)) < 1e-12);
    }

    void dropsAnArrayWhoseColumnIsTaken() {
        paste("size,turn\n2.5,90\n3.5,180\n1.5,0\n");
        QCOMPARE(field<QComboBox>("role1")->currentText(), "Side B");
        choose("column0", "Magnitude");
        choose("column1", "Phase, deg");
        QCOMPARE(field<QComboBox>("role1")->currentText(), "Not used");
        QCOMPARE(field<QComboBox>("role0")->currentText(), "Side A");
    }

    void asksWhatHexadecimalWordsHold() {
        paste("0xFFFE\n0x0010\n0x00A0\n");
        QTest::keyClick(&shown<QDialog>("hexQuestion"), Qt::Key_Return);
        const auto* preview = dialog().findChild<QTableWidget*>();
        QCOMPARE(preview->item(0, 0)->text(), "-2");
        choose("hexType", "uint16");
        QTRY_COMPARE(preview->item(0, 0)->text(), "65534");
        confirm();
        QCOMPARE(sum(), 65534 + 16 + 160);
    }

    void takesDigitsAloneAsHexadecimal() {
        paste("0064\n0100\n0012\n");
        VERIFY_CONTAINS(field<QPlainTextEdit>("importNotes")->toPlainText(), "Hex type");
        QVERIFY(field<QComboBox>("hexType")->isVisible());
        choose("hexType", "int16");
        QTRY_COMPARE(dialog().findChild<QTableWidget*>()->item(0, 0)->text(), "100");
        confirm();
        QCOMPARE(sum(), 0x64 + 0x100 + 0x12);
    }

    void previewFollowsCorrections() {
        paste("1.5 2.5\n3.5 4.5\n5.5 6.5\n");
        VERIFY_CONTAINS(field<QPlainTextEdit>("importNotes")->toPlainText(), "real and imaginary");
        const auto* preview = dialog().findChild<QTableWidget*>();
        QCOMPARE(preview->item(1, 0)->text(), "3.5 + 4.5i");
        choose("pairing", "N");
        QTRY_VERIFY(outcome().contains("R2C 3x2"));
        QTest::keyClicks(field<QLineEdit>("readShape"), "2x");
        QVERIFY(!field<QPushButton>("import")->isEnabled());
        QTest::keyClicks(field<QLineEdit>("readShape"), "4");
        QTRY_VERIFY(outcome().contains("don't fill the shape 2x4"));
        QTest::keyClick(field<QLineEdit>("readShape"), Qt::Key_Backspace);
        QTest::keyClicks(field<QLineEdit>("readShape"), "3");
        choose("readOrder", "C");
        confirm(); // Before the reading has caught up.
        QTRY_COMPARE(result().transform().shape, (Shape{2, 3}));
        QCOMPARE(result().input->values.at({0, 1}), Complex(3.5));
    }

    void aSideHasItsOwnLayoutScaleAndInput() {
        paste("x = [1, 2, 0, -1]\nmine = [2, 1, 0, 0]\npacked = [6, 2, 4, -2]\n");
        choose("role1", "Side B's");
        choose("role2", "Side B");
        choose("storageLayout", "Pe");
        QTest::keyClicks(field<QLineEdit>("storageScale"), "2");
        QTest::mouseClick(field<QPushButton>("import"), Qt::LeftButton);
        QCOMPARE(result().b.values().at(1), Complex(2, -1));
        QCOMPARE(std::get<OwnResult>(session_->experiment().b.source).input.value().name, "mine");

        menu("el");
        choose("role1", "Side A");
        VERIFY_CONTAINS(outcome(), "Side B has an input of its own but no result");
        choose("role2", "N");
        confirm();
        QCOMPARE(result().a.values().at(1), Complex(2, -1));
    }

    void badInputLeavesTheScreen() {
        const ComparisonPtr before = session_->comparison();
        paste("1, 2, 3\n4, 5\n6, 7, 8\n");
        QTRY_VERIFY(notice().contains("line 2"));
        paste(inputText);
        QTest::keyClick(&dialog(), Qt::Key_Escape);
        for (const char* name : {"<b>.npy", "<b>.fftexp"}) {
            writeFileAtomically(path(name).toStdString(), "\x93NUMPY\1");
            window_->open({path(name)});
            VERIFY_CONTAINS(shown<QMessageBox>().text(), name);
            QCOMPARE(shown<QMessageBox>().textFormat(), Qt::PlainText);
            QTest::keyClick(&shown<QMessageBox>(), Qt::Key_Escape);
        }
        QCOMPARE(session_->comparison(), before);
        QCOMPARE(session_->history().count(), 0);
    }

    void anUnknownFileCanBeReadAsRaw() {
        writeFileAtomically(path("dump.bin").toStdString(), std::string("\1\2\0\1\0\2\0\4", 8));
        window_->open({path("dump.bin")});
        QTest::mouseClick(&shown<QPushButton>("readRaw"), Qt::LeftButton);
        choose("rawType", "int16");
        choose("byteOrder", "B");
        QTest::keyClicks(field<QLineEdit>("rawOffset"), "2");
        confirm();
        QTRY_COMPARE(sum(), 7.0);
    }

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
