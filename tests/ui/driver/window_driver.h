#pragma once

#include "core/experiment/edits.h"
#include "ui/figure/coordinates.h"
#include "ui/session/session.h"
#include "ui/widgets/scene_view.h"
#include "ui/window/main_window.h"

#include <QTemporaryDir>

namespace ffti::test {

/// A box and a wave in two dimensions.
Experiment exampleExperiment();

/// The real window, with settings of its own, worked with real clicks and keys. Widgets are found by object name.
/// What can't be done throws, which fails the test.
class WindowDriver {
public:
    explicit WindowDriver(const Experiment& experiment = exampleExperiment());

    Session& session() { return session_; }
    MainWindow& window() { return window_; }
    const Comparison& comparison() const { return *session_.comparison(); }
    SceneView& compareView() { return find<SceneView>("compareView"); }

    template <typename Widget>
    Widget& find(const QString& name) {
        auto* widget = dynamic_cast<Widget*>(window_.findChild<QObject*>(name));
        if (widget == nullptr)
            throw Error("the window has no such {}", name.toStdString());
        return *widget;
    }

    /// Waits until a widget of that class, such as a dialog, is visible.
    template <typename Widget>
    Widget& shown(const QString& name = {}) {
        return static_cast<Widget&>(shownWidget(Widget::staticMetaObject, name));
    }

    bool isSettled() const;
    /// Waits for the result, its diagnosis and every visible figure.
    void settle();
    void click(const QString& name);
    /// A command of the menus.
    void trigger(const QString& name);
    /// Replaces a field's text, and presses Enter.
    void type(const QString& name, const QString& text);
    /// Opens a combo box, and picks the first entry that starts with the text.
    void choose(const QString& name, const QString& start);
    /// With the focus on the view.
    void press(int key, Qt::KeyboardModifiers modifiers = {});
    /// Waits until the file has become the experiment.
    void openFile(const QString& path);
    /// Answers a file dialog.
    void pickFile(const QString& path);
    /// Of a label, field, combo box or text area.
    QString textOf(const QString& name);

    /// The middle of a cell in one of a view's panels, in the view's coordinates.
    static QPoint pointOf(const FigureWidget& view, const QString& panelId, const Cursor& cell);

private:
    struct OwnSettings {
        OwnSettings();
        QTemporaryDir folder;
    };

    QWidget& shownWidget(const QMetaObject& type, const QString& name);

    OwnSettings settings_;
    Session session_;
    MainWindow window_;
};

/// `signal` as --signal takes it, between FFTW and the reference.
Experiment generated(std::string_view signal, Kind kind, const Shape& shape, Precision precision = Precision::Single);

} // namespace ffti::test
