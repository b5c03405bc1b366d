#include "core/diagnosis/fit/completeness.h"

#include <cmath>

namespace ffti::causes {

bool isWhole(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    return observed.knownCount() == observed.parts().size() &&
           observed.extent(trial.reading()) >= trial.program().form().parts();
}

bool lacksImaginaryParts(const Trial& trial) {
    if (trial.reading() != Reading::RealParts)
        return false;
    const View predicted = trial.predicted();
    const double empty = trial.allowance().ofOneNumber() + trial.observed().rmsUnit() / 2;
    const Index parts = std::min(trial.program().form().parts(), trial.observed().extent(Reading::RealParts));
    for (Index part = 1; part < parts; part += 2)
        if (std::abs(predicted[part]) > empty)
            return true;
    return false;
}

bool hasIntendedShape(const Trial& trial) {
    const Array& values = trial.observed().dataset().values;
    const Shape observed = squeezed(values.shape());
    const Form form = outputForm(trial.problem().transform());
    const Shape intended = squeezed(form.shape);
    if (observed.size() == 1 || observed == intended)
        return true;
    if (values.isComplex() || !form.complex)
        return false;
    Shape withPairAxis = intended;
    withPairAxis.push_back(2);
    Shape withLongRows = intended;
    withLongRows.back() *= 2;
    return observed == withPairAxis || observed == withLongRows || observed == Shape{form.cells(), 2};
}

Index comparedCells(const Trial& trial) {
    const bool pairsOfReals = trial.reading() == Reading::Parts && trial.program().form().complex;
    if (trial.observed().isComplex() || pairsOfReals)
        return (trial.fit().scored + 1) / 2;
    return trial.fit().scored;
}

} // namespace ffti::causes
