#include "core/diagnosis/model/phrases.h"

#include <bit>
#include <cmath>

// Forms, each input- or output-: doubles-as-floats, floats-as-doubles. Bytes are little-endian.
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

Wording describe(const Mistake& mistake, const Setting& setting) {
    const bool narrows = formName(mistake) == "doubles-as-floats";
    const char* bits = narrows ? "64" : "32";
    return {
        fmt::format("The {} is {} {}, and its bytes were read as {}.", setting.noun(), setting.form.parts(),
                    narrows ? "8-byte doubles" : "4-byte floats", narrows ? "4-byte floats" : "8-byte doubles"),
        framed("Convert the values rather than their bytes. ",
               {"Floats go with cufftComplex and R2C, C2C or C2R; doubles with cufftDoubleComplex and D2Z, Z2Z or Z2D",
                "Floats go with fftwf_ and -lfftw3f; doubles with fftw_ and -lfftw3",
                fmt::format("Read the buffer with dtype=np.float{}, then use astype, not view", bits),
                fmt::format("Read the buffer with fread(file, Inf, '{}'), and don't typecast",
                            narrows ? "double" : "single"),
                fmt::format("Read the buffer as Float{}, then convert, not reinterpret", bits)})};
}

} // namespace

Cause cause() {
    return {.id = "element-type",
            .place = 130,
            .title = "doubles read as floats, or the reverse",
            .layer = Layer::Bytes,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::element_type
