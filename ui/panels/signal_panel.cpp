#include "ui/panels/signal_panel.h"

#include "core/experiment/edits.h"
#include "ui/panels/term_form.h"
#include "ui/plots/compare_figure.h"
#include "ui/session/session.h"
#include "ui/widgets/scene_view.h"

#include <QCheckBox>
#include <QFormLayout>

#include <bit>

namespace ffti {
namespace {

constexpr int generatorCount = static_cast<int>(namesOf(Generator{}).size());

QString text(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), std::ssize(utf8));
}

/// Options that make a first picture worth looking at.
SignalTerm typicalTerm(Generator generator, const Shape& shape) {
    SignalTerm term{generator, {}};
    if (generator == Generator::Formula)
        return {generator, {}, "sin(2*pi*3*n/N)"};
    const auto firstOption = optionsOf(generator).front().name;
    if (firstOption == "k" || firstOption == "at")
        for (int axis = 0; axis < rankOf(shape); ++axis)
            term.options[std::string(firstOption)].push_back(
                static_cast<double>(std::min<Index>(2 + axis, shape[axis] / 2)));
    return term;
}

const SignalSpec* specIn(const Experiment& experiment) {
    return experiment.signal ? std::get_if<SignalSpec>(&experiment.signal->source) : nullptr;
}

} // namespace

SignalPanel::SignalPanel(Session& session)
    : Section("Signal"), session_(session),
      generator_(new Choice("generator", "A generated signal. For your own, open a file or paste numbers.")),
      term_(new TermForm(session, "option", {specIn, setSignalSpec, unpaddedShape})),
      formula_(new LiveEdit(session, "formula",
                            "The whole signal. Join terms with +, as in cosine:k=3,5+random:seed=7:amp=0.1",
                            [this](const std::string& formula) {
                                session_.edit("Change the signal", [&](Experiment& experiment) {
                                    setSignalSpec(experiment, SignalSpec::parse(formula));
                                });
                            })),
      repaired_(new QCheckBox("Edges repaired")) {
    setObjectName("signal");
    for (const auto& entry : namesOf(Generator{}))
        generator_->addItem(text(titleOf(entry.value)));
    generator_->onChosen([this](int index) {
        if (index < generatorCount)
            chooseGenerator(static_cast<Generator>(index));
    });
    form().addRow(generator_);
    form().addRow(term_);
    form().addRow("As text", formula_);
    repaired_->setObjectName("repaired");
    repaired_->setToolTip(
        "Replace each edge bin by the mean of itself and its partner's conjugate before any engine sees it");
    connect(repaired_, &QCheckBox::clicked, this, [this](bool on) {
        session_.edit("Repair the input", [on](Experiment& experiment) { experiment.signal->repaired = on; });
    });
    form().addRow(repaired_);
    addWindowAndSegment();

    auto* preview = new SceneView(session, inputFigure);
    preview->setObjectName("inputPreview");
    preview->makeThumbnail();
    preview->setFontScale(0.78);
    preview->setFixedHeight(9 * fontMetrics().height());
    form().addRow(preview);
    addMoreRows();
    connect(&session, &Session::experimentChanged, this, &SignalPanel::showExperiment);
    // The Explore view shows the signal large, and the steps need the room.
    connect(&session, &Session::viewChanged, this,
            [this, preview] { form().setRowVisible(preview, session_.view().view != ViewId::Explore); });
    showExperiment();
}

void SignalPanel::addWindowAndSegment() {
    window_ = new Choice("window", "Multiplies the signal along each transformed axis",
                         {"None", "Hann", "Hamming", "Blackman", "Bartlett"});
    window_->onChosen([this](int index) {
        session_.edit("Change the window",
                      [index](Experiment& experiment) { experiment.signal->window = static_cast<Window>(index); });
    });
    form().addRow("Window", window_);
    segment_ = new LiveEdit(
        session_, "segment", "FROM:TO for each axis, in samples or with s. Empty for all of it.",
        [this](const std::string& typed) {
            session_.edit("Choose a segment", [&](Experiment& experiment) {
                setSegment(experiment, std::nullopt);
                if (!typed.empty())
                    setSegment(experiment, parseSegment(typed, unpaddedShape(experiment), experiment.sampleRate));
            });
        });
    segment_->setPlaceholderText("all");
    segment_->setClearButtonEnabled(true);
    form().addRow("Segment", segment_);
}

void SignalPanel::addMoreRows() {
    padding_ =
        new Choice("padding", "Appends zeros to each transformed axis", {"None", "To 2×", "To 4×", "To 8×", "To 16×"});
    padding_->onChosen([this](int index) {
        session_.edit("Change the zero-padding",
                      [index](Experiment& experiment) { setPadding(experiment, 1 << index); });
    });
    sampleRate_ = new LiveEdit(session_, "sampleRate", "For axes, waves and filters in hertz and seconds",
                               [this](const std::string& typed) {
                                   const double rate = typed.empty() ? 0 : parseSampleRate(typed, "the sample rate");
                                   session_.edit("Change the sample rate",
                                                 [rate](Experiment& experiment) { setSampleRate(experiment, rate); });
                               });
    sampleRate_->setPlaceholderText("none");
    more().addRow("Zero-pad", padding_);
    more().addRow("Rate (Hz)", sampleRate_);
}

void SignalPanel::chooseGenerator(Generator generator) {
    session_.edit("Change the signal", [generator](Experiment& experiment) {
        setSignalSpec(experiment, {{typicalTerm(generator, unpaddedShape(experiment))}});
    });
}

void SignalPanel::showExperiment() {
    const auto& signal = session_.experiment().signal;
    const SignalSpec* spec = specIn(session_.experiment());
    const SignalTerm* term = spec != nullptr && spec->terms.size() == 1 ? &spec->terms.front() : nullptr;
    generator_->removeItem(generatorCount);
    if (term == nullptr)
        generator_->addItem(!signal           ? "No signal"
                            : spec != nullptr ? "A sum of signals"
                                              : text(std::get<Dataset>(signal->source).name));
    generator_->setCurrentIndex(term != nullptr ? static_cast<int>(term->generator) : generatorCount);

    term_->refresh();
    form().setRowVisible(formula_, spec != nullptr);
    formula_->setValue(spec != nullptr ? spec->text() : "");

    const bool half = session_.experiment().transform.kind == Kind::C2R;
    form().setRowVisible(repaired_, signal && half);
    repaired_->setChecked(signal && signal->repaired);
    const double rate = session_.experiment().sampleRate;
    sampleRate_->setValue(rate > 0 ? fmt::format("{}", rate) : "");
    const bool isCut = signal && signal->segment;
    const bool isLoaded = signal && spec == nullptr;
    form().setRowVisible(segment_, isCut || (isLoaded && !half));
    segment_->setValue(isCut ? formatSegment(*signal->segment) : "");
    window_->setEnabled(signal.has_value());
    padding_->setEnabled(signal && !half);
    window_->setCurrentIndex(signal ? static_cast<int>(signal->window) : 0);
    const auto factor = static_cast<unsigned>(signal ? signal->padding : 1);
    padding_->setPlaceholderText(QString("To %1×").arg(factor));
    padding_->setCurrentIndex(std::has_single_bit(factor) ? std::countr_zero(factor) : -1);
}

} // namespace ffti
