#include "core/analysis/tolerance.h"
#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <bit>
#include <cmath>

// Forms: input- or output-, then single, half or bfloat16. An input is rounded to that format. A result is too, and
// may have been computed in it.
namespace ffti::causes::precision {
namespace {

struct Format {
    std::string_view name;
    int bits;

    double leastNormal;

    /// Between neighbouring numbers of the format.
    double spacingAt(double value) const {
        constexpr std::uint64_t exponentBits = 0x7ff0'0000'0000'0000;
        const auto power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & exponentBits);
        return std::max(power, leastNormal) / static_cast<double>(1 << (bits - 1));
    }
};
constexpr std::array<Format, 3> formats{{{"single", 24, 0x1p-126}, {"half", 11, 0x1p-14}, {"bfloat16", 8, 0x1p-126}}};

double rounded(double value, double spacing) {
    return std::nearbyint(value / spacing) * spacing;
}

const Format* formatOf(const Mistake& mistake) {
    const auto* found = std::ranges::find(formats, formName(mistake), &Format::name);
    return found == formats.end() ? nullptr : found;
}

std::span<const Format> formatsBelow(Precision precision) {
    return std::span(formats).subspan(precision == Precision::Single ? 1 : 0);
}

Offers offer(const Setting& setting) {
    Offers offers;
    for (const Format& format : formatsBelow(setting.plan.precision)) {
        if (setting.onInput())
            offers.push_back({setting.named(format.name), {}, offers.empty() ? Rarity::Uncommon : Rarity::Rare});
        else if (offers.empty())
            offers.push_back({setting.named(format.name),
                              {},
                              Rarity::Unsearched,
                              fmt::format("Result rounded to {} precision", format.name)});
    }
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const Format* format = formatOf(mistake);
    if (format == nullptr)
        return std::nullopt;
    Step step(setting.form, [format](const View& before, Index part) {
        const double value = before[part];
        return format == formats.data() ? static_cast<float>(value) : rounded(value, format->spacingAt(value));
    });
    Transform single = setting.plan;
    single.precision = Precision::Single;
    // Short formats are accumulated in longer ones, so they need less margin.
    step.looseness =
        roundingTolerance(single) * (format == formats.data() ? 1 : std::ldexp(0.3, formats[0].bits - format->bits));
    return Effect::of(setting, std::move(step));
}

/// Any small noise is as large as some rounding. The proof is that the values are numbers of that format, which
/// use its last bit.
bool holdsNumbersOf(const Format& format, const Trial& trial, double scale) {
    Index tested = 0;
    Index usingLastBit = 0;
    for (const Residual& each : trial.fit().informative) {
        const double value = trial.observed().parts()[each.part] / scale;
        const double slack =
            trial.observed().unit(each.part) / std::abs(scale) +
            (scale == 1 ? 0 : 2 * epsilonOf(trial.observed().dataset().values.precision()) * std::abs(value));
        const double spacing = format.spacingAt(value);
        if (value == 0 || !std::isfinite(value) || spacing < 4 * slack)
            continue;
        if (std::abs(value - rounded(value, spacing)) > slack)
            return false;
        ++tested;
        usingLastBit += std::abs(value - rounded(value, 2 * spacing)) > slack ? 1 : 0;
    }
    const bool printed = trial.observed().isPrinted();
    // Floats are seldom printed with digits enough to tell.
    if (tested < 8 && &format == formats.data() && (printed || scale == 1))
        return true;
    return tested >= (printed ? 12 : 3) && 10 * usingLastBit >= tested;
}

Offers amend(const Trial& trial) {
    if (trial.roughScale() != 1)
        return {};
    const Links& links = trial.program().links();
    const double scale = !links.empty() && links.back()->effect.onlyScales ? links.back()->effect.output->gain : 1;
    for (const Format& format : formatsBelow(trial.program().plan().precision))
        if (holdsNumbersOf(format, trial, 1) || (scale != 1 && holdsNumbersOf(format, trial, scale)))
            return {{fmt::format("output-{}", format.name)}};
    return {};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Format& format = *formatOf(mistake);
    const Precision wanted = setting.context->intended.precision;
    const bool single = wanted == Precision::Single;
    return {
        fmt::format("The {} passed through {} precision, which rounds to about {}; {} precision was meant.",
                    setting.noun(), format.name, formatError(std::ldexp(1, -format.bits)), nameOf(wanted)),
        framed(
            fmt::format("If that is accurate enough, nothing is wrong. Otherwise keep every buffer in {} precision: ",
                        nameOf(wanted)),
            {single ? "cufftComplex, with C2C, R2C or C2R" : "cufftDoubleComplex, with Z2Z, D2Z or Z2D",
             single ? "float and fftwf_complex" : "double and the fftw_ functions, not fftwf_",
             fmt::format("dtype np.complex{}; scipy.fft and NumPy 2 keep the input's precision", single ? 64 : 128),
             fmt::format("{}(x), from where the data is made", nameOf(wanted)),
             fmt::format("ComplexF{}, from where the data is made", single ? 32 : 64)})};
}

} // namespace

Cause cause() {
    return {.id = "precision",
            .place = 140,
            .title = "a pass through lower precision",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .amend = amend};
}

} // namespace ffti::causes::precision
