#include "core/diagnosis/model/phrases.h"

#include <cmath>

// The forms are those of `layouts`, each input- or output-, and:
//   output-split-at (start)   Split, with the imaginary parts from this part on: each list is longer than it needs.
//   plan-pairs          Real samples are taken two by two as complex ones, by a plan of half the length.
//   plan-pairs-padded   The same by a complex plan of the full length, which finds zeros in the second half.
namespace ffti::causes::complex_layout {
namespace {

enum class Change { Real, Imaginary, RealLost, Swapped, Split, Unsplit, Magnitudes, Power, Pairs, Interleaved };

struct Layout {
    Change change;
    std::string_view name;
    Rarity rarity;
    const char* title;
    /// {0} is "input" or "result", and {1} the number of its cells.
    const char* summary;
};
constexpr std::array<Layout, 10> layouts{{
    {Change::Split, "split", Rarity::Common, "Split {} taken as interleaved",
     "The {0} is stored split, all {1} real parts and then all imaginary parts, and was read as interleaved."},
    {Change::Unsplit, "unsplit", Rarity::Uncommon, "",
     "The {0} is stored as {1} interleaved pairs, and was read as all real parts and then all imaginary parts."},
    {Change::Real, "real", Rarity::Common, "Imaginary parts of the {} lost",
     "The imaginary parts of the {0}'s {1} values were lost."},
    {Change::Imaginary, "imaginary", Rarity::Common, "Only the imaginary parts of the {} kept",
     "Only the imaginary parts of the {0}'s {1} values were kept, in the place of the real parts."},
    {Change::RealLost, "real-lost", Rarity::Rare, "", "The real parts of the {0}'s {1} values were lost."},
    {Change::Swapped, "swapped", Rarity::Common, "Parts of the {} swapped",
     "The real and imaginary parts of the {0}'s {1} values are swapped."},
    {Change::Magnitudes, "magnitudes", Rarity::Common, "Magnitudes of the {} alone",
     "Only the magnitudes of the {0}'s {1} values were kept. They are right, and the phases can't be checked."},
    {Change::Power, "power", Rarity::Uncommon, "", "Only the squared magnitudes of the {0}'s {1} values were kept."},
    {Change::Pairs, "pairs", Rarity::Common, "", "The {0}'s {1} real values were taken two by two as (re, im) pairs."},
    {Change::Interleaved, "interleaved", Rarity::Uncommon, "",
     "The {0} is stored as {1} complex values with zero imaginary parts, and was read as real values."},
}};

const Layout* layoutOf(const Mistake& mistake) {
    const auto* found = std::ranges::find(layouts, formName(mistake), &Layout::name);
    return found == layouts.end() ? nullptr : found;
}

Step picking(const Form& form, Source real, Source imaginary) {
    return {form, [real, imaginary](Index part) {
                const Source from = part % 2 == 0 ? real : imaginary;
                return from.part < 0 ? from : Source{part - part % 2 + from.part};
            }};
}

Step ofMagnitudes(const Form& form, bool squared) {
    Step step(form, [squared](const View& before, Index part) {
        if (part % 2 == 1)
            return std::isnan(before[part]) ? notANumber : 0;
        const Complex value = before.cell(part / 2, true);
        const double square = value.real() * value.real() + value.imag() * value.imag();
        return squared ? square : std::isnormal(square) ? std::sqrt(square) : std::abs(value);
    });
    step.gain = squared ? 0 : std::sqrt(2.0);
    return step;
}

/// vDSP keeps a packed spectrum split, so reals that aren't the plan's own may be split too.
bool canBeSplit(const Form& form) {
    return form.complex || (!form.natural && form.parts() % 2 == 0);
}

Step splittingAt(const Form& form, Index start) {
    return {form.rearranged({2 * start / form.width()}), [start, half = form.parts() / 2](Index part) {
                const Index which = part / start;
                const Index index = part % start;
                return index < half ? Source{2 * index + which} : Source{Source::unscored, 0};
            }};
}

std::optional<Step> stepOnReals(Change change, const Setting& setting) {
    const Form& form = setting.form;
    if (change == Change::Pairs && !setting.onInput() && form.cells() > 1)
        return Step(Form{{form.cells() / 2}, true, false});
    if (change != Change::Interleaved)
        return std::nullopt;
    return Step(form.rearranged({2 * form.cells()}), [](Index part) {
        return part % 2 == 0 ? Source{part / 2} : Source{Source::constant, 0};
    });
}

std::optional<Step> stepOf(Change change, const Setting& setting) {
    const Form& form = setting.form;
    const Index half = form.parts() / 2;
    constexpr Source zero{Source::constant, 0};
    if (canBeSplit(form)) {
        if (change == Change::Split)
            return Step(form.rearranged(),
                        [half](Index part) { return Source{part < half ? 2 * part : 2 * (part - half) + 1}; });
        if (change == Change::Unsplit)
            return Step(form.rearranged(), [half](Index part) { return Source{part / 2 + part % 2 * half}; });
    }
    if (!form.complex)
        return setting.isNatural() ? stepOnReals(change, setting) : std::nullopt;
    switch (change) {
    case Change::Real:
        return picking(form, {0}, zero);
    case Change::Imaginary:
        return picking(form, {1}, zero);
    case Change::RealLost:
        return picking(form, zero, {1});
    case Change::Swapped:
        return picking(form, {1}, {0});
    case Change::Magnitudes:
    case Change::Power:
        return ofMagnitudes(form, change == Change::Power);
    case Change::Pairs:
        if (setting.onInput())
            return Step(form, [half](Index part) {
                return part < half ? Source{2 * part} : Source{Source::unscored, 0};
            });
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

Offers offer(const Setting& setting) {
    const bool realInput = setting.onInput() && (setting.context->realInput || !setting.form.complex);
    Offers offers;
    for (const Layout& layout : layouts) {
        const bool forReals = layout.change >= Change::Pairs;
        const bool forBoth = layout.change == Change::Swapped || layout.change == Change::Unsplit;
        const bool rareOnInput = layout.change == Change::Magnitudes || layout.change == Change::Power;
        if (setting.onInput() && (realInput != forReals && !forBoth))
            continue;
        const bool rare = setting.onInput() && rareOnInput;
        offers.push_back({setting.named(layout.name),
                          {},
                          rare ? Rarity::Rare : layout.rarity,
                          rare || *layout.title == 0 ? "" : fmt::format(fmt::runtime(layout.title), setting.noun())});
    }
    const Context& context = *setting.context;
    const Index observedParts = elementCount(context.observedShape) * (context.observedIsComplex ? 2 : 1);
    if (!setting.onInput() && observedParts % 2 == 0 && observedParts > setting.form.parts())
        offers.push_back({"output-split-at", parametersOf(observedParts / 2), Rarity::Uncommon});
    if (realInput && setting.plan.shape == setting.context->intended.shape) {
        offers.push_back({"plan-pairs"});
        if (setting.plan.kind == Kind::R2C)
            offers.push_back({"plan-pairs-padded", {}, Rarity::Uncommon});
    }
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "plan-pairs" || mistake.form == "plan-pairs-padded") {
        Effect effect{.input = stepOf(Change::Pairs, setting), .plan = setting.plan};
        Index& length = effect.plan->shape.back();
        if (setting.plan.kind == Kind::C2R || length < 2 || (mistake.form == "plan-pairs" && length % 2 == 1))
            return std::nullopt;
        effect.plan->direction = setting.plan.isInverse() ? Direction::Inverse : Direction::Forward;
        effect.plan->kind = Kind::C2C;
        length /= mistake.form == "plan-pairs" ? 2 : 1;
        return effect;
    }
    if (mistake.form == "output-split-at" && canBeSplit(setting.form))
        return Effect{.output =
                          splittingAt(setting.form, integerAt(mistake, 0, setting.form.parts() / 2, maxElements))};
    const Layout* layout = layoutOf(mistake);
    auto step = layout != nullptr ? stepOf(layout->change, setting) : std::nullopt;
    return step ? std::optional(Effect::of(setting, std::move(*step))) : std::nullopt;
}

std::string remedyFor(Change change, const Setting& setting) {
    switch (change) {
    case Change::Magnitudes:
    case Change::Power:
        return fmt::format("Keep the complex {}, and take magnitudes only for display.", setting.noun());
    case Change::Pairs:
    case Change::Interleaved:
        return "Convert between real and complex arrays value by value, never by casting the buffer: a real "
               "transform has plain reals on one side, and a complex one needs a zero for each imaginary part.";
    case Change::Split:
    case Change::Unsplit:
        return fmt::format("Store and read the {} in one way: interleaved is re, im, re, im, and split is all real "
                           "parts and then all imaginary parts.",
                           setting.noun());
    case Change::Imaginary:
        return fmt::format("Copy both parts of the {}, the real one first. In C and C++, z = (re, im) is the comma "
                           "operator, and keeps only im.",
                           setting.noun());
    case Change::Real:
    case Change::RealLost:
    case Change::Swapped:
        break;
    }
    return fmt::format("Copy both parts of the {}, the real one first, into an array of complex type.", setting.noun());
}

/// Reads the buffer's parts as `lists`, and takes them column by column.
Operations interleaving(const Form& form, const Shape& lists, const Shape& used) {
    Operations operations;
    if (form.complex)
        operations.emplace_back(operation::ToParts{});
    operations.insert(operations.end(),
                      {operation::Reshape{lists}, operation::Crop{used}, operation::Transpose{{1, 0}}});
    if (form.complex)
        operations.emplace_back(operation::ToComplex{});
    return operations;
}

std::optional<Operations> undoing(Change change, const Form& form) {
    const Index half = form.parts() / 2;
    switch (change) {
    case Change::Split:
        return interleaving(form, {2, half}, {2, half});
    case Change::Unsplit:
        return interleaving(form, {half, 2}, {half, 2});
    case Change::Swapped:
        return Operations{operation::Conjugate{}, operation::Scale{Complex(0, 1)}};
    case Change::Pairs:
        return form.parts() % 2 == 0 ? std::optional(Operations{operation::ToParts{}}) : std::nullopt;
    case Change::Interleaved:
        return Operations{operation::ToComplex{}, operation::RealPart{}};
    default:
        return std::nullopt;
    }
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Form& form = setting.form;
    if (mistake.form.starts_with("plan-"))
        return {.summary = fmt::format("The {} real samples were taken two by two, as x[2n] + i x[2n+1], by a complex "
                                       "transform of size {}.",
                                       form.cells(), formatShape(effect(mistake, setting)->plan->shape)),
                .remedy = remedyFor(Change::Pairs, setting),
                .changesCall = true};
    const Index pairs = form.parts() / 2;
    if (mistake.form == "output-split-at") {
        const Index start = integerAt(mistake, 0, pairs, maxElements);
        return {.summary = fmt::format("The result is stored split, as a list of real parts and a list of imaginary "
                                       "parts, and only the first {} of the {} in each list are results.",
                                       pairs, start),
                .remedy = fmt::format("Read {} numbers from each list, and pair them up.", pairs),
                .undo = interleaving(form, {2, start}, {2, pairs})};
    }
    const Layout& layout = *layoutOf(mistake);
    const bool packed = !form.complex && layout.change < Change::Pairs;
    return {.summary = fmt::format(fmt::runtime(layout.summary), setting.noun(), packed ? pairs : form.cells()),
            .remedy = remedyFor(layout.change, setting),
            .undo = undoing(layout.change, form)};
}

} // namespace

Cause cause() {
    return {.id = "complex-layout",
            .place = 120,
            .title = "real and imaginary parts split, swapped or lost",
            .layer = Layer::Parts,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::complex_layout
