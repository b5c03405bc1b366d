#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/fit/rotation.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <map>

// Forms, each input- or output-, with the pitch P in cells:
//   dense (P)    Dense rows are read P apart.
//   padded (P)   Rows that lie P apart are read densely.
// On the input side, pairs of a part's offset and its value may follow: what the plan found outside the data.
namespace ffti::causes::pitch {
namespace {

bool hasRows(const Form& form) {
    return form.shape.back() > 1 && form.cells() > form.shape.back();
}

Index paddedLength(Index length) {
    return 2 * halfLength(length);
}

Offers offer(const Setting& setting) {
    if (!hasRows(setting.form) || (!setting.form.complex && !setting.isNatural()))
        return {};
    const Index length = setting.form.shape.back();
    if (setting.form.complex) {
        if (setting.onInput() || setting.plan != setting.context->intended || setting.plan.isReal())
            return {};
        return {{"output-padded", parametersOf(length + 2), Rarity::Unsearched, "Padded rows read densely"}};
    }
    const auto pitch = parametersOf(paddedLength(length));
    if (setting.onInput())
        return {{"input-dense", pitch, Rarity::Common, "In-place padding forgotten"}, {"input-padded", pitch}};
    return {{"output-padded", pitch, Rarity::Common, "In-place padding read as values"},
            {"output-dense", pitch, Rarity::Uncommon}};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const bool padded = formName(mistake) == "padded";
    if (!hasRows(setting.form) || (!padded && formName(mistake) != "dense"))
        return std::nullopt;
    const Form& form = setting.form;
    const Index cells = integerAt(mistake, 0, 1, 8 * form.cells() + 1024);
    const Index length = form.shape.back() * form.width();
    const Index pitch = cells * form.width();
    std::map<Index, double> found;
    for (std::size_t pair = 1; pair < mistake.parameters.size(); pair += 2)
        found[integerAt(mistake, pair, 0, maxElements)] = numberAt(mistake, pair + 1);

    Shape shape = form.shape;
    shape.back() = padded ? cells : shape.back();
    const auto source = [=, size = form.parts()](Index part) {
        const Index row = part / (padded ? pitch : length);
        const Index column = part - row * (padded ? pitch : length);
        const Index from = row * (padded ? length : pitch) + column;
        if (column < length && from < size)
            return Source{from};
        const auto value = found.find(part);
        return Source{Source::unscored, value == found.end() ? 0 : value->second};
    };
    Effect effect = Effect::of(setting, Step(form.rearranged(shape), source));
    effect.fittedNumbers = std::ssize(found);
    effect.choices = cells == paddedLength(form.shape.back()) ? 1 : 16;
    return effect;
}

/// The pitches at which the second row of `seen` shows up as `meant` has it, given that the first rows match.
Offers pitchesBetween(const View& meant, const View& seen, const Setting& setting, double& scale) {
    const Form& form = setting.form;
    const Index length = form.shape.back() * form.width();
    // A C2R plan keeps only the symmetric part of each row's first cell.
    const Index first = setting.onInput() && setting.plan.kind == Kind::C2R ? form.width() : 0;
    const Index end = std::min<Index>(length, first + 4);
    const auto largestFrom = [&](const View& view, Index start) {
        Index largest = first;
        for (Index i = first; i < end; ++i)
            largest = std::abs(view[start + i]) > std::abs(view[start + largest]) ? i : largest;
        return largest;
    };
    scale = seen[largestFrom(meant, 0)] / meant[largestFrom(meant, 0)];
    const auto matches = [&](Index seenAt, Index meantAt) {
        const double slack = 0.01 * std::abs(meant[meantAt + largestFrom(meant, meantAt)]);
        for (Index i = first; i < end; ++i)
            if (!(std::abs(seen[seenAt + i] / scale - meant[meantAt + i]) < slack))
                return false;
        return true;
    };
    Offers offers;
    if (!matches(0, 0) || matches(length, length))
        return offers;
    constexpr std::size_t mostOffers = 2;
    for (Index cells = 1;
         cells <= std::min(4 * form.shape.back() + 512, form.cells() + 512) && offers.size() < mostOffers; ++cells) {
        // Rows cut to n/2 + 1 bins are a half spectrum, and have a cause of their own.
        const bool halved =
            form.complex && cells == halfLength(form.shape.back()) && setting.isNatural() && !setting.onInput();
        if (!halved && matches(cells * form.width(), length))
            offers.push_back({setting.named("padded"), parametersOf(cells), Rarity::Uncommon});
        if (matches(length, cells * form.width()))
            offers.push_back({setting.named("dense"), parametersOf(cells), Rarity::Uncommon});
    }
    return offers;
}

/// Appends what the implied input holds where the plan read outside the data.
void addFoundValues(Offer& offer, const Trial& trial, const Setting& setting, double scale) {
    const Step step = *effect({"pitch", offer.form, offer.parameters}, setting)->input;
    const Parts& implied = *trial.impliedInput();
    const double noise = 8 * impliedNoise(trial, scale);
    for (Index part = 0; part < std::min(step.size, implied.size()); ++part)
        if (std::abs(implied[part] / scale) > noise && step.source(part).part == Source::unscored)
            offer.parameters.insert(offer.parameters.end(), {static_cast<double>(part), implied[part] / scale});
}

Offers infer(const Trial& trial) {
    Offers offers;
    double scale = 1;
    if (hasRows(trial.program().form()))
        offers =
            pitchesBetween(trial.predicted(), trial.observedBuffer(), trial.program().next(BufferId::Output), scale);
    if (!hasRows(inputForm(trial.program().plan())) || trial.knownShare() < 1 || keepsMagnitudes(trial) ||
        trial.impliedInput() == nullptr)
        return offers;
    const Setting setting = trial.program().next(BufferId::Input);
    for (Offer& each : pitchesBetween({&trial.planInput()}, {trial.impliedInput()}, setting, scale)) {
        // With most of the values to choose freely, any pitch would do.
        const auto length = static_cast<double>(setting.form.shape.back());
        if (setting.plan.kind != Kind::C2R && each.parameters[0] <= 1.5 * length)
            addFoundValues(each, trial, setting, std::abs(scale - 1) < 0.01 ? 1 : scale);
        offers.push_back(std::move(each));
    }
    return offers;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Index length = setting.form.shape.back();
    const Index pitch = integerAt(mistake, 0, 1, maxElements);
    const bool padded = formName(mistake) == "padded";
    const Index stored = padded ? pitch : length;
    const bool inPlace = !setting.form.complex && pitch == paddedLength(length);
    const std::string summary =
        fmt::format("The {}'s rows of {} lie {} values apart, and {} them {} apart, so each row slips {} further.{}",
                    setting.noun(), length, stored, setting.onInput() ? "the plan read" : "you read",
                    padded ? length : pitch, std::abs(pitch - length),
                    inPlace ? fmt::format(" In place, real rows are padded to 2 (n/2 + 1) = {}.", pitch) : "");
    const Index wanted = setting.onInput() ? (padded ? length : pitch) : stored;
    Wording wording{.summary = summary,
                    .remedy = fmt::format("{} element (r, c) of the {} at r*{} + c, in a buffer of {} values{}.",
                                          setting.onInput() ? "Store" : "Read", setting.noun(), wanted,
                                          setting.form.cells() / length * wanted,
                                          inPlace ? ", or transform out of place, with dense rows" : "")};
    if (padded && pitch >= length)
        wording.undo = Operations{operation::Crop{setting.form.shape}};
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "pitch",
            .place = 90,
            .title = "forgotten padding, or another row pitch",
            .layer = Layer::Rows,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::pitch
