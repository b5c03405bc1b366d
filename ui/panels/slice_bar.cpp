#include "ui/panels/slice_bar.h"

#include "ui/plots/slices.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace ffti {
namespace {

Shape slicedShape(const Transform& transform, const ViewState& view) {
    if (view.view == ViewId::Values && view.table == Table::Input)
        return transform.inputShape();
    if (view.view == ViewId::Values || view.view == ViewId::Compare)
        return transform.outputShape();
    return transform.shape;
}

/// Hands the keys back to the plot after a click on its arrows, or Enter.
class SliceSpinBox : public QSpinBox {
public:
    explicit SliceSpinBox(Session& session) : session_(session) { setFocusPolicy(Qt::StrongFocus); }

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        QSpinBox::mouseReleaseEvent(event);
        session_.focusView();
    }
    void keyPressEvent(QKeyEvent* event) override {
        QSpinBox::keyPressEvent(event);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            session_.focusView();
    }

private:
    Session& session_;
};

} // namespace

SliceBar::SliceBar(Session& session) : session_(session) {
    constexpr int inARow = 2;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 2, 8, 2);
    for (int place = 0; place < maxRank - 2; ++place)
        grid->addWidget(sliders_.emplace_back(createSlider(place)).row, place / inARow, place % inARow);
    connect(&session, &Session::viewChanged, this, &SliceBar::refresh);
    connect(&session, &Session::comparisonChanged, this, &SliceBar::refresh);
    hide();
}

SliceBar::Slider SliceBar::createSlider(std::size_t place) {
    const QString number = place == 0 ? QString() : QString::number(place + 1);
    const Slider made{new QWidget, new Choice("sliceAxis" + number, "The axis that the slices are stacked along"),
                      new QSlider(Qt::Horizontal), new SliceSpinBox(session_)};
    made.index->setObjectName("sliceIndex" + number);
    made.slider->setObjectName("slice" + number);
    if (place == 0)
        made.slider->setToolTip("Page Up and Page Down step through the slices");
    auto* row = new QHBoxLayout(made.row);
    row->setContentsMargins({});
    row->addWidget(new QLabel(place == 0 ? "Slice along" : "and along"));
    row->addWidget(made.axis);
    row->addWidget(made.slider, 1);
    row->addWidget(made.index);

    made.axis->onChosen([this, place, made](int entry) { holdAxis(place, made.axis->itemData(entry).toInt()); });
    const auto setSlice = [this, place](int index) {
        // The axis may have gone while its slider is still held.
        if (const Axes held = heldAxes(); place < held.size())
            session_.changeView([&](ViewState& view) { view.slices.at(held[place]) = index; });
    };
    connect(made.slider, &QSlider::valueChanged, this, setSlice);
    connect(made.index, &QSpinBox::valueChanged, this, setSlice);
    return made;
}

Axes SliceBar::heldAxes() const {
    return session_.comparison() ? heldAxesOf(session_.comparison()->transform(), session_.view()) : Axes();
}

void SliceBar::holdAxis(std::size_t place, int axis) {
    Axes held = heldAxes();
    held.at(place) = axis;
    const auto cursor = session_.isCursorPinned() ? session_.cursor() : std::nullopt;
    session_.changeView([&](ViewState& view) {
        view.heldAxes = held;
        if (cursor)
            view.slices.at(axis) = cursor->position[axis];
    });
}

void SliceBar::refresh() {
    const Axes held = heldAxes();
    setVisible(!held.empty());
    for (std::size_t place = 0; place < sliders_.size(); ++place) {
        const auto& [row, axis, slider, index] = sliders_[place];
        row->setVisible(place < held.size());
        if (place >= held.size())
            continue;
        const Transform& transform = session_.comparison()->transform();
        axis->clear();
        for (const int other : longAxesOf(transform.shape))
            if (other == held[place] || std::ranges::count(held, other) == 0)
                axis->addItem(QString("axis %1").arg(other), other);
        axis->setCurrentIndex(axis->findData(held[place]));
        const QSignalBlocker quietSlider(slider);
        const QSignalBlocker quietIndex(index);
        slider->setMaximum(static_cast<int>(slicedShape(transform, session_.view())[held[place]] - 1));
        index->setMaximum(slider->maximum());
        slider->setValue(static_cast<int>(session_.view().slices.at(held[place])));
        index->setValue(slider->value());
    }
}

} // namespace ffti
