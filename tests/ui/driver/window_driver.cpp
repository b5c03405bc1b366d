#include "tests/ui/driver/window_driver.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QTest>

namespace ffti::test {
namespace {

QWidget& usable(QWidget& widget) {
    if (!widget.isVisible() || !widget.isEnabled())
        throw Error("{} is hidden or disabled", widget.objectName().toStdString());
    return widget;
}

QtMessageHandler nextHandler = nullptr;

/// The offscreen platform warns of each thing that a screen could do and it can't.
void dropPlatformNoise(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (!message.startsWith("This plugin does not support"))
        nextHandler(type, context, message);
}

} // namespace

WindowDriver::OwnSettings::OwnSettings() {
    if (nextHandler == nullptr)
        nextHandler = qInstallMessageHandler(dropPlatformNoise);
    QCoreApplication::setOrganizationName("fft-inspector-tests");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
    qputenv("XDG_DATA_HOME", folder.path().toUtf8());
}

WindowDriver::WindowDriver(const Experiment& experiment) : session_(experiment), window_(session_) {
    // So that side B stays as given on a machine with a GPU.
    session_.replace({}, experiment, {});
    window_.resize(1280, 720);
    window_.show();
    if (!QTest::qWaitForWindowActive(&window_))
        throw Error("the window didn't open");
    settle();
}

bool WindowDriver::isSettled() const {
    const auto isDrawn = [](const FigureWidget* figure) {
        return !figure->isVisible() || figure->size().isEmpty() || figure->isSettled();
    };
    const auto jobs = session_.findChildren<Background*>() + window_.findChildren<Background*>();
    return std::ranges::none_of(jobs, &Background::isBusy) &&
           std::ranges::all_of(window_.findChildren<FigureWidget*>(), isDrawn);
}

void WindowDriver::settle() {
    // A result can change the layout, which asks for one more frame.
    for (int round = 0; round < 2; ++round) {
        QCoreApplication::processEvents();
        if (!QTest::qWaitFor([this] { return isSettled(); }, 300'000))
            throw Error("the window never settled");
    }
}

QWidget& WindowDriver::shownWidget(const QMetaObject& type, const QString& name) {
    QWidget* found = nullptr;
    const auto appears = [&] {
        for (QWidget* widget : window_.findChildren<QWidget*>(name))
            if (widget->isVisible() && type.cast(widget) != nullptr)
                found = widget;
        return found != nullptr;
    };
    if (!QTest::qWaitFor(appears, 60'000))
        throw Error("no {} {} is shown", type.className(), name.toStdString());
    return *found;
}

void WindowDriver::trigger(const QString& name) {
    find<QAction>(name).trigger();
    settle();
}

void WindowDriver::click(const QString& name) {
    QWidget& widget = usable(find<QWidget>(name));
    // A check box answers only on its box and its text.
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
}

void WindowDriver::type(const QString& name, const QString& text) {
    QWidget& field = usable(find<QWidget>(name));
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void WindowDriver::choose(const QString& name, const QString& start) {
    auto& box = find<QComboBox>(name);
    const QModelIndex entry = box.model()->index(box.findText(start, Qt::MatchStartsWith), 0);
    if (!entry.isValid() || !entry.flags().testFlag(Qt::ItemIsEnabled))
        throw Error("{} offers no '{}'", name.toStdString(), start.toStdString());
    QTest::keyClick(&usable(box), Qt::Key_F4);
    box.view()->setCurrentIndex(entry);
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void WindowDriver::press(int key, Qt::KeyboardModifiers modifiers) {
    window_.activateWindow();
    // Offscreen, a combo box's closed list stays the active window until then, and would take the shortcuts.
    QCoreApplication::processEvents();
    if (!QTest::qWaitForWindowActive(&window_))
        throw Error("the window isn't active");
    QWidget& view = find<QWidget>(QString::fromStdString(nameOf(session_.view().view)) + "View");
    view.setFocus();
    QTest::keyClick(window_.focusWidget(), static_cast<Qt::Key>(key), modifiers);
}

void WindowDriver::openFile(const QString& path) {
    const Experiment before = session_.experiment();
    window_.open({path});
    if (!QTest::qWaitFor([&] { return session_.experiment() != before; }, 60'000))
        throw Error("{} wasn't opened", path.toStdString());
    settle();
}

void WindowDriver::pickFile(const QString& path) {
    QDialog& dialog = shown<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    dialog.accept();
    settle();
}

QString WindowDriver::textOf(const QString& name) {
    auto& widget = find<QWidget>(name);
    for (const char* property : {"plainText", "currentText", "text"})
        if (const QVariant text = widget.property(property); text.isValid())
            return text.toString();
    throw Error("{} has no text", name.toStdString());
}

QPoint WindowDriver::pointOf(const FigureWidget& view, const QString& panelId, const Cursor& cell) {
    const auto& panels = view.frame()->figure.panels;
    const auto panel = std::ranges::find(panels, panelId, &Panel::id);
    const auto area = panel != panels.end() && panel->areaOf ? panel->areaOf(cell) : std::nullopt;
    if (!area)
        throw Error("the panel {} doesn't show {}", panelId.toStdString(), formatPosition(cell.position));
    const QRectF plot = view.plotOf(panelId);
    return toPixels(*panel, plot, *area).intersected(plot).center().toPoint();
}

Experiment exampleExperiment() {
    return generated("box:width=7,9:at=2,3+cosine:k=10,18:amp=0.15", Kind::R2C, {48, 64});
}

Experiment generated(std::string_view signal, Kind kind, const Shape& shape, Precision precision) {
    return {.signal = Signal{SignalSpec::parse(signal)}, .transform = Transform::of(kind, shape, precision)};
}

} // namespace ffti::test
