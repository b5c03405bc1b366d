#pragma once

#include "core/array/shape.h"

#include <QWidget>

class QSlider;
class QSpinBox;

namespace ffti {

class Choice;
class Session;

/// A slider for each axis beyond the two that a plot shows. Hidden if there are none.
class SliceBar : public QWidget {
public:
    explicit SliceBar(Session& session);

private:
    struct Slider {
        QWidget* row;
        Choice* axis;
        QSlider* slider;
        QSpinBox* index;
    };

    Slider createSlider(std::size_t place);
    Axes heldAxes() const;
    void holdAxis(std::size_t place, int axis);
    void refresh();

    Session& session_;
    std::vector<Slider> sliders_;
};

} // namespace ffti
