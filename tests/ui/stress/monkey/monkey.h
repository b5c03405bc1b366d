#pragma once

#include "tests/ui/driver/window_driver.h"

#include <QTimer>

#include <random>

namespace ffti::test {

/// A user who works the window by chance. It answers whatever the window asks.
class Monkey : public WindowDriver {
public:
    explicit Monkey(unsigned seed);

    std::mt19937& random() { return random_; }
    int below(qsizetype count) { return static_cast<int>(random_() % count); }
    bool oneIn(int count) { return below(count) == 0; }
    template <typename List>
    typename List::value_type oneOf(const List& list) {
        return list[below(std::ssize(list))];
    }
    Shape anyShape();

    /// One that is shown and enabled in that window, or null.
    template <typename Widget>
    Widget* anyUsable(const QWidget& within) {
        QList<Widget*> widgets = within.findChildren<Widget*>();
        widgets.removeIf([&](Widget* widget) { return !isUsable(*widget) || widget->window() != within.window(); });
        return widgets.isEmpty() ? nullptr : oneOf(widgets);
    }

    // These do nothing, and return false, if the control is absent, hidden or disabled.
    bool tryClick(const QString& name);
    bool tryType(const QString& name, const QString& text);
    bool chooseAny(QWidget* comboBox);

    /// In the main window, once the dialogs are closed.
    void pressKey(int key, Qt::KeyboardModifiers modifiers = {});
    /// By the start of its text.
    void useCommand(const QString& text);
    /// Calls `move` a few times, with pauses and now and then an Undo between them, as during a drag.
    void dawdle(const std::function<void()>& move);
    void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});

    /// The figure of the view that is shown, or null.
    SceneView* shownFigure();
    /// Goes to that view, and waits for its figure.
    SceneView& openView(ViewId id);
    /// A point on that part of a panel whose id starts so.
    static std::optional<QPoint> pointOn(const FigureWidget& view, FigureWidget::Hit::Part part, const QString& idStart,
                                         std::mt19937& random);

    /// A path in a folder of its own that no file has yet.
    QString newPath(const QString& suffix);
    /// The next file chooser gets this path. Others are cancelled.
    void offerPath(const QString& path) { offeredPath_ = path; }
    // Both bring the window back if it has closed. The first waits for every answer, and for all work.
    void finish();
    void closeDialogs();
    /// The sample routines, as a shared library.
    const QString& library() const { return library_; }

private:
    static bool isUsable(const QWidget& widget) { return widget.isVisible() && widget.isEnabled(); }
    bool hasUsable(const QString& name);
    void answerDialog();

    std::mt19937 random_;
    /// Apart from the actions' chances, since answers come whenever the timer fires.
    std::mt19937 answers_;
    QTemporaryDir folder_;
    int pathCount_ = 0;
    QString library_ = newPath(".so");
    QString offeredPath_;
    /// A modal dialog may keep its caller waiting, so something else has to answer it.
    QTimer answerer_;
};

struct MonkeyAction {
    const char* name;
    /// Returns whether it had its effect.
    bool (*act)(Monkey&);
    /// How often it comes in a round.
    int weight = 1;
};

std::vector<MonkeyAction> windowActions();
std::vector<MonkeyAction> plotActions();
std::vector<MonkeyAction> dialogActions();

} // namespace ffti::test
