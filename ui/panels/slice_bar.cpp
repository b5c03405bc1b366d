#include "ui/panels/slice_bar.h"

#include "core/analysis/plane.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace ffti {

SliceBar::SliceBar(Session& session)
    : session_(session),
      axis_(new Choice("sliceAxis", "The axis that the slices are stacked along", {"axis 0", "axis 1", "axis 2"})),
      slider_(new QSlider(Qt::Horizontal)), index_(new QSpinBox) {
    slider_->setObjectName("slice");
    slider_->setToolTip("Page Up and Page Down step through the slices");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 8, 2);
    row->addWidget(new QLabel("Slice along"));
    row->addWidget(axis_);
    row->addWidget(slider_, 1);
    row->addWidget(index_);
    axis_->onChosen([this](int axis) {
        const auto cursor = session_.isCursorPinned() ? session_.cursor() : std::nullopt;
        session_.changeView([&](ViewState& view) {
            view.sliceAxis = axis;
            view.slice = cursor ? cursor->position[axis] : session_.tellingSlice(axis);
        });
    });
    const auto setSlice = [this](int slice) { session_.changeView([slice](ViewState& view) { view.slice = slice; }); };
    connect(slider_, &QSlider::valueChanged, this, setSlice);
    connect(index_, &QSpinBox::valueChanged, this, setSlice);
    connect(&session, &Session::viewChanged, this, &SliceBar::refresh);
    connect(&session, &Session::comparisonChanged, this, &SliceBar::refresh);
    hide();
}

void SliceBar::refresh() {
    const auto& comparison = session_.comparison();
    setVisible(comparison && needsSlice(comparison->transform().shape));
    if (isHidden())
        return;
    const ViewState& view = session_.view();
    const Transform& transform = comparison->transform();
    const Shape shape = view.view == ViewId::Symmetry || view.view == ViewId::Memory ? transform.shape
                        : view.view == ViewId::Values && view.table == Table::Input  ? transform.inputShape()
                                                                                     : transform.outputShape();
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietIndex(index_);
    axis_->setCurrentIndex(view.sliceAxis);
    slider_->setMaximum(static_cast<int>(shape[view.sliceAxis] - 1));
    index_->setMaximum(slider_->maximum());
    slider_->setValue(static_cast<int>(view.slice));
    index_->setValue(slider_->value());
}

} // namespace ffti
