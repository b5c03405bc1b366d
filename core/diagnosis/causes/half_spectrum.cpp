#include "core/diagnosis/model/phrases.h"

// Each form is input- or output-, and takes the axis that is halved.
//   half     The buffer holds only bins 0 to n/2 of that axis, densely.
//   short    The same without bin n/2.
//   rows     It has room for all bins, and only those are filled.
//   full     It holds all bins, where a half spectrum was meant.
//   mirror (axis, way)   The other bins were filled in wrongly; see Mirror.
namespace ffti::causes::half_spectrum {
namespace {

enum class Mirror { Unconjugated, OneAxis, OneAxisUnconjugated, OthersFlipped, FromBelow, FromAbove };
constexpr std::array mirrorFaults{"without conjugating",
                                  "along that axis alone",
                                  "along that axis alone and without conjugating",
                                  "with the other axes flipped end to end, which misses by one",
                                  "from bin n-1-k rather than n-k",
                                  "from bin n+1-k rather than n-k"};

bool holdsSpectrum(const Setting& setting) {
    return setting.form.complex && setting.isNatural() && (!setting.onInput() || setting.plan.isInverse());
}

Shape halvedOn(Shape shape, int axis) {
    shape[axis] = halfLength(shape[axis]);
    return shape;
}

Step mirroring(const Transform& plan, int axis, Mirror way) {
    const Indexer grid(plan.shape);
    return movingCells({plan.shape, true, false}, [=, bins = Bins(plan),
                                                   axes = setOf(plan.axes)](const Coordinates& bin) {
        const Index kept = halfLength(grid.lengths[axis]);
        if (bin[axis] < kept)
            return bins[bin];
        const bool oneAxis = way == Mirror::OneAxis || way == Mirror::OneAxisUnconjugated;
        Coordinates from = grid.mirrored(bin, oneAxis ? 1U << axis : axes);
        for (int other = 0; other < grid.rank && way == Mirror::OthersFlipped; ++other)
            if (other != axis && has(axes, other))
                from[other] = grid.lengths[other] - 1 - bin[other];
        from[axis] += way == Mirror::FromBelow ? -1 : way == Mirror::FromAbove ? 1 : 0;
        return way == Mirror::Unconjugated || way == Mirror::OneAxisUnconjugated ? bins[from] : bins[from].conjugated();
    });
}

Offers offer(const Setting& setting) {
    Offers offers;
    if (!holdsSpectrum(setting))
        return offers;
    const Transform& plan = setting.plan;
    const int last = plan.halvedAxis();
    const bool flat = stridesOf(plan.shape)[last] * plan.shape[last] == elementCount(plan.shape);
    const bool hermitian = plan.isReal() || setting.context->realInput || setting.onInput();
    const Rarity usual = setting.onInput() && !plan.isReal() ? Rarity::Uncommon : Rarity::Common;
    const auto add = [&](const char* name, std::vector<double> parameters, Rarity rarity, const char* title = "") {
        offers.push_back({setting.named(name), std::move(parameters), rarity, usual == Rarity::Common ? title : ""});
    };
    if (plan.isReal())
        add("full", parametersOf(last), usual, flat ? "" : "Full spectrum read as a half spectrum");
    for (const int axis : plan.axes) {
        if (plan.shape[axis] <= 2)
            continue;
        const bool oversized =
            elementCount(setting.context->observedShape) > setting.form.cells() && !setting.onInput();
        if (axis != last && hermitian)
            add("half", parametersOf(axis), axis == plan.axes.front() ? usual : Rarity::Uncommon,
                plan.isReal() ? "The wrong axis halved" : "");
        else if (axis == last && (plan.isReal() ? oversized : hermitian || !flat))
            add("half", parametersOf(axis), usual, plan.isReal() ? "" : "Half spectrum read as a full one");
    }
    if (plan.shape[last] <= 2)
        return offers;
    if (!flat && hermitian)
        add("rows", parametersOf(last), plan.isReal() ? Rarity::Uncommon : usual);
    if (hermitian && (!flat || !plan.isReal()))
        add("short", parametersOf(last), Rarity::Uncommon);
    for (int way = 0; way < std::ssize(mirrorFaults) && plan.kind != Kind::C2R; ++way)
        if (plan.axes.size() > 1 || way == 0 || way >= static_cast<int>(Mirror::FromBelow))
            add("mirror", parametersOf(last, way), way <= 1 ? Rarity::Uncommon : Rarity::Rare,
                way == 0 && !plan.isReal() ? "Mirrored without conjugating" : "");
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    const auto axis = static_cast<int>(integerAt(mistake, 0, 0, plan.rank() - 1));
    const std::string_view name = formName(mistake);
    if (!holdsSpectrum(setting) || !plan.transforms(axis) || (plan.shape[axis] <= 2 && name != "full"))
        return std::nullopt;
    if (name == "mirror")
        return Effect::of(
            setting,
            mirroring(plan, axis, static_cast<Mirror>(integerAt(mistake, 1, 0, std::ssize(mirrorFaults) - 1))));
    Shape shape = plan.shape;
    if (name == "half" || name == "short")
        shape[axis] = shape[axis] / 2 + (name == "half" ? 1 : 0);
    else if (name != "rows" && name != "full")
        return std::nullopt;
    const Index kept = name == "full" ? plan.shape[axis] : halfLength(plan.shape[axis]);
    Step step = movingCells({shape, true, false}, [bins = Bins(plan), axis, kept](const Coordinates& bin) {
        return bin[axis] < kept ? bins[bin] : unscoredCell;
    });
    step.room = 2 * elementCount(plan.shape);
    return Effect::of(setting, std::move(step));
}

std::string summaryOf(const Mistake& mistake, const Setting& setting, int axis) {
    const Transform& plan = setting.plan;
    const std::string full = formatShape(plan.shape);
    const std::string half = formatShape(halvedOn(plan.shape, axis));
    const char* buffer = setting.onInput() ? "input buffer" : "buffer";
    const char* reader = setting.onInput() ? "the plan reads" : "you read";
    const Index last = plan.shape[axis] / 2;
    const std::string_view name = formName(mistake);
    if (name == "full")
        return fmt::format("Your {} holds the full spectrum of {} values, where {} has only {}.", buffer, full,
                           plan.kind == Kind::R2C ? "R2C" : "C2R", half);
    if (name == "short")
        return fmt::format("Your {} holds only bins 0 to {} of axis {}: a half spectrum without its bin {}.", buffer,
                           last - 1, axis, last);
    if (name == "rows")
        return fmt::format("Your {} has room for {} values, and only bins 0 to {} of axis {} are filled.", buffer, full,
                           last, axis);
    if (name == "mirror")
        return fmt::format("Bins 0 to {} of axis {} are right, and the rest were mirrored {}.", last, axis,
                           mirrorFaults[integerAt(mistake, 1, 0, std::ssize(mirrorFaults) - 1)]);
    if (plan.isReal() && axis != plan.halvedAxis())
        return fmt::format("Axis {} is halved rather than axis {}: your {} holds {} values, not {}.", axis,
                           plan.halvedAxis(), buffer, half, formatShape(plan.halfShape()));
    if (!setting.onInput() && elementCount(setting.context->observedShape) == elementCount(halvedOn(plan.shape, axis)))
        return fmt::format("Your buffer holds the {} values of a half spectrum, where all {} were meant.", half, full);
    return fmt::format("Your {} holds {} values and {} it as {}.", buffer, half, reader, full);
}

std::string remedyOf(const Setting& setting) {
    const Transform& plan = setting.plan;
    const bool realSignal = plan.isReal() || setting.context->realInput || setting.onInput();
    if (!realSignal)
        return "Keep every bin: the input is complex, so the other half is no mirror of the first.";
    return fmt::format("A real signal's spectrum is symmetric, so its half spectrum keeps bins 0 to {} of axis {}: {} "
                       "complex values. Each other bin is X[k] = conj(X[-k mod n]), with k negated on every "
                       "transformed axis.",
                       plan.shape[plan.halvedAxis()] / 2, plan.halvedAxis(), formatShape(plan.halfShape()));
}

std::optional<Operations> undoing(const Mistake& mistake, const Setting& setting, int axis) {
    const Transform& plan = setting.plan;
    const operation::Crop intended{setting.form.shape};
    if (formName(mistake) == "full")
        return Operations{intended};
    if (formName(mistake) == "short" || (!plan.isReal() && !setting.context->realInput))
        return std::nullopt;
    Transform halving = plan;
    halving.kind = Kind::R2C;
    std::erase(halving.axes, axis);
    halving.axes.push_back(axis);
    return Operations{operation::Crop{halving.halfShape()}, operation::Mirror{halving}, intended};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    const auto axis = static_cast<int>(integerAt(mistake, 0, 0, plan.rank() - 1));
    Wording wording{.summary = summaryOf(mistake, setting, axis),
                    .remedy = remedyOf(setting),
                    .changesCall = true,
                    .undo = undoing(mistake, setting, axis)};
    if (formName(mistake) == "half" && !setting.onInput() && !plan.isReal())
        wording.highlight = {
            "Past the end of the half spectrum",
            {},
            cellRange(elementCount(halvedOn(plan.shape, axis)), elementCount(setting.context->intended.outputShape()))};
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "half-spectrum",
            .place = 70,
            .title = "a half spectrum taken for a full one, or the reverse",
            .layer = Layer::Bins,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::half_spectrum
