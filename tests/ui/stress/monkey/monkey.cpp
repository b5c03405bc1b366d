#include "tests/ui/stress/monkey/monkey.h"

#include "tests/support/sample_routines.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QTest>
#include <QUndoStack>

namespace ffti::test {

Monkey::Monkey(unsigned seed) : random_(seed), answers_(seed) {
    compileRoutines(library_);
    // Queued, since an answer can bring a further question, and a timer waits for its own slot.
    QObject::connect(
        &answerer_, &QTimer::timeout, &answerer_, [this] { answerDialog(); }, Qt::QueuedConnection);
    answerer_.start(15);
}

Shape Monkey::anyShape() {
    Shape shape(1 + below(3));
    for (Index& length : shape)
        length = shape.size() == 3 ? 1 + below(5) : oneOf(std::array{1, 2, 3, 4, 5, 7, 8, 12, 16, 17});
    // Long enough for cells to share pixels.
    if (shape.size() < 3 && oneIn(8))
        shape.back() = 1024;
    return shape;
}

bool Monkey::hasUsable(const QString& name) {
    // Rows that have been replaced would be found first.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    const auto* widget = window().findChild<QWidget*>(name);
    return widget != nullptr && isUsable(*widget);
}

bool Monkey::tryClick(const QString& name) {
    if (!hasUsable(name))
        return false;
    click(name);
    return true;
}

bool Monkey::tryType(const QString& name, const QString& text) {
    if (!hasUsable(name))
        return false;
    type(name, text);
    return true;
}

bool Monkey::chooseAny(QWidget* comboBox) {
    auto* box = qobject_cast<QComboBox*>(comboBox);
    if (box == nullptr || !isUsable(*box) || box->count() == 0)
        return false;
    const QModelIndex entry = box->model()->index(below(box->count()), 0);
    if (!entry.flags().testFlag(Qt::ItemIsEnabled))
        return false;
    box->setCurrentIndex(entry.row());
    emit box->activated(entry.row());
    return true;
}

void Monkey::pressKey(int key, Qt::KeyboardModifiers modifiers) {
    // A question that comes late takes the keys away again.
    const auto takesKeys = [this] {
        closeDialogs();
        window().activateWindow();
        QCoreApplication::processEvents();
        return QApplication::activeWindow() == &window();
    };
    if (!QTest::qWaitFor(takesKeys, 60'000))
        throw Error("the window never got the keys");
    session().focusView();
    QTest::keyClick(window().focusWidget(), static_cast<Qt::Key>(key), modifiers);
}

void Monkey::useCommand(const QString& text) {
    closeDialogs();
    for (QAction* action : window().findChildren<QAction*>())
        if (action->text().remove('&').startsWith(text))
            return action->trigger();
    throw Error("the window has no command '{}'", text.toStdString());
}

void Monkey::dawdle(const std::function<void()>& move) {
    for (int left = 1 + below(3); left > 0; --left) {
        if (oneIn(15))
            session().history().undo();
        QTest::qWait(below(2) * 4);
        move();
    }
}

void Monkey::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from);
    dawdle([&] { QTest::mouseMove(&widget, from = (from + to) / 2); });
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

SceneView* Monkey::shownFigure() {
    for (SceneView* view : window().findChildren<SceneView*>())
        if (view->isVisible() && view->objectName() != "inputPreview")
            return view;
    return nullptr;
}

SceneView& Monkey::openView(ViewId id) {
    closeDialogs();
    session().changeView([id](ViewState& view) { view.view = id; });
    finish();
    return *shownFigure();
}

std::optional<QPoint> Monkey::pointOn(const FigureWidget& view, FigureWidget::Hit::Part part, const QString& idStart,
                                      std::mt19937& random) {
    constexpr int attempts = 2000;
    for (int attempt = 0; attempt < attempts && !view.size().isEmpty(); ++attempt) {
        const QPoint point(static_cast<int>(random() % view.width()), static_cast<int>(random() % view.height()));
        if (const auto hit = view.hitAt(point); hit && hit->part == part && hit->panel.id.startsWith(idStart))
            return point;
    }
    return std::nullopt;
}

QString Monkey::newPath(const QString& suffix) {
    return folder_.filePath(QString::number(++pathCount_) + suffix);
}

void Monkey::finish() {
    // Any event may bring an answer, which can start work, lead to another question, or close the window.
    do {
        if (!QTest::qWaitFor([] { return QApplication::activeModalWidget() == nullptr; }, 60'000))
            throw Error("a dialog never closed");
        window().show();
        settle();
        QCoreApplication::processEvents();
    } while (QApplication::activeModalWidget() != nullptr || !window().isVisible() || !isSettled());
    offeredPath_.clear();
}

void Monkey::closeDialogs() {
    QCoreApplication::processEvents();
    for (QWidget* widget : QApplication::topLevelWidgets())
        if (qobject_cast<QDialog*>(widget) != nullptr || qobject_cast<QMenu*>(widget) != nullptr)
            if (widget->isVisible())
                widget->close();
    window().show();
}

void Monkey::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr)
        return;
    const bool choosesFile = qobject_cast<QFileDialog*>(dialog) != nullptr;
    if (choosesFile && !offeredPath_.isEmpty()) {
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(std::exchange(offeredPath_, {}));
        dialog->accept();
    } else if (choosesFile || answers_() % 8 == 0) {
        dialog->reject();
    } else if (const auto* box = qobject_cast<QMessageBox*>(dialog); box != nullptr && answers_() % 3 == 0) {
        box->buttons().at(static_cast<int>(answers_() % box->buttons().size()))->click();
    } else {
        QTest::keyClick(dialog, Qt::Key_Return);
    }
}

} // namespace ffti::test
