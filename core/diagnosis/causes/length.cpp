#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"
#include "core/signals/phasor.h"

#include <bit>
#include <cmath>

// Forms:
//   plan-length (lengths...)    The input is cut or padded with zeros to suit a transform of this logical shape.
//   plan-cropped (lengths...)   The same, and the result is cut back to the intended shape.
namespace ffti::causes::length {
namespace {

Index powerOfTwoAbove(Index length) {
    return static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(length)));
}

bool isModest(const Shape& shape, const Transform& plan) {
    double cells = 1;
    for (const Index length : shape)
        cells *= static_cast<double>(length);
    return cells >= 1 && cells <= 8 * static_cast<double>(elementCount(plan.shape)) + 65536;
}

Step resizing(const Form& from, const Form& to) {
    const Indexer source(from.shape);
    Step step = movingCells(to, [source](const Coordinates& cell) {
        return source.contains(cell) ? Origin{source.offset(cell)} : zeroCell;
    });
    // A padded array is large, so it is read a row at a time.
    step.computeBlock = [source, grid = Indexer(to.shape), width = to.width()](const View& before, Index first,
                                                                               std::span<double> parts) {
        const int last = grid.rank - 1;
        const Index rowLength = grid.lengths[last] * width;
        while (!parts.empty()) {
            const Index column = first % rowLength;
            const Index count = std::min(std::ssize(parts), rowLength - column);
            const Coordinates start = grid.cell((first - column) / width);
            const Index available = source.contains(start) ? source.lengths[last] * width - column : 0;
            const Index copied = std::clamp<Index>(available, 0, count);
            before.read(source.offset(start) * width + column, parts.first(copied));
            std::ranges::fill(parts.subspan(copied, count - copied), 0);
            parts = parts.subspan(count);
            first += count;
        }
    };
    return step;
}

/// The logical shapes whose result would have the size that was observed.
std::vector<Shape> shapesObserved(const Setting& setting) {
    const Transform& plan = setting.plan;
    const Shape own = plan.outputShape();
    std::vector<Shape> results;
    const Index cells = elementCount(setting.context->observedShape);
    if (setting.context->observedShape.size() == own.size())
        results.push_back(setting.context->observedShape);
    const Index lines = elementCount(own) / own[plan.halvedAxis()];
    const bool mayBePairs = !setting.context->observedIsComplex && plan.kind != Kind::C2R;
    for (const Index perCell : {1, 2})
        if (cells % (lines * perCell) == 0 && (perCell == 1 || mayBePairs)) {
            results.push_back(own);
            results.back()[plan.halvedAxis()] = cells / (lines * perCell);
        }
    std::erase(results, own);
    if (plan.kind != Kind::R2C)
        return results;
    std::vector<Shape> shapes;
    for (const Shape& result : results)
        for (const Index odd : {0, 1}) {
            shapes.push_back(result);
            shapes.back()[plan.halvedAxis()] = 2 * (result[plan.halvedAxis()] - 1) + odd;
        }
    return shapes;
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    Offers offers;
    if (!setting.onInput() || plan.shape != setting.context->intended.shape)
        return offers;
    const auto add = [&](const Shape& shape, Rarity rarity, const std::string& title = "",
                         const char* form = "plan-length") {
        for (int axis = 0; axis < plan.rank(); ++axis)
            if (!plan.transforms(axis) && shape[axis] != plan.shape[axis])
                return;
        const auto same = [&](const Offer& each) {
            return each.form == form && each.parameters == asParameters(shape);
        };
        if (shape != plan.shape && isModest(shape, plan) && std::ranges::none_of(offers, same))
            offers.push_back({form, asParameters(shape), rarity, title.empty() ? "" : title + formatShape(shape)});
    };
    const auto changed = [&](const Axes& axes, Index (*change)(Index)) {
        Shape shape = plan.shape;
        for (const int axis : axes)
            shape[axis] = shape[axis] > 1 ? change(shape[axis]) : 1;
        return shape;
    };
    const Axes last{plan.halvedAxis()};
    if (plan.kind == Kind::C2R)
        add(changed(last, [](Index n) { return n ^ 1; }), Rarity::Common, "Even and odd length confused: ");
    add(changed(plan.axes, powerOfTwoAbove), Rarity::Common, "Zero-padded to ");
    add(changed(plan.axes, [](Index n) { return 2 * n; }), Rarity::Uncommon, "Zero-padded to ");
    for (const Shape& shape : shapesObserved(setting))
        add(shape, Rarity::Common);
    if (plan.rank() > 1) {
        add(changed(plan.axes, powerOfTwoAbove), Rarity::Uncommon, "", "plan-cropped");
        add(changed(plan.axes, [](Index n) { return 2 * n; }), Rarity::Rare, "", "plan-cropped");
    }
    std::vector<Axes> choices{plan.axes};
    for (const int axis : plan.axes)
        choices.push_back({axis});
    constexpr std::array<Index (*)(Index), 7> changes{powerOfTwoAbove,
                                                      [](Index n) { return powerOfTwoAbove(n) / 2; },
                                                      [](Index n) { return n - 1; },
                                                      [](Index n) { return n + 1; },
                                                      [](Index n) { return 2 * n; },
                                                      [](Index n) { return n / 2; },
                                                      halfLength};
    for (const Axes& axes : choices)
        for (const auto change : changes)
            add(changed(axes, change), Rarity::Rare);
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    Transform plan = setting.plan;
    plan.shape = shapeIn(mistake);
    const bool cropped = mistake.form == "plan-cropped";
    if (plan.rank() != setting.plan.rank() || !isModest(plan.shape, setting.plan) ||
        (!cropped && mistake.form != "plan-length"))
        return std::nullopt;
    Effect effect{.input = resizing(setting.form, inputForm(plan)), .plan = plan};
    if (cropped)
        effect.output = resizing(outputForm(plan), outputForm(setting.plan).rearranged());
    return effect;
}

/// Where only the first bins of a short 1-D result were seen, its size tells nothing, so every length is tried.
Offers infer(const Trial& trial) {
    const Transform& plan = trial.program().plan();
    constexpr Index longest = 1024;
    if (plan.rank() != 1 || plan.kind == Kind::C2R || plan.shape[0] > longest || trial.program().length() > 0 ||
        !trial.problem().canRun())
        return {};
    const View input{&trial.planInput()};
    const Complex seen = trial.observedBuffer().cell(2, true) / trial.observedBuffer().cell(1, true);
    std::vector<Complex> values(plan.shape[0]);
    for (Index n = 0; n < plan.shape[0]; ++n)
        values[n] = input.cell(n, plan.kind == Kind::C2C);
    Index best = plan.shape[0];
    double closest = 0.01 * std::abs(seen);
    for (Index length = 3; length <= 4 * plan.shape[0]; ++length) {
        const Complex turn = phasor(plan.isInverse() ? 1 : -1, 1, length);
        const Complex twoTurns = turn * turn;
        Complex first;
        Complex second;
        for (Index n = std::min(length, plan.shape[0]); n-- > 0;) {
            first = first * turn + values[n];
            second = second * twoTurns + values[n];
        }
        if (const double distance = std::abs(second / first - seen); distance < closest) {
            closest = distance;
            best = length;
        }
    }
    if (best == plan.shape[0])
        return {};
    return {{"plan-length", parametersOf(best), Rarity::Rare}};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    Transform used = plan;
    used.shape = shapeIn(mistake);
    const std::string own = formatShape(plan.shape);
    const std::string other = formatShape(used.shape);
    if (plan.kind == Kind::C2R && used.halfShape() == plan.halfShape())
        return {.summary = fmt::format("The inverse ran at size {}, not {}: both have a half spectrum of {}, so it "
                                       "can't tell which is meant.",
                                       other, own, formatShape(plan.halfShape())),
                .remedy = "State the real length, and don't work it out from the number of bins.",
                .changesCall = true};
    std::string fate = "cut on one axis and padded on another";
    if (std::ranges::equal(used.shape, plan.shape, std::greater_equal{}))
        fate = "padded with zeros";
    else if (std::ranges::equal(used.shape, plan.shape, std::less_equal{}))
        fate = "cut short";
    if (mistake.form == "plan-cropped")
        fate += ", and the result cut back";
    return {.summary = fmt::format("The transform ran at size {}, not {}: the input was {}.", other, own, fate),
            .remedy = "Neither cut nor pad the input: another length samples other frequencies.",
            .changesCall = true};
}

} // namespace

Cause cause() {
    return {.id = "length",
            .place = 100,
            .title = "a transform cut or padded to another length",
            .layer = Layer::Shape,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::length
