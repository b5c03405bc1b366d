#pragma once

#include <QWidget>

class QCheckBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;

namespace ffti {

class Editor;
class Session;
class SymmetryCanvas;

/// The Symmetry figure, under the controls that edit either domain.
class SymmetryView : public QWidget {
public:
    explicit SymmetryView(Session& session);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addDrawingControls(QHBoxLayout& bar);
    void showCell();
    void setCell();

    Session& session_;
    Editor* editor_;
    SymmetryCanvas* canvas_;
    QLabel* cellName_;
    QLineEdit* value_;
    QCheckBox* tie_;
};

} // namespace ffti
