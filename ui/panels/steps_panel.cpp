#include "ui/panels/steps_panel.h"

#include "core/experiment/edits.h"
#include "core/experiment/step_fit.h"
#include "core/support/text.h"
#include "ui/panels/term_form.h"
#include "ui/widgets/edit_slider.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <cmath>

namespace ffti {
namespace {

/// Throws an Error if the step has become another, as it may have when a field's pause ends.
template <typename Step, typename Whole>
auto& stepIn(Whole& experiment, std::size_t step) {
    auto* found = step < experiment.steps.size() ? std::get_if<Step>(&experiment.steps[step]) : nullptr;
    if (found == nullptr)
        throw Error("that step is gone");
    return *found;
}

std::string structureOf(const Steps& steps) {
    std::string structure;
    for (const SpectralStep& step : steps) {
        structure += titleOf(step);
        const auto* combination = std::get_if<Combination>(&step);
        if (const auto* data = combination != nullptr ? std::get_if<Dataset>(&combination->second) : nullptr)
            structure += ':' + data->name;
    }
    return structure;
}

QString controlName(std::size_t step, const char* control) {
    return QString("step%1%2").arg(step + 1).arg(control);
}

/// The other end of a band gives way.
void setLimit(Filter& filter, std::size_t limit, double frequency) {
    if (limit == 0)
        filter.limits.back() = std::max(filter.limits.back(), frequency);
    else
        filter.limits.front() = std::min(filter.limits.front(), frequency);
    filter.limits.at(limit) = frequency;
}

/// What the controls multiply a frequency in cycles per sample by.
double unitOf(const Experiment& experiment) {
    return experiment.sampleRate > 0 ? experiment.sampleRate : 1;
}

QCheckBox* editBox(Session& session, const QString& name, const QString& text, const QString& tip,
                   const std::function<void(Experiment&, bool)>& change) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setToolTip(tip);
    QObject::connect(box, &QCheckBox::clicked, &session, [&session, change](bool on) {
        session.tryEdit("Change a step", [&](Experiment& experiment) { change(experiment, on); });
    });
    return box;
}

TermForm::Place secondSignalPlace(std::size_t step) {
    return {[step](const Experiment& experiment) {
                return std::get_if<SignalSpec>(&stepIn<Combination>(experiment, step).second);
            },
            [step](Experiment& experiment, const SignalSpec& spec) {
                stepIn<Combination>(experiment, step).second = spec;
                setSampleRate(experiment, experiment.sampleRate);
            },
            [](const Experiment& experiment) { return experiment.transform.shape; }};
}

} // namespace

StepsPanel::StepsPanel(Session& session) : Section("Steps"), session_(session) {
    setObjectName("steps");
    connect(&session, &Session::experimentChanged, this, &StepsPanel::refresh);
    hide();
    if (!session.experiment().steps.empty())
        QMetaObject::invokeMethod(this, &StepsPanel::refresh, Qt::QueuedConnection);
}

void StepsPanel::refresh() {
    const Steps& steps = session_.experiment().steps;
    if (const std::string structure = structureOf(steps); std::exchange(structure_, structure) != structure)
        rebuild();
    for (const auto& update : updates_)
        update();
    setHidden(steps.empty());
}

void StepsPanel::rebuild() {
    updates_.clear();
    retire(std::exchange(rows_, new QWidget));
    QFormLayout* rows = compactForm();
    rows_->setLayout(rows);
    const Steps& steps = session_.experiment().steps;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        addHeading(*rows, step);
        if (const auto* filter = std::get_if<Filter>(&steps[step]))
            addFilterRows(*rows, step, *filter);
        if (const auto* combination = std::get_if<Combination>(&steps[step]))
            addCombinationRows(*rows, step, *combination);
    }
    layout()->addWidget(rows_);
    rows_->show();
}

void StepsPanel::addHeading(QFormLayout& rows, std::size_t step) {
    const SpectralStep& shown = session_.experiment().steps[step];
    auto* heading = new QHBoxLayout;
    heading->addWidget(new QLabel(QString::fromStdString(fmt::format("{}. {}", step + 1, titleOf(shown)))), 1);
    if (std::holds_alternative<Filter>(shown)) {
        QCheckBox* soft = editBox(session_, controlName(step, "Soft"), "Soft", "A Gaussian edge, which doesn't ring",
                                  [step](Experiment& experiment, bool on) {
                                      stepIn<Filter>(experiment, step).edge =
                                          on ? FilterEdge::Gaussian : FilterEdge::Hard;
                                  });
        updates_.emplace_back(
            [=, this] { soft->setChecked(stepIn<Filter>(session_.experiment(), step).edge == FilterEdge::Gaussian); });
        heading->addWidget(soft);
    }
    auto* remove = new QToolButton;
    remove->setObjectName(controlName(step, "Remove"));
    remove->setText("×");
    remove->setToolTip("Remove this step");
    remove->setAutoRaise(true);
    connect(remove, &QToolButton::clicked, this, [this, step] {
        session_.edit("Remove a step", [step](Experiment& experiment) {
            experiment.steps.erase(experiment.steps.begin() + static_cast<Index>(step));
        });
    });
    heading->addWidget(remove);
    rows.addRow(heading);
}

void StepsPanel::addLimitRow(QFormLayout& rows, std::size_t step, std::size_t limit, const QString& label) {
    auto* field = new LiveEdit(session_, controlName(step, limit == 0 ? "Limit" : "UpperLimit"),
                               "In hertz if there is a sample rate, else in cycles per sample",
                               [this, step, limit](std::string typed) {
                                   const double rate = session_.experiment().sampleRate;
                                   if (rate > 0 && !typed.ends_with('z'))
                                       typed += "Hz";
                                   const double frequency = parseFrequency(typed, rate, "the filter's limit");
                                   checkLimit(frequency, session_.experiment());
                                   session_.edit("Move a filter's limit", [&](Experiment& experiment) {
                                       setLimit(stepIn<Filter>(experiment, step), limit, frequency);
                                   });
                               });
    auto* slider = new EditSlider(session_, field->objectName() + "Slider", "Move a filter's limit",
                                  [step, limit](Experiment& experiment, double value) {
                                      setLimit(stepIn<Filter>(experiment, step), limit, value / unitOf(experiment));
                                  });
    updates_.emplace_back([=, this] {
        const Experiment& experiment = session_.experiment();
        const double frequency = stepIn<Filter>(experiment, step).limits[limit];
        const double unit = unitOf(experiment);
        field->setValue(formatFrequency(frequency, experiment.sampleRate));
        slider->showValue(frequency * unit, {0, highestFrequency(experiment.transform) * unit, 1e-4, 3});
    });
    rows.addRow(label, slidersBeside({slider}, field));
}

void StepsPanel::addFilterRows(QFormLayout& rows, std::size_t step, const Filter& filter) {
    addLimitRow(rows, step, 0, filter.limits.size() == 1 ? "cutoff" : "low");
    if (filter.limits.size() > 1)
        addLimitRow(rows, step, 1, "high");
    if (filter.kind != FilterKind::Sharpen)
        return;
    const auto setAmount = [step](Experiment& experiment, double amount) {
        if (!(amount >= 0 && std::isfinite(amount)))
            throw Error("the amount must be a number from 0 up");
        stepIn<Filter>(experiment, step).amount = amount;
    };
    auto* field = new LiveEdit(session_, controlName(step, "Amount"), "How much of the high-pass is added",
                               [this, setAmount](const std::string& typed) {
                                   session_.edit("Change a step", [&](Experiment& experiment) {
                                       setAmount(experiment, parseNumber(typed, "the amount"));
                                   });
                               });
    auto* slider = new EditSlider(session_, field->objectName() + "Slider", "Change a step", setAmount);
    updates_.emplace_back([=, this] {
        const double amount = stepIn<Filter>(session_.experiment(), step).amount;
        field->setValue(fmt::format("{}", amount));
        slider->showValue(amount, {0, 8, 0.1});
    });
    rows.addRow("amount", slidersBeside({slider}, field));
}

void StepsPanel::addCombinationRows(QFormLayout& rows, std::size_t step, const Combination& combination) {
    if (const auto* loaded = std::get_if<Dataset>(&combination.second)) {
        QLabel* name = plainLabel(controlName(step, "Source"));
        name->setText(QString::fromStdString(loaded->name));
        name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        rows.addRow(name);
    } else {
        const TermForm::Place place = secondSignalPlace(step);
        auto* spec = new LiveEdit(session_, controlName(step, "Source"), "The second signal, such as box:width=5",
                                  [this, place](const std::string& typed) {
                                      session_.edit("Change a step", [&](Experiment& experiment) {
                                          place.set(experiment, SignalSpec::parse(typed));
                                      });
                                  });
        auto* term = new TermForm(session_, controlName(step, "Option"), place);
        updates_.emplace_back([=, this] {
            spec->setValue(place.get(session_.experiment())->text());
            term->refresh();
        });
        rows.addRow(spec);
        rows.addRow(term);
    }
    if (combination.use == Combination::Use::Phase) {
        auto* swap = new QPushButton("Swap the two signals");
        swap->setObjectName(controlName(step, "Swap"));
        connect(swap, &QPushButton::clicked, this, [this, step] {
            session_.tryEdit("Swap the signals", [step](Experiment& experiment) { swapSignals(experiment, step); });
        });
        return rows.addRow(swap);
    }
    QCheckBox* padded = editBox(session_, controlName(step, "Padded"), "Padded",
                                "Zero-pads the signal to twice its length, so that nothing wraps around",
                                [](Experiment& experiment, bool on) { setPadding(experiment, on ? 2 : 1); });
    QCheckBox* unitSum =
        editBox(session_, controlName(step, "UnitSum"), "Sum of 1",
                "Divides the kernel by its sum, so that a blur keeps the level",
                [step](Experiment& experiment, bool on) { stepIn<Combination>(experiment, step).unitSum = on; });
    updates_.emplace_back([=, this] {
        const Experiment& experiment = session_.experiment();
        padded->setEnabled(experiment.signal && !experiment.transform.isInverse());
        padded->setChecked(experiment.signal && experiment.signal->padding > 1);
        unitSum->setChecked(stepIn<Combination>(experiment, step).unitSum);
    });
    auto* boxes = new QHBoxLayout;
    boxes->addWidget(padded);
    boxes->addWidget(unitSum);
    rows.addRow(boxes);
}

} // namespace ffti
