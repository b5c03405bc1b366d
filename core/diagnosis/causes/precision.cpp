#include "core/analysis/tolerance.h"
#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <bit>
#include <cmath>

// Forms: input- or output-, then single, half or bfloat16. An input is rounded to that format. A result is too, and
// may have been computed in it.
// And output-reciprocal (s): the normalisation s was rounded to single precision before it was applied.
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

/// By how much a factor changes when it is held in a float.
double changeAsFloat(double factor) {
    return static_cast<float>(factor) / factor;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "output-reciprocal") {
        const double change = changeAsFloat(numberAt(mistake, 0));
        if (!std::isnormal(change))
            return std::nullopt;
        return Effect{.output = Step(setting.form,
                                     [change](Index part) {
                                         return Source{part, change};
                                     }),
                      .nature = Nature::Rounding};
    }
    const Format* format = formatOf(mistake);
    if (format == nullptr)
        return std::nullopt;
    Step step = changingNumbers(setting.form, [format](double value, Index) {
        return format == formats.data() ? static_cast<float>(value) : rounded(value, format->spacingAt(value));
    });
    Transform single = setting.plan;
    single.precision = Precision::Single;
    // A rounded input is reproduced exactly. Short formats are accumulated in longer ones, so they need less margin.
    if (!setting.onInput())
        step.looseness = roundingTolerance(single) *
                         (format == formats.data() ? 1 : std::ldexp(0.3, formats[0].bits - format->bits));
    Effect effect = Effect::of(setting, std::move(step));
    effect.nature = Nature::Rounding;
    return effect;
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
    const Transform& plan = trial.program().plan();
    const bool isOwnRounding = plan.precision == Precision::Double && trial.roughScale() == 1 &&
                               trial.fit().errorBeyondDigits < carelessRounding(plan);
    if (trial.roughScale() != 1 || isOwnRounding)
        return {};
    const Links& links = trial.program().links();
    const bool scaled = !links.empty() && links.back()->effect.nature == Nature::Scale;
    const double scale = scaled ? links.back()->effect.output->gain : 1;
    Offers offers;
    const bool couldBeSingle = trial.fit().errorBeyondDigits < 100 * epsilonOf(Precision::Single);
    if (plan.precision == Precision::Double && couldBeSingle) {
        const double normalisation = scale * plan.scale();
        if (changeAsFloat(normalisation) != 1)
            offers.push_back({"output-reciprocal", {normalisation}});
        // Alone, that is among the listed mistakes.
        if (!links.empty())
            offers.push_back({"input-single"});
    }
    for (const Format& format : formatsBelow(plan.precision))
        if (holdsNumbersOf(format, trial, 1) || (scale != 1 && holdsNumbersOf(format, trial, scale))) {
            offers.push_back({fmt::format("output-{}", format.name)});
            break;
        }
    return offers;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const std::string wanted = nameOf(setting.context->intended.precision);
    if (mistake.form == "output-reciprocal")
        return {.summary =
                    fmt::format("The normalisation of {:.9g} was rounded to single precision, so every value is "
                                "off by {}.",
                                numberAt(mistake, 0), formatError(std::abs(changeAsFloat(numberAt(mistake, 0)) - 1))),
                .remedy = fmt::format("Compute the normalisation in {} precision: 1.0 / N, not 1.0f / N.", wanted)};
    const Format& format = *formatOf(mistake);
    Wording wording{
        .summary = fmt::format("The {} passed through {} precision, which rounds to about {}; {} precision was meant.",
                               setting.noun(), format.name, formatError(std::ldexp(1, -format.bits)), wanted),
        .remedy = fmt::format("If that is accurate enough, nothing is wrong. Otherwise keep every buffer in {} "
                              "precision, from where the data is made.",
                              wanted),
        .changesCall = true};
    if (!setting.onInput())
        wording.proof = fmt::format("The error is within the rounding of {} precision, and as far as the digits "
                                    "show, the values are numbers of that format.",
                                    format.name);
    return wording;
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
