#include "core/io/write.h"
#include "tests/support/error_message.h"
#include "tests/ui/files/files_fixture.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTextBlock>
#include <QUndoStack>

using namespace ffti;
using namespace ffti::test;

class ImportDialogTest : public FilesFixture {
    Q_OBJECT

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

private slots:
    void init() { openWindow(); }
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
            choose("importKind", "C2C: forward");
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
        QTest::keyClick(&driver_->shown<QDialog>("hexQuestion"), Qt::Key_Return);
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
            VERIFY_CONTAINS(driver_->shown<QMessageBox>().text(), name);
            QCOMPARE(driver_->shown<QMessageBox>().textFormat(), Qt::PlainText);
            QTest::keyClick(&driver_->shown<QMessageBox>(), Qt::Key_Escape);
        }
        QCOMPARE(session_->comparison(), before);
        QCOMPARE(session_->history().count(), 0);
    }

    void anUnknownFileCanBeReadAsRaw() {
        writeFileAtomically(path("dump.bin").toStdString(), std::string("\1\2\0\1\0\2\0\4", 8));
        window_->open({path("dump.bin")});
        QTest::mouseClick(&driver_->shown<QPushButton>("readRaw"), Qt::LeftButton);
        choose("rawType", "int16");
        choose("byteOrder", "B");
        QTest::keyClicks(field<QLineEdit>("rawOffset"), "2");
        confirm();
        QTRY_COMPARE(sum(), 7.0);
    }
};

QTEST_MAIN(ImportDialogTest)
#include "import_dialog_test.moc"
