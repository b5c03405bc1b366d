#pragma once

#include <QWidget>

class QSlider;
class QSpinBox;

namespace ffti {

class Choice;
class Session;

/// Chooses the slice of a 3-D array. Hidden for other ranks.
class SliceBar : public QWidget {
public:
    explicit SliceBar(Session& session);

private:
    void refresh();

    Session& session_;
    Choice* axis_;
    QSlider* slider_;
    QSpinBox* index_;
};

} // namespace ffti
