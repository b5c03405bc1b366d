#include "core/verify/inquiries.h"

#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

namespace ffti {

Diagnosis explainedByMap(const Attempt& attempt, const std::vector<Index>& map, bool onInput,
                         const std::string& proof) {
    constexpr std::size_t mostExamples = 3;
    const Shape& shape = (onInput ? attempt.testCase.input : attempt.testCase.expected).shape();
    std::vector<std::string> examples;
    std::vector<bool> isUsed(map.size());
    Index moved = 0;
    for (Index place = 0; place < std::ssize(map); ++place) {
        isUsed[map[place]] = true;
        if (map[place] == place)
            continue;
        ++moved;
        if (examples.size() < mostExamples)
            examples.push_back(fmt::format("place {} holds value {}", causes::formatCell(place, shape),
                                           causes::formatCell(map[place], shape)));
    }
    std::string summary =
        fmt::format("The arithmetic is right, but {} of the {} places of the {} hold another's value: {}.", moved,
                    map.size(), onInput ? "input" : "output", fmt::join(examples, ", "));
    if (const Index lost = std::ranges::count(isUsed, false); lost > 0)
        summary += fmt::format(" Some values are repeated, which loses {}.", lost);
    return explainedBy(
        attempt, "index-map", summary, proof,
        fmt::format("Correct the index by which the {}: its formula, its table, and the width of its type.",
                    onInput ? "input is read" : "output is stored"));
}

std::optional<Diagnosis> readInputMap(Examiner& examiner, const Attempt& noisy) {
    const TestCase& noise = noisy.testCase;
    const Transform& transform = noise.transform;
    if (transform.kind == Kind::C2R || noisy.result.values.shape() != noise.expected.shape())
        return std::nullopt;
    const Index count = noise.input.size();
    // About zero and up to a level that is safe for a constant, so that nothing overflows.
    const double step = 2 * examiner.caseOf(transform, "constant").level / static_cast<double>(count);
    const double middle = static_cast<double>(count) / 2;
    ArrayBuilder<double> indices(noise.input.shape());
    for (Index cell = 0; cell < count; ++cell)
        indices[cell] = (static_cast<double>(cell) - middle) * step;
    const Array result = examiner.attempt(examiner.caseOf(transform, "indices", indices.finish())).result.values;
    if (result.shape() != noise.expected.shape())
        return std::nullopt;

    Transform back = transform.inverted();
    back.precision = Precision::Double;
    const double roundTrip = static_cast<double>(transform.length()) * transform.scale() * back.scale();
    const Array implied = engine(engines::fftw).run(back, result, examiner.progress().stop).values;
    std::vector<Index> map;
    ArrayBuilder<Complex> gathered(noise.input.shape());
    for (Index cell = 0; cell < count; ++cell) {
        const double index = std::nearbyint(implied.at(cell).real() / roundTrip / step + middle);
        if (!(index >= 0 && index < static_cast<double>(count)))
            return std::nullopt;
        map.push_back(static_cast<Index>(index));
        gathered[cell] = noise.input.at(map.back());
    }
    const Array predicted = examiner.caseOf(transform, "gathered", gathered.finish()).expected;
    const ErrorNorms misfit = measureError(noisy.result.values, predicted);
    if (misfit.nonFinite > 0 || misfit.relativeL2 > noisy.tolerance)
        return std::nullopt;
    // Then the map is the plain one, and explains nothing.
    if (misfit.relativeL2 >= noisy.error)
        return std::nullopt;
    Diagnosis diagnosis = explainedByMap(
        noisy, map, true,
        fmt::format(
            "The map was read with an input of indices. On noise, allowing for it takes the error from {} to {}.",
            formatError(noisy.error), formatError(misfit.relativeL2)));
    diagnosis.explanations.front().error = misfit.relativeL2;
    return diagnosis;
}

} // namespace ffti
