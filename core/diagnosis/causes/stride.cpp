#include "core/diagnosis/model/phrases.h"

// Forms:
//   input-step (axis, step)   Sample n is taken from (step n) mod the length.
//   plan-contiguous           The strides are ignored, so each transform takes the next cells of the buffer.
namespace ffti::causes::stride {
namespace {

/// The plan as a library runs it when it takes the batch for the slowest axes.
Transform contiguous(const Transform& plan) {
    Transform result = plan;
    result.shape.clear();
    result.axes.clear();
    for (const bool transformed : {false, true})
        for (int axis = 0; axis < plan.rank(); ++axis) {
            if (plan.transforms(axis) != transformed)
                continue;
            if (transformed)
                result.axes.push_back(result.rank());
            result.shape.push_back(plan.shape[axis]);
        }
    return result;
}

bool needsStrides(const Transform& plan) {
    const Axes batch = axesIn(batchAxes(plan));
    return !batch.empty() && batch.back() > std::ranges::min(plan.axes) && std::ranges::is_sorted(plan.axes);
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    Offers offers;
    if (!setting.onInput() || plan != setting.context->intended)
        return offers;
    // For a square, that is a transform over the other axis, which is the plainer thing to say.
    if (needsStrides(plan) && contiguous(plan).shape != plan.shape)
        offers.push_back({"plan-contiguous", {}, Rarity::Common, "The strides ignored"});
    if (setting.form.shape[plan.halvedAxis()] > 2)
        offers.push_back({"input-step", parametersOf(plan.halvedAxis(), 2), Rarity::Uncommon});
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "plan-contiguous" && needsStrides(setting.plan))
        return Effect{.plan = contiguous(setting.plan), .output = Step(outputForm(setting.plan).rearranged())};
    if (mistake.form != "input-step")
        return std::nullopt;
    const Form& form = setting.form;
    const auto axis = static_cast<int>(integerAt(mistake, 0, 0, rankOf(form.shape) - 1));
    const Index step = integerAt(mistake, 1, 2, form.shape[axis]);
    return Effect{.input = movingCells(form, [=, indexer = Indexer(form.shape)](Coordinates cell) {
                      cell[axis] = cell[axis] * step % indexer.lengths[axis];
                      return Origin{indexer.offset(cell)};
                  })};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    if (mistake.form == "input-step")
        return {.summary = fmt::format("The input was read in steps of {}{}, wrapping around at its end.",
                                       numberAt(mistake, 1),
                                       plan.rank() > 1 ? fmt::format(" along axis {}", numberAt(mistake, 0)) : ""),
                .remedy = "Read the input's samples one after another."};
    return {.summary = fmt::format("The strides were ignored: each transform took {} values that lie one after another "
                                   "in the buffer, not those along {}.",
                                   plan.length(), axesPhrase(setOf(plan.axes))),
            .changesCall = true};
}

} // namespace

Cause cause() {
    return {.id = "stride",
            .place = 95,
            .title = "samples read at another stride",
            .layer = Layer::Shape,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::stride
