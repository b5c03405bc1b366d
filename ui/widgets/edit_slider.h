#pragma once

#include "ui/session/session.h"

#include <QSlider>

namespace ffti {

/// How a slider's length is shared among its values.
struct SliderScale {
    double low = 0;
    double high = 1;
    /// Values are multiples of this, and of 10, 100, ... times it where the slider is too coarse to tell those apart.
    double finest = 0.01;
    /// Above 1, the low values get more of the length.
    double power = 1;
};

/// A slider for one number of the experiment. The plots follow it, and a drag is one step of Undo.
class EditSlider : public QSlider {
public:
    using Change = std::function<void(Experiment&, double value)>;

    EditSlider(Session& session, const QString& name, const QString& description, Change change);

    /// Leaves the handle where it is while it is held.
    void showValue(double value, const SliderScale& scale);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    double exactValueAt(int position) const;
    double valueAt(int position) const;
    void apply(int position);

    Session& session_;
    QString description_;
    Change change_;
    SliderScale scale_;
    double shown_ = 0;
    std::optional<Session::Drag> drag_;
};

} // namespace ffti
