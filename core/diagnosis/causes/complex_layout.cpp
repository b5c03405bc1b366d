#include "core/diagnosis/model/phrases.h"

#include <cmath>

// The forms are those of `layouts`, each input- or output-, and:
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
    // vDSP keeps a packed spectrum split.
    if (form.complex || (!form.natural && form.parts() % 2 == 0)) {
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
    const Layout* layout = layoutOf(mistake);
    auto step = layout != nullptr ? stepOf(layout->change, setting) : std::nullopt;
    return step ? std::optional(Effect::of(setting, std::move(*step))) : std::nullopt;
}

Fixes fixesFor(Change change, const Setting& setting) {
    if (change == Change::Magnitudes || change == Change::Power)
        return framed(fmt::format("Keep the complex {}, or compare with ", setting.noun()),
                      change == Change::Power
                          ? Fixes{"X.x*X.x + X.y*X.y", "X[0]*X[0] + X[1]*X[1]", "np.abs(X)**2", "abs(X).^2", "abs2.(X)"}
                          : Fixes{"hypot(X.x, X.y)", "hypot(X[0], X[1])", "np.abs(X)", "abs(X)", "abs.(X)"},
                      " on both sides.");
    if (change >= Change::Pairs)
        return joined(
            framed("A real transform takes or gives plain reals, and a complex one pairs with a zero for each "
                   "imaginary part. Use ",
                   callsFor(setting.plan), ""),
            fixesOf(", and don't cast one kind of pointer to the other.", "; astype converts, and view doesn't.",
                    "; complex(x) converts, and typecast doesn't.",
                    "; complex.(x) converts, and reinterpret doesn't."));
    const char* comma =
        change == Change::Imaginary ? " In C and C++, z = (re, im) is the comma operator and keeps only im." : "";
    if (change == Change::Split || change == Change::Unsplit)
        return {"cuFFT's complex values are interleaved: z[i].x = re[i], z[i].y = im[i].",
                "fftw_complex is interleaved: z[i][0] = re[i], z[i][1] = im[i]. For split arrays use "
                "fftw_plan_guru_split_dft.",
                "Interleaved reals are b[0::2] + 1j * b[1::2]; split ones are b[:n] + 1j * b[n:].",
                "Interleaved reals are complex(b(1:2:end), b(2:2:end)); split ones are complex(b(1:n), b(n+1:end)).",
                "Interleaved reals are complex.(b[1:2:end], b[2:2:end]); split ones are complex.(b[1:n], b[n+1:end])."};
    return framed(fmt::format("Copy both parts of the {}, the real one first: ", setting.noun()),
                  {"z.x = re and z.y = im, or make_cuComplex(re, im)",
                   "z[0] = re and z[1] = im, or std::complex(re, im)",
                   "z = re + 1j * im, in an array of complex dtype, since a real one drops the imaginary parts",
                   "z = complex(re, im)", "z = complex.(re, im)"},
                  fmt::format(".{}", comma));
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Index cells = setting.form.cells();
    if (mistake.form.starts_with("plan-"))
        return {
            fmt::format(
                "The {} real samples were taken two by two, as x[2n] + i x[2n+1], by a complex transform of size {}.",
                cells, formatShape(effect(mistake, setting)->plan->shape)),
            fixesFor(Change::Pairs, setting)};
    const Layout& layout = *layoutOf(mistake);
    const bool packed = !setting.form.complex && layout.change < Change::Pairs;
    return {fmt::format(fmt::runtime(layout.summary), setting.noun(), packed ? cells / 2 : cells),
            fixesFor(layout.change, setting)};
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
