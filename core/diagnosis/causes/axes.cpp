#include "core/diagnosis/model/phrases.h"

// Forms:
//   plan-axes (set)   The transform runs over this set of axes; bit i stands for axis i.
namespace ffti::causes::axes {
namespace {

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    Offers offers;
    if (!setting.onInput())
        return offers;
    const AxisSet candidates = longAxes(plan.shape);
    for (const AxisSet set : subsetsOf(candidates)) {
        if (set == (setOf(plan.axes) & candidates))
            continue;
        const bool usual = set == candidates || axesIn(set).size() == 1;
        const bool changesInput = plan.kind == Kind::C2R && !has(set, plan.halvedAxis());
        offers.push_back({"plan-axes", parametersOf(set), usual && !changesInput ? Rarity::Common : Rarity::Uncommon,
                          usual && !changesInput ? "Transformed over " + axesPhrase(set) : ""});
    }
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form != "plan-axes")
        return std::nullopt;
    Transform plan = setting.plan;
    const int halved = plan.halvedAxis();
    plan.axes = axesIn(axesAt(mistake, 0, plan.rank()));
    if (plan.isReal() && std::erase(plan.axes, halved) > 0)
        plan.axes.push_back(halved);
    return Effect{.plan = plan};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    const AxisSet set = axesAt(mistake, 0, plan.rank());
    const char* gloss = plan.rank() != 2 ? "" : set == 1 ? " (each column)" : set == 2 ? " (each row)" : "";
    return {fmt::format("The {} array was transformed over {}{}, not over {}.", formatShape(plan.shape),
                        axesPhrase(set), gloss, axesPhrase(setOf(plan.axes))),
            joined(framed("Use ", callsFor(plan), ". "),
                   fixesOf("A plan transforms as many axes as its rank says; the batch covers the others.",
                           "np.fft.fft transforms the last axis only, fft2 the last two, and fftn all.",
                           "fft of a matrix transforms each column only.",
                           "Without dims, Julia transforms every dimension."))};
}

} // namespace

Cause cause() {
    return {.id = "axes",
            .place = 20,
            .title = "a transform over other axes",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::axes
