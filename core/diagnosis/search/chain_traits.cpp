#include "core/diagnosis/search/chain_traits.h"

namespace ffti::causes {

Links structuralLinks(const Program& program) {
    Links links = program.links();
    std::erase_if(links, [](const LinkPointer& link) { return link->effect.nature != Nature::Structure; });
    return links;
}

Index namedPartsOf(const Program& program) {
    Index parts = 0;
    for (const auto& link : program.links())
        parts += link->effect.namedParts;
    return parts;
}

Index dismissedBy(const Trial& trial) {
    return std::max<Index>(0, trial.fit().unaccounted - namedPartsOf(trial.program()));
}

Index shapingNumbersOf(const Program& program) {
    Index count = 0;
    for (const auto& link : program.links())
        count += link->effect.locatesOnly ? 0 : link->effect.fittedNumbers;
    return count;
}

bool bufferMisfits(const Trial& trial) {
    const Index parts = trial.program().form().parts();
    Index room = parts;
    for (const Step* step : trial.program().outputSteps())
        room = std::max(room, step->room);
    const Index extent = trial.observed().extent(trial.reading());
    const Form intended = outputForm(trial.problem().transform());
    const bool fillsIntended = trial.observed().dataset().values.size() == intended.cells() &&
                               trial.observed().isComplex() == intended.complex;
    return extent > room || (extent < parts && fillsIntended);
}

bool onlyRoundsResult(const Program& program) {
    return std::ranges::all_of(program.links(), [](const LinkPointer& link) {
        return link->effect.nature == Nature::Rounding && link->effect.output && link->effect.output->looseness > 0;
    });
}

double windowOf(const Residual& value, const Trial& trial) {
    const Allowance& allowance = trial.allowance();
    const double rounding = allowance.relative * (allowance.rms > 0 ? allowance.rms : trial.fit().peak);
    const double ofInput = std::min(3 * trial.fit().residual, 2 * allowance.noise);
    return std::max({trial.observed().unit(value.part), rounding, 2 * value.size, ofInput});
}

} // namespace ffti::causes
