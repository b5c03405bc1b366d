#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

#include <functional>

class QFormLayout;
class QLabel;
class QToolBar;

// The small parts that the panels are made of.
namespace ffti {

class Session;

/// A field whose text takes effect once typing pauses, or on Enter. If applying it throws, the field is marked and
/// the session shows the message.
class LiveEdit : public QLineEdit {
public:
    LiveEdit(Session& session, const QString& name, const QString& tip, std::function<void(const std::string&)> apply);

    /// Leaves alone what the user is typing.
    void setValue(const std::string& value);
    /// What was typed since the last pause takes no effect.
    void dropTypedText() { pause_.stop(); }

private:
    void applyText();

    Session& session_;
    std::function<void(const std::string&)> apply_;
    QTimer pause_;
    bool applying_ = false;
};

/// A combo box as narrow as its place, which doesn't change when the page scrolls past it.
class Choice : public QComboBox {
public:
    Choice(const QString& name, const QString& tip, const QStringList& items = {});

    /// Called with the index when the user chooses; never when the program does.
    void onChosen(std::function<void(int)> handler);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void showPopup() override;
};

/// A titled form, with more rows behind a "More" button.
class Section : public QWidget {
public:
    explicit Section(const QString& title);

    QFormLayout& form() { return *form_; }
    QFormLayout& more();
    void showMore();

private:
    QFormLayout* form_;
    QFormLayout* more_ = nullptr;
};

/// A form as the sections have them.
QFormLayout* compactForm();
/// For a form's row: the sliders one above the other, and a narrow field.
QLayout* slidersBeside(const std::vector<QWidget*>& sliders, QWidget* field);
/// Takes away controls that have been replaced, even from within one's own signal. Null is fine.
void retire(QWidget* widget);

/// A label that wraps, and never takes its text for markup.
QLabel* plainLabel(const QString& name);

/// A tooltip that shows the text as it is.
QString plainTip(const QString& text);

/// What doesn't fit on it folds into a menu.
QToolBar* foldingBar();

} // namespace ffti
