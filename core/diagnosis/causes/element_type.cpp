#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"

#include <bit>
#include <cmath>

// Forms, each input- or output-: doubles-as-floats, floats-as-doubles. Bytes are little-endian.
// And input-doubles-as-nan: doubles read as floats, where that spoils the whole result.
namespace ffti::causes::element_type {
namespace {

using Halves = std::array<float, 2>;

/// The last bits of a result are rounding noise, and reinterpreting them magnifies it.
constexpr double loosenessOfResult = 1e-4;

Step doublesAsFloats(const Setting& setting) {
    const bool result = !setting.onInput();
    return {setting.form.rearranged({2 * setting.form.cells()}), [result](const View& before, Index part) {
                const double value = before[part / 2];
                const bool noise = part % 2 == 0 || std::abs(value) < before.negligible;
                if (std::isnan(value) || (result && noise && before.holes == View::Holes::Marked))
                    return notANumber;
                return static_cast<double>(std::bit_cast<Halves>(value)[part % 2]);
            }};
}

Step floatsAsDoubles(const Setting& setting) {
    return {setting.form.rearranged(), [](const View& before, Index part) {
                const Halves halves{static_cast<float>(before[2 * part]), static_cast<float>(before[2 * part + 1])};
                return std::isnan(halves[0] + halves[1]) ? notANumber : std::bit_cast<double>(halves);
            }};
}

Offers offer(const Setting& setting) {
    const bool single = setting.plan.precision == Precision::Single;
    const bool result = !setting.onInput();
    return {
        {setting.named("doubles-as-floats"), {}, Rarity::Uncommon, result && single ? "Doubles read as floats" : ""},
        {setting.named("floats-as-doubles"), {}, Rarity::Uncommon, result && !single ? "Floats read as doubles" : ""}};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "input-doubles-as-nan")
        return Effect{.output = Step(outputForm(setting.plan),
                                     [](Index) {
                                         return Source{Source::unscored, notANumber};
                                     }),
                      .selfEvident = true,
                      .describesOnly = true};
    const bool narrows = formName(mistake) == "doubles-as-floats";
    if (!narrows && formName(mistake) != "floats-as-doubles")
        return std::nullopt;
    Step step = narrows ? doublesAsFloats(setting) : floatsAsDoubles(setting);
    step.gain = 0;
    step.looseness = loosenessOfResult;
    Effect effect = Effect::of(setting, std::move(step));
    if (setting.onInput() && narrows) {
        effect.plan = setting.plan;
        effect.plan->precision = Precision::Single;
    }
    return effect;
}

/// Half of a double is any float at all, so one is often NaN or overflows, and then every value of the result is NaN.
/// That proves little alone, so the types must speak for it too: an input of doubles, and a result of floats.
Offers infer(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    if (trial.program().length() > 0 || !trial.problem().hasInput() || trial.fit().nonFinite < observed.knownCount())
        return {};
    const Parts& input = trial.givenInput();
    const bool floatResult = observed.dataset().values.precision() == Precision::Single;
    if (input.array().precision() != Precision::Double || !floatResult)
        return {};
    const double overflowing = std::numeric_limits<float>::max() / static_cast<double>(trial.program().plan().length());
    for (Index part = 0; part < input.size(); ++part)
        if (!(std::abs(std::bit_cast<Halves>(input[part / 2])[part % 2]) < overflowing))
            return {{"input-doubles-as-nan"}};
    return {};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const bool narrows = formName(mistake) != "floats-as-doubles";
    Wording wording{.summary = fmt::format("The {} is {} {}, and its bytes were read as {}.", setting.noun(),
                                           setting.form.parts(), narrows ? "8-byte doubles" : "4-byte floats",
                                           narrows ? "4-byte floats" : "8-byte doubles"),
                    .remedy = fmt::format("Give the {} the same element type as the routine, and convert values "
                                          "rather than cast their bytes.",
                                          setting.noun()),
                    .changesCall = true};
    if (mistake.form == "input-doubles-as-nan")
        wording.proof = "The input is doubles and the result is floats, none of them finite. Read as floats, the "
                        "input's bytes hold values that would spoil the result so.";
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "element-type",
            .place = 130,
            .title = "doubles read as floats, or the reverse",
            .layer = Layer::Bytes,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::element_type
