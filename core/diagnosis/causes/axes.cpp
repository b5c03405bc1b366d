#include "core/diagnosis/fit/trial.h"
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
    for (const AxisSet set : likelySubsetsOf(candidates)) {
        if (set == (setOf(plan.axes) & candidates))
            continue;
        const bool usual = set == candidates || axesIn(set).size() == 1;
        const bool changesInput = plan.kind == Kind::C2R && !has(set, plan.halvedAxis());
        const bool common = usual && !changesInput;
        Offer each{"plan-axes", parametersOf(set), common ? Rarity::Common : Rarity::Uncommon};
        // Planting runs an engine, which takes only so many axes.
        if (common && std::popcount(set) <= maxTransformedAxes)
            each.title = "Transformed over " + axesPhrase(set);
        offers.push_back(std::move(each));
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
    std::string gloss;
    if (plan.rank() == 2 && set != 3)
        gloss = set == 1 ? " (each column)" : " (each row)";
    return {.summary = fmt::format("The {} array was transformed over {}{}, not over {}.", formatShape(plan.shape),
                                   axesPhrase(set), gloss, axesPhrase(setOf(plan.axes))),
            .changesCall = true};
}

std::string excluded(const Trial& intended) {
    return axesIn(longAxes(intended.program().plan().shape)).size() < 2 ? "the array has one axis" : "";
}

} // namespace

Cause cause() {
    return {.id = "axes",
            .place = 20,
            .title = "a transform over other axes",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .excluded = excluded};
}

} // namespace ffti::causes::axes
