#include "core/diagnosis/report/remedy.h"

#include "core/diagnosis/fit/completeness.h"

namespace ffti::causes {
namespace {

/// From the array as the user has it to one row of the buffer's own cells.
Operations readingOperations(const Trial& trial) {
    const Form form = trial.program().form();
    const ObservedResult& observed = trial.observed();
    Index count = observed.dataset().values.size();
    Operations operations;
    if (trial.reading() == Reading::ZeroImaginary) {
        operations.emplace_back(operation::RealPart{});
    } else if (observed.isComplex() && !form.complex) {
        operations.emplace_back(operation::ToParts{});
        count *= 2;
    } else if (!observed.isComplex() && form.complex && trial.reading() == Reading::Parts) {
        operations = {operation::Reshape{{count}}, operation::Crop{{form.parts()}}, operation::ToComplex{}};
        count = form.cells();
    }
    operations.insert(operations.end(), {operation::Reshape{{count}}, operation::Crop{{form.cells()}}});
    return operations;
}

std::optional<Conversion> conversionOf(const Trial& trial, const std::vector<Wording>& wordings) {
    if (!isWhole(trial) || lacksImaginaryParts(trial))
        return std::nullopt;
    Conversion conversion{trial.observed().dataset().values.shape(), readingOperations(trial)};
    Operations& operations = conversion.operations;
    const Links& links = trial.program().links();
    for (std::size_t link = links.size(); link-- > 0;) {
        const auto& undo = wordings[link].undo;
        if (links[link]->setting->onInput() || !undo)
            return std::nullopt;
        operations.emplace_back(operation::Reshape{links[link]->effect.output->form.shape});
        operations.insert(operations.end(), undo->begin(), undo->end());
    }
    operations.emplace_back(operation::Reshape{trial.problem().transform().outputShape()});
    return conversion;
}

} // namespace

std::vector<Wording> wordingsOf(const Program& program) {
    std::vector<Wording> wordings;
    for (const auto& link : program.links())
        wordings.push_back(link->cause->describe(link->mistake, *link->setting));
    return wordings;
}

Remedy remedyOf(const Trial& trial, const std::vector<Wording>& wordings) {
    Remedy remedy{.intended = trial.problem().transform(), .conversion = conversionOf(trial, wordings)};
    for (const auto& link : trial.program().links())
        if (std::ranges::count(remedy.causes, link->cause->id) == 0)
            remedy.causes.emplace_back(link->cause->id);
    for (const Wording& wording : wordings) {
        if (!wording.remedy.empty() && std::ranges::count(remedy.steps, wording.remedy) == 0)
            remedy.steps.push_back(wording.remedy);
        remedy.changesCall = remedy.changesCall || wording.changesCall;
        remedy.repairsInput = remedy.repairsInput || wording.repairsInput;
    }
    return remedy;
}

} // namespace ffti::causes
