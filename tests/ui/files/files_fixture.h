#pragma once

#include "tests/ui/driver/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLabel>
#include <QTemporaryDir>
#include <QTest>

namespace ffti::test {

inline constexpr const char* inputText = "x = [1, 2, 0, -1]\n";
inline constexpr const char* matlabText =
    "X =\n\n   2.0000 + 0.0000i   1.0000 - 3.0000i   0.0000 + 0.0000i   1.0000 + 3.0000i\n";
inline constexpr const char* cufftText = "0: (2.000000, 0.000000)\n1: (1.000000, -3.000000)\n2: (0.000000, 0.000000)\n";

/// A window and a folder, for the tests of pastes and files.
class FilesFixture : public QObject {
protected:
    FilesFixture() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void openWindow() {
        session_ = &driver_.emplace().session();
        window_ = &driver_->window();
    }

    QDialog& dialog() { return driver_->shown<QDialog>("importDialog"); }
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

    QString path(const char* name) const { return folder_.filePath(name); }
    const Comparison& result() {
        if (!QTest::qWaitFor([&] { return session_->state() == Session::State::Current; }))
            throw Error("no result: {}", session_->failure().toStdString());
        return *session_->comparison();
    }
    /// The DC bin of side A.
    double sum() { return result().a.values().at(0).real(); }

    QTemporaryDir folder_;
    std::optional<WindowDriver> driver_;
    Session* session_ = nullptr;
    MainWindow* window_ = nullptr;
};

} // namespace ffti::test
