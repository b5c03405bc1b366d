#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/figure/drawing.h"
#include "ui/figure/figure_file.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTest>
#include <QUndoStack>

using namespace ffti;
using namespace ffti::test;

namespace {

/// Works the window at random, seldom waiting for it, as an impatient user would.
class Monkey {
public:
    explicit Monkey(unsigned seed) : random_(seed) {
        // A modal dialog keeps its caller waiting, so something else has to answer it.
        QObject::connect(&answerer_, &QTimer::timeout, &answerer_, [this] { answerDialog(); });
        answerer_.start(15);
    }

    WindowDriver& driver() { return driver_; }

    void act() {
        constexpr std::array actions{&Monkey::resize,         &Monkey::resize,      &Monkey::changeSignal,
                                     &Monkey::choose,         &Monkey::choose,      &Monkey::click,
                                     &Monkey::click,          &Monkey::useMouse,    &Monkey::useMouse,
                                     &Monkey::pressKey,       &Monkey::pressKey,    &Monkey::switchView,
                                     &Monkey::useMenu,        &Monkey::paste,       &Monkey::undoOrRedo,
                                     &Monkey::cancelLongWork, &Monkey::exportFigure};
        (this->*oneOf(actions))();
        QTest::qWait(below(3) * 4);
    }

    void closeDialogs() {
        for (QWidget* widget : QApplication::topLevelWidgets())
            if (auto* dialog = qobject_cast<QDialog*>(widget); dialog != nullptr && dialog->isVisible())
                dialog->reject();
    }

private:
    int below(qsizetype count) { return static_cast<int>(random_() % count); }

    template <typename List>
    typename List::value_type oneOf(const List& list) {
        return list[below(std::ssize(list))];
    }

    template <typename Widget>
    Widget* anyUsable() {
        QList<Widget*> widgets = driver_.window().findChildren<Widget*>();
        // The tools' dialogs start work that would take the whole run's time, and have tests of their own.
        widgets.removeIf([&](Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->window() != &driver_.window();
        });
        return widgets.isEmpty() ? nullptr : oneOf(widgets);
    }

    Shape anyShape() {
        Shape shape(1 + below(3));
        for (Index& length : shape)
            length = shape.size() == 3 ? 1 + below(5) : oneOf(std::array{1, 2, 3, 4, 5, 7, 8, 12, 16, 17});
        return shape;
    }

    void type(const QString& name, const QString& text) {
        if (driver_.find<QWidget>(name).isVisible() && driver_.find<QWidget>(name).isEnabled())
            driver_.type(name, text);
    }

    void resize() {
        if (below(12) == 0)
            return driver_.window().resize(900 + below(300), 560 + below(200));
        type("shape", below(10) == 0 ? oneOf(QStringList{"0", "x", "999999x999999", "1x1x1x1", ""})
                                     : QString::fromStdString(formatShape(anyShape())));
    }

    void changeSignal() {
        type("formula", oneOf(QStringList{"random", "cosine:k=1.5", "impulse", "constant:amp=0", "normal:amp=1e30",
                                          "normal:amp=1e-30", "random:amp=1e-42", "random:amp=3e38",
                                          "sine+impulse:amp=inf+impulse:amp=-inf", "box+impulse:amp=inf", "hermitian",
                                          "exponential:k=2", "chirp+"}));
    }

    void choose() {
        if (auto* box = anyUsable<QComboBox>(); box != nullptr && box->count() > 0)
            if (const QModelIndex entry = box->model()->index(below(box->count()), 0);
                entry.flags().testFlag(Qt::ItemIsEnabled)) {
                box->setCurrentIndex(entry.row());
                emit box->activated(entry.row());
            }
    }

    void click() {
        if (auto* button = anyUsable<QAbstractButton>();
            button != nullptr && button->objectName() != "qt_toolbar_ext_button")
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }

    void useMouse() {
        auto* view = anyUsable<FigureWidget>();
        if (view == nullptr || view->size().isEmpty())
            return;
        const auto anywhere = [&] { return QPoint(below(view->width()), below(view->height())); };
        const QPoint start = anywhere();
        if (below(3) == 0) {
            QWheelEvent wheel(start, view->mapToGlobal(start), {}, {0, 240 * (below(5) - 1)}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(view, &wheel);
            return;
        }
        if (below(8) == 0)
            return QTest::mouseDClick(view, Qt::LeftButton, {}, start);
        const QPoint end = below(2) == 0 ? start : anywhere();
        QTest::mousePress(view, Qt::LeftButton, below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier, start);
        QTest::mouseMove(view, end);
        QTest::mouseRelease(view, Qt::LeftButton, {}, end);
    }

    void press(int key, Qt::KeyboardModifiers modifiers = {}) {
        closeDialogs();
        driver_.press(key, modifiers);
    }

    void pressKey() {
        press(oneOf(std::array{Qt::Key_Left,  Qt::Key_Right, Qt::Key_Up, Qt::Key_Down,     Qt::Key_Plus,
                               Qt::Key_Minus, Qt::Key_W,     Qt::Key_P,  Qt::Key_X,        Qt::Key_C,
                               Qt::Key_D,     Qt::Key_R,     Qt::Key_M,  Qt::Key_PageDown, Qt::Key_B,
                               Qt::Key_O,     Qt::Key_G,     Qt::Key_T,  Qt::Key_H,        Qt::Key_I}));
    }

    void switchView() { press(Qt::Key_1 + below(6), Qt::ControlModifier); }
    void undoOrRedo() { press(below(3) == 0 ? Qt::Key_Y : Qt::Key_Z, Qt::ControlModifier); }

    void useMenu() {
        const auto menus = driver_.window().menuBar()->actions();
        QAction* action = oneOf(menus);
        while (action->menu() != nullptr && !action->menu()->isEmpty())
            action = oneOf(action->menu()->actions());
        if (action->isEnabled() && !action->text().contains("Quit"))
            action->trigger();
    }

    void paste() {
        const Shape shape = below(2) == 0 ? anyShape() : driver_.session().experiment().transform.outputShape();
        const auto type = below(2) == 0 ? ElementType::Float64 : ElementType::Complex128;
        QString text = "no numbers here";
        if (elementCount(shape) < 2000 && below(10) > 0)
            text = QString::fromStdString(arrayLiteral(
                randomArray(shape, type, random_), oneOf(std::array{Library::Numpy, Library::Matlab, Library::Julia})));
        QApplication::clipboard()->setText(below(8) == 0 ? text.left(below(text.size())) : text);
        press(Qt::Key_V, Qt::ControlModifier);
        QTest::qWait(40);
    }

    void cancelLongWork() {
        type("shape", "211x223");
        QTest::qWait(below(3));
        press(Qt::Key_Escape);
        if (elementCount(driver_.session().experiment().transform.shape) > 20'000)
            type("shape", "6x6");
    }

    void exportFigure() {
        if (!driver_.session().comparison())
            return;
        const Scene scene = driver_.session().scene(Theme::of(below(2) == 0));
        encodeFigure(figureOf(scene), {{300 + below(300), 200 + below(200)}}, scene.theme,
                     static_cast<FigureFormat>(below(3)));
    }

    void answerDialog() {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr)
            return;
        if (qobject_cast<QFileDialog*>(dialog) == nullptr && patience_++ % 8 < 7)
            QTest::keyClick(dialog, Qt::Key_Return);
        else
            dialog->reject();
    }

    std::mt19937 random_;
    WindowDriver driver_;
    QTimer answerer_;
    int patience_ = 0;
};

bool sameSeries(const Series& a, const Series& b) {
    return std::ranges::equal(std::as_bytes(std::span(a.points)), std::as_bytes(std::span(b.points)));
}

bool sameBytes(const Array& a, const Array& b) {
    return a.shape() == b.shape() && std::ranges::equal(a.bytes(), b.bytes());
}

} // namespace

/// FFTI_STRESS_ACTIONS and FFTI_STRESS_SEED set the run; scripts/stress runs it under the sanitizers.
class StressTest : public QObject {
    Q_OBJECT

    /// What is on screen must be what computing and drawing the settings from scratch gives.
    static void verifyNothingIsStale(WindowDriver& driver) {
        Session& session = driver.session();
        driver.settle();
        auto* view = dynamic_cast<SceneView*>(&driver.find<QWidget>("compareView"));
        if (session.state() == Session::State::Failed) {
            QVERIFY(view->isStale());
            return;
        }
        Scene fresh = session.scene(view->theme());
        fresh.comparison = evaluate(session.experiment());
        fresh.cache = newPlotCache();
        for (const SideId side : {SideId::A, SideId::B})
            QVERIFY(sameBytes(session.comparison()->side(side).values(), fresh.comparison->side(side).values()));
        QCOMPARE(session.assessment()->diagnosis.headline, assess(*fresh.comparison).diagnosis.headline);
        if (!view->isVisible())
            return;
        QVERIFY(!view->isStale());
        const FigureWidget::Frame& frame = *view->frame();
        const Figure figure = focused(figureOf(fresh), fresh.view);
        QVERIFY2(figure.panels.size() == frame.figure.panels.size(), qPrintable(frame.figure.caption));
        const std::vector<Content> contents = contentsOf(figure, frame.canvases);
        for (std::size_t i = 0; i < contents.size(); ++i) {
            const Panel& shown = frame.figure.panels[i];
            QCOMPARE(shown.title, figure.panels[i].title);
            QVERIFY(shown.x.range == figure.panels[i].x.range && shown.y.range == figure.panels[i].y.range);
            QVERIFY(frame.contents[i].raster == contents[i].raster);
            QVERIFY(std::ranges::equal(frame.contents[i].series, contents[i].series, sameSeries));
        }
    }

private slots:
    void randomActionsLeaveNothingStale() {
        const int actions = qEnvironmentVariable("FFTI_STRESS_ACTIONS", "300").toInt();
        Monkey monkey(qEnvironmentVariable("FFTI_STRESS_SEED", "1").toUInt());
        Session& session = monkey.driver().session();
        int results = 0;
        connect(&session, &Session::comparisonChanged, &session, [&] { ++results; });
        for (int done = 1; done <= actions && !QTest::currentTestFailed(); ++done) {
            monkey.act();
            QVERIFY(session.state() != Session::State::Current ||
                    session.comparison()->experiment == session.experiment());
            if (done % 20 == 0) {
                monkey.closeDialogs();
                verifyNothingIsStale(monkey.driver());
            }
        }
        qInfo("%d actions, %d results", actions, results);
        QVERIFY(results > actions / 100);
    }
};

QTEST_MAIN(StressTest)
#include "stress_test.moc"
