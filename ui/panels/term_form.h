#pragma once

#include "core/array/shape.h"
#include "core/signals/signal_spec.h"

#include <QWidget>

#include <functional>

class QFormLayout;

namespace ffti {

class Session;
struct Experiment;

/// A field for each option of one term of a generated signal, and a slider for each of its numbers.
class TermForm : public QWidget {
public:
    /// Where the signal is in an experiment.
    struct Place {
        /// Null if it isn't generated.
        std::function<const SignalSpec*(const Experiment&)> get;
        std::function<void(Experiment&, const SignalSpec&)> set;
        std::function<Shape(const Experiment&)> shape;
    };

    /// The controls are named after `name`, as in "option0" and "option0Slider".
    TermForm(Session& session, QString name, Place place);

    /// Call it after each change of the experiment. It hides itself while the signal isn't generated.
    void refresh();

private:
    void rebuild(const SignalSpec& spec, int rank);
    void addOptionRow(QFormLayout& form, const GeneratorOption& option, int number, int rank);
    void changeTerm(Experiment& experiment, const std::function<void(SignalTerm&)>& change) const;

    Session& session_;
    QString name_;
    Place place_;
    std::size_t term_ = 0;
    /// What the rows were made for.
    std::string structure_;
    QWidget* rows_ = nullptr;
    /// Each brings one control up to date.
    std::vector<std::function<void(const SignalTerm&, const Shape&)>> updates_;
};

} // namespace ffti
