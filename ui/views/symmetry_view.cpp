#include "ui/views/symmetry_view.h"

#include "core/array/half_spectrum.h"
#include "core/support/text.h"
#include "ui/plots/domain_fields.h"
#include "ui/session/session.h"
#include "ui/views/symmetry_canvas.h"
#include "ui/views/view_controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QToolButton>

#include <cmath>

namespace ffti {
namespace {

/// Empty where there is no input to show.
std::string valueText(const Comparison& comparison, SideId side, const Cursor& cursor) {
    const Transform& transform = comparison.transform();
    const bool output = cursor.domain == outputDomain(transform);
    if (!output && !comparison.input)
        return {};
    const Array& values = output ? comparison.side(side).values() : comparison.input->values;
    const Complex value = contains(values.shape(), cursor.position)
                              ? values.at(cursor.position)
                              : std::conj(values.at(conjugatePartner(cursor.position, transform)));
    return value.imag() == 0 ? fmt::format("{:.5g}", value.real()) : formatComplex(value, 5);
}

} // namespace

SymmetryView::SymmetryView(Session& session)
    : session_(session), editor_(new Editor(session, this)), canvas_(new SymmetryCanvas(session, *editor_)),
      cellName_(plainLabel("cellName")), value_(new QLineEdit), tie_(new QCheckBox("Tie to partner")) {
    QHBoxLayout* bar = addBarAndBody(*this, canvas_);
    addDrawingControls(*bar);
    bar->addStretch(1);

    cellName_->setWordWrap(false);
    bar->addWidget(cellName_);
    value_->setObjectName("cellValue");
    value_->setToolTip("Click a bin or a sample, type a value such as 2-1.5i, and press Enter");
    value_->setMinimumWidth(6 * fontMetrics().height());
    value_->setMaximumWidth(10 * fontMetrics().height());
    connect(value_, &QLineEdit::textEdited, this, [this] { session_.setCursor(session_.cursor(), true); });
    connect(value_, &QLineEdit::returnPressed, this, &SymmetryView::setCell);
    bar->addWidget(value_, 100);
    tie_->setObjectName("tie");
    tie_->setToolTip("Setting a bin gives its partner the conjugate, so the signal stays real. "
                     "Untie it to break the symmetry.");
    connect(tie_, &QCheckBox::clicked, this,
            [this](bool on) { session_.changeView([on](ViewState& view) { view.tied = on; }); });
    bar->addWidget(tie_);
    bar->addWidget(sideChoice(session, "symmetrySide"));

    for (const auto changed : {&Session::cursorChanged, &Session::viewChanged, &Session::comparisonChanged})
        connect(&session, changed, this, &SymmetryView::showCell);
    showCell();
}

void SymmetryView::addDrawingControls(QHBoxLayout& bar) {
    QToolButton* draw = barButton("draw", "Draw", "Drag on the signal to draw it. The right button erases.");
    draw->setCheckable(true);
    auto* brush =
        new LiveEdit(session_, "brush", "The value that a heatmap is painted with", [this](const std::string& typed) {
            const double value = parseNumber(typed, "the brush's value");
            if (!std::isfinite(value))
                throw Error("the brush's value must be finite");
            canvas_->setBrush(value);
        });
    brush->setValue("1");
    brush->setFixedWidth(3 * fontMetrics().height());
    const auto showBrush = [=, this] {
        brush->setVisible(draw->isChecked() && rankOf(squeezed(session_.experiment().transform.shape)) > 1);
    };
    connect(draw, &QToolButton::toggled, canvas_, &SymmetryCanvas::setDrawing);
    connect(draw, &QToolButton::toggled, this, showBrush);
    connect(&session_, &Session::experimentChanged, this, showBrush);
    QToolButton* clear = barButton("clear", "Clear", "Start from all zeros");
    connect(clear, &QToolButton::clicked, this, [this] {
        editor_->apply("Clear",
                       [](const Experiment& experiment, const ComparisonPtr&) { return withZeros(experiment); });
    });
    bar.addWidget(draw);
    bar.addWidget(brush);
    bar.addWidget(clear);
    brush->hide();
}

void SymmetryView::showCell() {
    const auto cursor = session_.cursor();
    tie_->setChecked(session_.view().tied);
    value_->setEnabled(cursor.has_value());
    const QString name =
        !cursor ? "Click a bin to set it"
                : QString("Set %1 %2 to")
                      .arg(cursor->domain == Domain::Spectrum ? "bin" : "sample", positionText(cursor->position));
    if (value_->hasFocus() && value_->isModified() && name == cellName_->text())
        return;
    cellName_->setText(name);
    value_->setText(cursor ? QString::fromStdString(valueText(*session_.comparison(), session_.view().side, *cursor))
                           : "");
    value_->setCursorPosition(0);
}

void SymmetryView::setCell() {
    const auto cursor = session_.cursor();
    const bool typed = value_->isModified();
    value_->setModified(false);
    canvas_->setFocus();
    if (!cursor || !typed)
        return;
    const bool bin = cursor->domain == Domain::Spectrum;
    editor_->apply(bin ? "Set a bin" : "Set a sample",
                   [bin, cell = cursor->position, text = value_->text().toStdString(), side = session_.view().side,
                    tied = session_.view().tied](const Experiment& experiment, const ComparisonPtr& known) {
                       const Complex value = parseValue(text);
                       if (bin)
                           return withBin(experiment, known, side, cell, value, tied);
                       return withStrokes(experiment, known, side, std::array{Stroke{cell, cell, value, value}});
                   });
}

void SymmetryView::keyPressEvent(QKeyEvent* event) {
    // A digit typed on the figure starts a new value.
    if (!canvas_->hasFocus() || !value_->isEnabled() || event->text().isEmpty() || !event->text().front().isDigit())
        return QWidget::keyPressEvent(event);
    value_->setFocus();
    value_->selectAll();
    value_->insert(event->text());
    value_->setModified(true);
}

} // namespace ffti
