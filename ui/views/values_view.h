#pragma once

#include "ui/session/background.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QSpinBox;
class QTableView;

namespace ffti {

class Choice;
class Session;

/// An exact table of the input, a result or the difference, which follows the shared cursor.
class ValuesView : public QWidget {
public:
    explicit ValuesView(Session& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    class Model;

    void refresh();
    void followCursor();
    void goToTyped();
    void copy(bool selectionOnly);

    Session& session_;
    Model* model_;
    QTableView* table_;
    Choice* array_;
    Choice* form_;
    QSpinBox* digits_;
    QLabel* note_;
    QLineEdit* goTo_;
    bool following_ = false;
    Background copier_{Background::Policy::NewestOnly};
};

} // namespace ffti
