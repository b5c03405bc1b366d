#include "tests/ui/stress/monkey/monkey.h"

#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "ui/figure/figure_file.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

// The main window's controls, keys and menus. These seldom wait for it, as an impatient user wouldn't.
namespace ffti::test {
namespace {

bool resizeWindow(Monkey& monkey) {
    const QSize before = monkey.window().size();
    monkey.window().resize(900 + monkey.below(400), 560 + monkey.below(200));
    return monkey.window().size() != before;
}

bool changeShape(Monkey& monkey) {
    const Shape before = monkey.session().experiment().transform.shape;
    monkey.tryType("shape", monkey.oneIn(10) ? monkey.oneOf(QStringList{"0", "x", "999999x999999", "1x1x1x1", ""})
                                             : QString::fromStdString(formatShape(monkey.anyShape())));
    return monkey.session().experiment().transform.shape != before;
}

bool changeSignal(Monkey& monkey) {
    const auto before = monkey.session().experiment().signal;
    const QStringList signalTexts{"random",
                                  "cosine:k=1.5",
                                  "impulse",
                                  "constant:amp=0",
                                  "normal:amp=1e30",
                                  "normal:amp=1e-30",
                                  "random:amp=1e-42",
                                  "random:amp=3e38",
                                  "sine+impulse:amp=inf+impulse:amp=-inf",
                                  "box+impulse:amp=inf",
                                  "hermitian",
                                  "exponential:k=2",
                                  "chirp+",
                                  "disc",
                                  "square:k=2",
                                  "sinc",
                                  "sine:hz=50",
                                  "formula:1/(n-2)"};
    if (!monkey.tryType("formula", monkey.oneOf(signalTexts)))
        monkey.chooseAny(&monkey.find<QWidget>("generator"));
    return monkey.session().experiment().signal != before;
}

bool changeRate(Monkey& monkey) {
    const double before = monkey.session().experiment().sampleRate;
    const double rate = monkey.oneOf(std::array{0.0, 1e-3, 8000.0});
    monkey.session().tryEdit("Rate", [rate](Experiment& experiment) { setSampleRate(experiment, rate); });
    return monkey.session().experiment().sampleRate != before;
}

bool chooseAnything(Monkey& monkey) {
    return monkey.chooseAny(monkey.anyUsable<QComboBox>(monkey.window()));
}

bool clickAnything(Monkey& monkey) {
    auto* button = monkey.anyUsable<QAbstractButton>(monkey.window());
    if (button == nullptr || button->objectName() == "qt_toolbar_ext_button")
        return false;
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    return true;
}

bool dragSlider(Monkey& monkey) {
    const QPointer slider = monkey.anyUsable<QSlider>(monkey.window());
    if (slider == nullptr)
        return false;
    const Experiment before = monkey.session().experiment();
    slider->setSliderDown(true);
    // An Undo on the way may take the slider away.
    monkey.dawdle([&] {
        if (slider != nullptr)
            slider->setSliderPosition(monkey.below(slider->maximum() + 1));
    });
    if (slider != nullptr)
        slider->setSliderDown(false);
    return monkey.session().experiment() != before;
}

bool pressViewKey(Monkey& monkey) {
    const ViewState before = monkey.session().view();
    monkey.pressKey(monkey.oneOf(
        std::array{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Plus, Qt::Key_Minus, Qt::Key_W,
                   Qt::Key_P,    Qt::Key_X,     Qt::Key_C,  Qt::Key_D,    Qt::Key_R,    Qt::Key_M,     Qt::Key_PageDown,
                   Qt::Key_B,    Qt::Key_O,     Qt::Key_G,  Qt::Key_T,    Qt::Key_H,    Qt::Key_I,     Qt::Key_F}));
    return monkey.session().view() != before;
}

bool switchView(Monkey& monkey) {
    const ViewId before = monkey.session().view().view;
    monkey.pressKey(Qt::Key_1 + monkey.below(6), Qt::ControlModifier);
    return monkey.session().view().view != before;
}

bool undoOrRedo(Monkey& monkey) {
    const int before = monkey.session().history().index();
    monkey.pressKey(monkey.oneIn(3) ? Qt::Key_Y : Qt::Key_Z, Qt::ControlModifier);
    return monkey.session().history().index() != before;
}

bool useMenu(Monkey& monkey) {
    QAction* action = monkey.oneOf(monkey.window().menuBar()->actions());
    while (action->menu() != nullptr && !action->menu()->isEmpty())
        action = monkey.oneOf(action->menu()->actions());
    if (!action->isEnabled() || action->text().contains("Quit"))
        return false;
    action->trigger();
    return true;
}

bool paste(Monkey& monkey) {
    const Experiment before = monkey.session().experiment();
    const Shape shape = monkey.oneIn(2) ? monkey.anyShape() : before.transform.outputShape();
    const auto type = monkey.oneIn(2) ? ElementType::Float64 : ElementType::Complex128;
    const Library language = monkey.oneOf(std::array{Library::Numpy, Library::Matlab, Library::Julia});
    QString text = "no numbers here";
    if (elementCount(shape) < 2000 && !monkey.oneIn(10))
        text = QString::fromStdString(arrayLiteral(randomArray(shape, type, monkey.random()), language));
    QApplication::clipboard()->setText(monkey.oneIn(8) ? text.left(monkey.below(text.size())) : text);
    monkey.pressKey(Qt::Key_V, Qt::ControlModifier);
    if (monkey.oneIn(2))
        QTest::qWait(40);
    else
        monkey.finish();
    return monkey.session().experiment() != before;
}

bool cancelLongWork(Monkey& monkey) {
    monkey.closeDialogs();
    monkey.tryType("shape", "211x223");
    const bool wasComputing = monkey.session().state() == Session::State::Computing;
    QTest::qWait(monkey.below(3));
    monkey.pressKey(Qt::Key_Escape);
    if (elementCount(monkey.session().experiment().transform.shape) > 20'000)
        monkey.tryType("shape", "6x6");
    return wasComputing;
}

bool encodeTheFigure(Monkey& monkey) {
    if (!monkey.session().comparison())
        return false;
    const Scene scene = monkey.session().scene(Theme::of(monkey.oneIn(2)));
    const Page page{{300 + monkey.below(300), 200 + monkey.below(200)}};
    try {
        return !encodeFigure(figureOf(scene), page, scene.theme, static_cast<FigureFormat>(monkey.below(3))).isEmpty();
    } catch (const Error&) {
        // A step may not suit the signal, which the window says in place of the figure.
        return false;
    }
}

/// Otherwise a long run would spend its time among settings that don't fit each other.
bool startAfresh(Monkey& monkey) {
    const Kind kind = monkey.oneOf(std::array{Kind::R2C, Kind::R2C, Kind::C2C, Kind::C2R});
    const Experiment fresh = generated("random+cosine", kind, monkey.anyShape());
    monkey.session().replace("Start afresh", fresh, {});
    return monkey.session().experiment() == fresh;
}

} // namespace

std::vector<MonkeyAction> windowActions() {
    return {{"window size", resizeWindow}, {"shape", changeShape, 4},      {"signal", changeSignal, 3},
            {"sample rate", changeRate},   {"choice", chooseAnything, 6},  {"button", clickAnything, 6},
            {"slider", dragSlider, 3},     {"key", pressViewKey, 6},       {"view", switchView, 3},
            {"undo", undoOrRedo, 3},       {"menu", useMenu, 3},           {"paste", paste, 2},
            {"cancel", cancelLongWork},    {"figure", encodeTheFigure, 2}, {"fresh start", startAfresh, 2}};
}

} // namespace ffti::test
