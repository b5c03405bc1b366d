#include "ui/widgets/edit_slider.h"

#include <QWheelEvent>

#include <cmath>

namespace ffti {
namespace {

constexpr int sliderPositions = 1000;
constexpr int positionsOfAStep = 5;

} // namespace

EditSlider::EditSlider(Session& session, const QString& name, const QString& description, Change change)
    : QSlider(Qt::Horizontal), session_(session), description_(description), change_(std::move(change)) {
    setObjectName(name);
    setFocusPolicy(Qt::StrongFocus);
    setRange(0, sliderPositions);
    setSingleStep(positionsOfAStep);
    setPageStep(10 * positionsOfAStep);
    connect(this, &QSlider::sliderPressed, this, [this] { drag_.emplace(session_, description_); });
    connect(this, &QSlider::sliderReleased, this, [this] { drag_.reset(); });
    connect(this, &QSlider::valueChanged, this, &EditSlider::apply);
}

double EditSlider::exactValueAt(int position) const {
    return std::lerp(scale_.low, scale_.high, std::pow(static_cast<double>(position) / sliderPositions, scale_.power));
}

double EditSlider::valueAt(int position) const {
    const double exact = exactValueAt(position);
    double step = scale_.finest;
    while (10 * step <= exactValueAt(position + positionsOfAStep) - exact)
        step *= 10;
    // Dividing by a whole number gives the double that prints with the fewest digits.
    const double count = std::round(exact / step);
    return step < 1 ? count / std::round(1 / step) : count * step;
}

void EditSlider::apply(int position) {
    const double value = valueAt(position);
    // Several positions round to one value, and a key must be able to move on through them.
    if (value == shown_)
        return;
    const auto change = [&](Experiment& experiment) { change_(experiment, value); };
    if (drag_)
        drag_->edit(change);
    else
        session_.tryEdit(description_, change);
}

void EditSlider::showValue(double value, const SliderScale& scale) {
    shown_ = value;
    if (drag_)
        return;
    scale_ = scale;
    if (valueAt(QSlider::value()) == value || !(scale.high > scale.low) || std::isnan(value))
        return;
    const double fraction = std::clamp((value - scale.low) / (scale.high - scale.low), 0.0, 1.0);
    const QSignalBlocker quiet(this);
    setValue(static_cast<int>(std::lround(sliderPositions * std::pow(fraction, 1 / scale.power))));
}

void EditSlider::wheelEvent(QWheelEvent* event) {
    if (hasFocus())
        QSlider::wheelEvent(event);
    else
        event->ignore();
}

void EditSlider::hideEvent(QHideEvent* event) {
    drag_.reset();
    QSlider::hideEvent(event);
}

} // namespace ffti
