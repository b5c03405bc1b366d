#include "core/diagnosis/model/phrases.h"

#include <bit>

// Forms, each input- or output-:
//   axes (set)   Bit-reversed order along this set of axes; bit i stands for axis i.
//   flat         The same for the buffer as one row.
namespace ffti::causes::bit_reversal {
namespace {

/// The axes whose length is a power of two, and long enough for the order to differ.
AxisSet reversibleAxes(const Shape& shape) {
    AxisSet set = 0;
    for (int axis = 0; axis < rankOf(shape); ++axis)
        set |= shape[axis] > 2 && std::has_single_bit(static_cast<std::size_t>(shape[axis])) ? 1U << axis : 0;
    return set;
}

Index reversed(Index index, Index length) {
    auto bits = static_cast<std::uint64_t>(index);
    bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
    bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
    bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
    return static_cast<Index>(__builtin_bswap64(bits) >> (std::countl_zero(static_cast<std::uint64_t>(length)) + 1));
}

Offers offer(const Setting& setting) {
    Offers offers;
    const AxisSet all = reversibleAxes(setting.form.shape);
    for (const AxisSet axes : likelySubsetsOf(all, setOf(setting.plan.axes)))
        offers.push_back({setting.named("axes"), parametersOf(axes),
                          axes == all && !setting.onInput() ? Rarity::Common : Rarity::Uncommon,
                          axes == all ? fmt::format("The {} in bit-reversed order", setting.noun()) : ""});
    if (axesIn(longAxes(setting.form.shape)).size() > 1)
        offers.push_back({setting.named("flat"), {}, Rarity::Rare});
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const bool flat = formName(mistake) == "flat";
    if (!flat && formName(mistake) != "axes")
        return std::nullopt;
    const Form form = flat ? setting.form.rearranged({setting.form.cells()}) : setting.form;
    const AxisSet axes = flat ? 1 : axesAt(mistake, 0, rankOf(form.shape));
    if ((axes & ~reversibleAxes(form.shape)) != 0)
        return std::nullopt;
    Step step = movingCells(form, [grid = Indexer(form.shape), axes](Coordinates cell) {
        for (int axis = 0; axis < grid.rank; ++axis)
            cell[axis] = has(axes, axis) ? reversed(cell[axis], grid.lengths[axis]) : cell[axis];
        return Origin{grid.offset(cell)};
    });
    step.form = setting.form.rearranged();
    return Effect::of(setting, std::move(step));
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Shape& shape = setting.form.shape;
    const bool flat = formName(mistake) == "flat";
    const AxisSet axes = flat ? 1 : axesAt(mistake, 0, rankOf(shape));
    const Index length = flat ? setting.form.cells() : shape[axesIn(axes).back()];
    Operations undo;
    if (flat)
        undo.emplace_back(operation::Reshape{{length}});
    for (const int axis : axesIn(axes))
        undo.emplace_back(operation::ReverseDigits{axis, 2});
    const std::string where = flat || shape.size() == 1 ? "" : " along " + axesPhrase(axes);
    return {.summary = fmt::format("The {} is in bit-reversed order{}: places 0, 1 and 2 hold values 0, {} and {}.",
                                   setting.noun(), where, length / 2, length / 4),
            .remedy = "Run the butterfly routine's reordering pass exactly once: it was skipped, or made twice.",
            .undo = undo};
}

} // namespace

Cause cause() {
    return {.id = "bit-reversal",
            .place = 150,
            .title = "bit-reversed order",
            .layer = Layer::Bins,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::bit_reversal
