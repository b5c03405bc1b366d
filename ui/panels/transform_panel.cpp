#include "ui/panels/transform_panel.h"

#include "core/experiment/call_edits.h"
#include "core/experiment/edits.h"
#include "ui/session/session.h"
#include "ui/widgets/kind_choices.h"

#include <fmt/ranges.h>

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>

#include <fmt/format.h>

namespace ffti {
namespace {

std::string describeSide(const Shape& shape, ElementType type) {
    return formatShape(shape) + (isComplex(type) ? " complex" : " real");
}

} // namespace

TransformPanel::TransformPanel(Session& session)
    : Section("Transform"), session_(session), kind_(new Choice("kind", "The transform that is intended")),
      shape_(new LiveEdit(
          session, "shape",
          "The logical size, slowest axis first, such as 1000, 6x10 or 8x8x8. For C2R, of the real output.",
          [this](const std::string& typed) {
              session_.edit("Change the shape",
                            [&](Experiment& experiment) { setShape(experiment, parseShape(typed)); });
          })),
      precision_(new Choice("precision", "The precision that the transform runs in", {"Single", "Double"})),
      sizes_(plainLabel("sizes")) {
    setObjectName("transform");
    for (const KindChoice& choice : kindChoices)
        kind_->addItem(choice.title);
    kind_->onChosen([this](int index) {
        session_.edit("Change the kind", [&](Experiment& experiment) {
            setKind(experiment, kindChoices.at(index).kind, kindChoices.at(index).direction);
        });
    });
    precision_->onChosen([this](int index) {
        session_.edit("Change the precision",
                      [&](Experiment& experiment) { experiment.transform.precision = static_cast<Precision>(index); });
    });
    sizes_->setForegroundRole(QPalette::PlaceholderText);
    form().addRow(kind_);
    form().addRow("Shape", shape_);
    form().addRow("Precision", precision_);
    form().addRow(sizes_);
    addMoreRows();
    connect(&session, &Session::experimentChanged, this, &TransformPanel::showExperiment);
    showExperiment();
}

void TransformPanel::addMoreRows() {
    like_ = new Choice("like", "Sets the kind, axes and normalisation as this call has them");
    like_->setPlaceholderText("A library's call…");
    for (const CallPreset& preset : callPresets())
        like_->addItem(QString::fromStdString(preset.name));
    like_->setCurrentIndex(-1);
    like_->onChosen([this](int index) {
        session_.edit("Transform like " + like_->itemText(index),
                      [&](Experiment& experiment) { applyCallPreset(experiment, callPresets().at(index)); });
        like_->setCurrentIndex(index);
    });
    axes_ = new LiveEdit(
        session_, "axes",
        "The axes transformed, up to three, such as 0,1 or -2,-1. The last is halved, and the others are a batch.",
        [this](const std::string& typed) {
            session_.edit("Change the axes", [&](Experiment& experiment) {
                const Shape shape = experiment.transform.shape;
                setAxes(experiment, typed.empty() ? defaultAxes(shape) : parseAxes(typed, rankOf(shape)));
            });
        });
    norm_ = new Choice("norm", "Where 1/N goes",
                       {"None (FFTW, cuFFT)", "Backward (NumPy, MATLAB)", "Ortho: 1/√N each way", "Forward"});
    norm_->onChosen([this](int index) {
        session_.edit("Change the normalisation",
                      [&](Experiment& experiment) { experiment.transform.norm = static_cast<Norm>(index); });
    });
    inPlace_ = new QCheckBox("In place, with padded rows");
    inPlace_->setObjectName("inPlace");
    connect(inPlace_, &QCheckBox::clicked, this, [this](bool on) {
        session_.edit("Change the placement", [on](Experiment& experiment) {
            experiment.transform.placement = on ? Placement::InPlace : Placement::OutOfPlace;
        });
    });
    more().addRow("Like", like_);
    more().addRow("Axes", axes_);
    more().addRow("Norm", norm_);
    more().addRow(inPlace_);
}

void TransformPanel::showExperiment() {
    const Transform& transform = session_.experiment().transform;
    kind_->setCurrentIndex(kindChoiceOf(transform));
    shape_->setValue(formatShape(unpaddedShape(session_.experiment())));
    precision_->setCurrentIndex(static_cast<int>(transform.precision));
    like_->setCurrentIndex(-1);
    axes_->setValue(fmt::format("{}", fmt::join(transform.axes, ",")));
    norm_->setCurrentIndex(static_cast<int>(transform.norm));
    inPlace_->setChecked(transform.placement == Placement::InPlace);

    // Settings that are folded away under More must not work unseen.
    std::string sizes = describeSide(transform.inputShape(), transform.inputType()) + " → " +
                        describeSide(transform.outputShape(), transform.outputType());
    if (transform.axes != allAxes(transform.rank()))
        sizes += fmt::format(", axes {}", fmt::join(transform.axes, ","));
    if (transform.norm != Norm::None)
        sizes += ", norm " + nameOf(transform.norm);
    if (transform.placement == Placement::InPlace)
        sizes += ", in place";
    if (const auto& signal = session_.experiment().signal; signal && signal->window != Window::None)
        sizes += ", " + nameOf(signal->window) + " window";
    sizes_->setText(QString::fromStdString(sizes));
}

} // namespace ffti
