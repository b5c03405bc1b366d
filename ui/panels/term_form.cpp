#include "ui/panels/term_form.h"

#include "core/signals/formula.h"
#include "core/signals/profile.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/edit_slider.h"

#include <fmt/ranges.h>

#include <QFormLayout>

#include <fmt/format.h>

#include <numbers>

namespace ffti {
namespace {

SliderScale sliderScaleOf(std::string_view option, Index length, double sampleRate) {
    const auto size = static_cast<double>(length);
    // Frequencies go past the sample rate, so that aliasing can be seen.
    constexpr double beyond = 1.25;
    if (option == "k" || option == "from" || option == "to")
        return {0, beyond * size, 0.1, size > 32 ? 2.0 : 1.0};
    if (option == "hz")
        return {0, beyond * sampleRate, 0.01, size > 32 ? 2.0 : 1.0};
    if (option == "phase")
        return {-std::numbers::pi, std::numbers::pi, 0.01};
    if (option == "at")
        return {0, size - 1, 1};
    if (option == "width")
        return {1, size, 1, 2};
    if (option == "seed")
        return {0, 100, 1};
    if (option == "amp")
        return {0, 4, 0.001, 2};
    return {0.1, size / 2, 0.1, 2};
}

/// A wave's frequency is given in one way or the other.
void setOptionOf(SignalTerm& term, const std::string& option, std::vector<double> values) {
    if (values.empty()) {
        term.options.erase(option);
        return;
    }
    if (option == "k" || option == "hz")
        term.options.erase(option == "k" ? "hz" : "k");
    term.options[option] = std::move(values);
}

std::vector<double> valuesOf(const SignalTerm& term, const std::string& option, const Shape& shape, double sampleRate) {
    std::vector<double> values(takesOneValue(option) ? 1 : shape.size());
    for (int axis = 0; axis < std::ssize(values); ++axis)
        values[axis] = optionValue(term, option, axis, shape, sampleRate);
    return values;
}

} // namespace

TermForm::TermForm(Session& session, QString name, Place place)
    : session_(session), name_(std::move(name)), place_(std::move(place)) {
    (new QVBoxLayout(this))->setContentsMargins({});
}

void TermForm::changeTerm(Experiment& experiment, const std::function<void(SignalTerm&)>& change) const {
    // A field's pause can end after the signal has become another.
    const SignalSpec* spec = place_.get(experiment);
    if (spec == nullptr || term_ >= spec->terms.size())
        return;
    SignalSpec changed = *spec;
    change(changed.terms[term_]);
    place_.set(experiment, changed);
}

void TermForm::refresh() {
    const Experiment& experiment = session_.experiment();
    const SignalSpec* spec = place_.get(experiment);
    setHidden(spec == nullptr);
    if (spec == nullptr)
        return;
    term_ = std::min(term_, spec->terms.size() - 1);
    const Shape shape = place_.shape(experiment);
    std::string structure = fmt::format("{} {} {}", term_, shape.size(), experiment.sampleRate > 0);
    for (const SignalTerm& term : spec->terms)
        structure += nameOf(term.generator);
    if (std::exchange(structure_, structure) != structure)
        rebuild(*spec, rankOf(shape));
    for (const auto& update : updates_)
        update(spec->terms[term_], shape);
}

void TermForm::rebuild(const SignalSpec& spec, int rank) {
    updates_.clear();
    retire(std::exchange(rows_, new QWidget));
    QFormLayout* form = compactForm();
    rows_->setLayout(form);
    if (spec.terms.size() > 1) {
        auto* terms = new Choice(name_ + "Term", "The term whose numbers are below");
        for (const SignalTerm& term : spec.terms)
            terms->addItem(QString::fromStdString(fmt::format("{}. {}", terms->count() + 1, titleOf(term.generator))));
        terms->setCurrentIndex(static_cast<int>(term_));
        terms->onChosen([this](int index) {
            term_ = index;
            refresh();
        });
        form->addRow("Term", terms);
    }
    const Generator generator = spec.terms[term_].generator;
    for (int number = 0; const GeneratorOption& option : optionsOf(generator)) {
        if (option.name != "hz" || session_.experiment().sampleRate > 0)
            addOptionRow(*form, option, number, rank);
        ++number;
    }
    if (generator == Generator::Formula) {
        auto* expression = new LiveEdit(session_, name_ + "Expression",
                                        "An expression in n and N; by axis, n0, N0, n1, …; with a sample rate, t",
                                        [this](const std::string& typed) {
                                            checkFormula(typed);
                                            session_.edit("Change the signal", [&](Experiment& experiment) {
                                                changeTerm(experiment, [&](SignalTerm& term) { term.formula = typed; });
                                            });
                                        });
        updates_.emplace_back([=](const SignalTerm& term, const Shape&) { expression->setValue(term.formula); });
        form->addRow("x[n] =", expression);
    }
    layout()->addWidget(rows_);
    rows_->show();
}

void TermForm::addOptionRow(QFormLayout& form, const GeneratorOption& option, int number, int rank) {
    const std::string name(option.name);
    const QString objectName = name_ + QString::number(number);
    const QString meaning = QString::fromStdString(std::string(option.meaning));
    auto* field = new LiveEdit(session_, objectName, meaning, [this, name](const std::string& typed) {
        const std::vector<double> values = typed.empty() ? std::vector<double>() : parseOptionValues(name, typed);
        session_.edit("Change the signal", [&](Experiment& experiment) {
            changeTerm(experiment, [&](SignalTerm& term) { setOptionOf(term, name, values); });
        });
    });
    updates_.emplace_back([=, this](const SignalTerm& term, const Shape& shape) {
        const auto given = term.options.find(name);
        field->setValue(given != term.options.end() ? formatOptionValues(name, given->second) : "");
        const auto values = valuesOf(term, name, shape, session_.experiment().sampleRate);
        field->setPlaceholderText(
            QString::fromStdString(name == "of" ? "cos" : fmt::format("{:.5g}", fmt::join(values, ","))));
    });
    if (name == "of")
        return form.addRow("of", field);

    std::vector<QWidget*> sliders;
    for (int axis = 0; axis < (takesOneValue(name) ? 1 : rank); ++axis) {
        const auto change = [this, name, axis](Experiment& experiment, double value) {
            changeTerm(experiment, [&](SignalTerm& term) {
                std::vector<double> values = valuesOf(term, name, place_.shape(experiment), experiment.sampleRate);
                values.at(axis) = value;
                setOptionOf(term, name, values);
            });
        };
        auto* slider = new EditSlider(session_, objectName + "Slider" + (axis > 0 ? QString::number(axis) : ""),
                                      "Change the signal", change);
        slider->setToolTip(rank > 1 && !takesOneValue(name) ? QString("%1: axis %2").arg(meaning).arg(axis) : meaning);
        updates_.emplace_back([=, this](const SignalTerm& term, const Shape& shape) {
            const double rate = session_.experiment().sampleRate;
            slider->showValue(optionValue(term, name, axis, shape, rate), sliderScaleOf(name, shape[axis], rate));
        });
        sliders.push_back(slider);
    }
    form.addRow(QString::fromStdString(name), slidersBeside(sliders, field));
}

} // namespace ffti
