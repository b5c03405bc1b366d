#include "ui/panels/signal_panel.h"

#include "core/experiment/edits.h"
#include "core/support/text.h"
#include "ui/plots/compare_figure.h"
#include "ui/session/session.h"
#include "ui/widgets/scene_view.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>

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
    const auto firstOption = optionsOf(generator).front().name;
    if (firstOption == "k" || firstOption == "at")
        for (int axis = 0; axis < rankOf(shape); ++axis)
            term.options[std::string(firstOption)].push_back(
                static_cast<double>(std::min<Index>(2 + axis, shape[axis] / 2)));
    return term;
}

} // namespace

SignalPanel::SignalPanel(Session& session)
    : Section("Signal"), session_(session),
      generator_(new Choice("generator", "A generated signal. For your own, open a file or paste numbers.")),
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
    for (int row = 0; row < optionRows; ++row) {
        options_.at(row) = new LiveEdit(session, QString("option%1").arg(row), {},
                                        [this, row](const std::string& value) { setOption(row, value); });
        form().addRow(optionLabels_.at(row) = new QLabel, options_.at(row));
    }
    form().addRow("Formula", formula_);
    repaired_->setObjectName("repaired");
    repaired_->setToolTip(
        "Replace each edge bin by the mean of itself and its partner's conjugate before any engine sees it");
    connect(repaired_, &QCheckBox::clicked, this, [this](bool on) {
        session_.edit("Repair the input", [on](Experiment& experiment) { experiment.signal->repaired = on; });
    });
    form().addRow(repaired_);

    auto* preview = new SceneView(session, inputFigure);
    preview->setObjectName("inputPreview");
    preview->makeThumbnail();
    preview->setFontScale(0.78);
    preview->setFixedHeight(9 * fontMetrics().height());
    form().addRow(preview);
    addMoreRows();
    connect(&session, &Session::experimentChanged, this, &SignalPanel::showExperiment);
    connect(&session, &Session::viewChanged, this, [this] {
        sampleRate_->setValue(session_.view().sampleRate > 0 ? fmt::format("{}", session_.view().sampleRate) : "");
    });
    showExperiment();
}

void SignalPanel::addMoreRows() {
    window_ = new Choice("window", "Multiplies the signal along each transformed axis",
                         {"None", "Hann", "Hamming", "Blackman", "Bartlett"});
    window_->onChosen([this](int index) {
        session_.edit("Change the window",
                      [index](Experiment& experiment) { experiment.signal->window = static_cast<Window>(index); });
    });
    padding_ =
        new Choice("padding", "Appends zeros to each transformed axis", {"None", "To 2×", "To 4×", "To 8×", "To 16×"});
    padding_->onChosen([this](int index) {
        session_.edit("Change the zero-padding",
                      [index](Experiment& experiment) { setPadding(experiment, 1 << index); });
    });
    sampleRate_ =
        new LiveEdit(session_, "sampleRate", "Labels the axes in hertz and seconds", [this](const std::string& typed) {
            const double rate = typed.empty() ? 0 : parseNumber(typed, "the sample rate");
            if (!typed.empty() && !(rate >= 1e-30 && rate <= 1e30))
                throw Error("the sample rate must be above 0; clear it to label the axes with indices");
            session_.changeView([rate](ViewState& view) { view.sampleRate = rate; });
        });
    sampleRate_->setPlaceholderText("none");
    more().addRow("Window", window_);
    more().addRow("Zero-pad", padding_);
    more().addRow("Rate (Hz)", sampleRate_);
}

const SignalSpec* SignalPanel::spec() const {
    const auto& signal = session_.experiment().signal;
    return signal ? std::get_if<SignalSpec>(&signal->source) : nullptr;
}

void SignalPanel::chooseGenerator(Generator generator) {
    session_.edit("Change the signal", [generator](Experiment& experiment) {
        setSignalSpec(experiment, {{typicalTerm(generator, unpaddedShape(experiment))}});
    });
}

void SignalPanel::setOption(int row, const std::string& typed) {
    if (spec() == nullptr || row >= std::ssize(optionsOf(spec()->terms.front().generator)))
        return;
    SignalSpec changed = *spec();
    SignalTerm& term = changed.terms.front();
    const std::string name(optionsOf(term.generator)[row].name);
    if (typed.empty())
        term.options.erase(name);
    else
        term.options[name] = parseOptionValues(name, typed);
    session_.edit("Change the signal", [&](Experiment& experiment) { setSignalSpec(experiment, changed); });
}

void SignalPanel::showExperiment() {
    const auto& signal = session_.experiment().signal;
    const SignalTerm* term = spec() != nullptr && spec()->terms.size() == 1 ? &spec()->terms.front() : nullptr;
    generator_->removeItem(generatorCount);
    if (term == nullptr)
        generator_->addItem(!signal             ? "No signal"
                            : spec() != nullptr ? "A sum of signals"
                                                : text(std::get<Dataset>(signal->source).name));
    generator_->setCurrentIndex(term != nullptr ? static_cast<int>(term->generator) : generatorCount);

    const auto options = term != nullptr ? optionsOf(term->generator) : std::vector<GeneratorOption>();
    for (int row = 0; row < optionRows; ++row) {
        form().setRowVisible(options_.at(row), row < std::ssize(options));
        if (row >= std::ssize(options))
            continue;
        const GeneratorOption& option = options[row];
        const auto values = term->options.find(option.name);
        optionLabels_.at(row)->setText(text(option.name));
        options_.at(row)->setToolTip(text(option.meaning));
        options_.at(row)->setPlaceholderText(text(option.fallback));
        options_.at(row)->setValue(values != term->options.end() ? formatOptionValues(option.name, values->second)
                                                                 : "");
    }
    form().setRowVisible(formula_, spec() != nullptr);
    formula_->setValue(spec() != nullptr ? spec()->text() : "");

    const bool half = session_.experiment().transform.kind == Kind::C2R;
    form().setRowVisible(repaired_, signal && half);
    repaired_->setChecked(signal && signal->repaired);
    window_->setEnabled(signal.has_value());
    padding_->setEnabled(signal && !half);
    window_->setCurrentIndex(signal ? static_cast<int>(signal->window) : 0);
    const auto factor = static_cast<unsigned>(signal ? signal->padding : 1);
    padding_->setPlaceholderText(QString("To %1×").arg(factor));
    padding_->setCurrentIndex(std::has_single_bit(factor) ? std::countr_zero(factor) : -1);
}

} // namespace ffti
