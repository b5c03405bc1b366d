#include "core/diagnosis/model/phrases.h"

// Forms:
//   plan-sizes (lengths...)      The same buffer under a plan of these sizes. The result is read in the intended shape.
//   plan-reshaped (lengths...)   The same, but the result keeps the plan's shape.
//   output-reshaped (lengths...)   The right values, in an array of this shape.
namespace ffti::causes::shape {
namespace {

/// Other than 1 and the number itself.
std::vector<Index> divisorsOf(Index number) {
    std::vector<Index> divisors;
    for (Index divisor = 2; divisor * divisor <= number; ++divisor)
        if (number % divisor == 0) {
            divisors.push_back(divisor);
            if (divisor * divisor < number)
                divisors.push_back(number / divisor);
        }
    std::ranges::sort(divisors);
    return divisors;
}

std::vector<Shape> factorisationsOf(Index size) {
    std::vector<Shape> shapes{{size}};
    const auto divisors = divisorsOf(size);
    for (const Index first : divisors) {
        shapes.push_back({first, size / first});
        for (const Index second : divisors)
            if (size / first % second == 0 && second < size / first)
                shapes.push_back({first, second, size / first / second});
    }
    return shapes;
}

bool isBatched(const Transform& plan) {
    return std::ssize(plan.axes) < plan.rank();
}

Rarity rarityOf(const Shape& sizes, const Shape& intended) {
    if (sizes.size() == 1 || std::ranges::equal(sizes, Shape(intended.rbegin(), intended.rend())))
        return Rarity::Common;
    // Nobody plans two long rows by mistake, but a butterfly routine with one faulty stage acts as if it had.
    if (intended.size() == 1 && std::ranges::min(sizes) == 2 && std::ranges::max(sizes) > 4)
        return Rarity::Rare;
    const bool cube = std::ranges::count(sizes, sizes[0]) == std::ssize(sizes);
    return sizes.size() == 2 || cube || std::ranges::is_permutation(sizes, intended) ? Rarity::Uncommon : Rarity::Rare;
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    const Transform& intended = setting.context->intended;
    Offers offers;
    if (!setting.onInput() || plan.shape != intended.shape || plan.axes != intended.axes)
        return offers;
    const Shape own = isBatched(plan) ? plan.shape : squeezed(plan.shape);
    for (const Shape& sizes : factorisationsOf(elementCount(plan.shape))) {
        if (sizes == own)
            continue;
        const Rarity rarity = rarityOf(sizes, own);
        const bool typical = rarity == Rarity::Common || (own.size() == 1 && offers.empty());
        offers.push_back(
            {"plan-sizes", asParameters(sizes), rarity, typical ? "Planned as " + formatShape(sizes) : ""});
        if (plan.kind != Kind::R2C && sizes.size() > 1 && rarity != Rarity::Rare)
            offers.push_back(
                {"plan-reshaped", asParameters(sizes), rarity == Rarity::Common ? Rarity::Uncommon : Rarity::Rare});
    }
    std::ranges::stable_sort(offers, {},
                             [](const Offer& each) { return std::pair(each.rarity, each.parameters.size() == 1); });
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "output-reshaped")
        return Effect{.output = Step(setting.form), .describesOnly = true};
    Transform plan = setting.plan;
    plan.shape = shapeIn(mistake);
    if ((mistake.form != "plan-sizes" && mistake.form != "plan-reshaped") ||
        elementCount(plan.shape) != elementCount(setting.plan.shape))
        return std::nullopt;
    if (plan.rank() != setting.plan.rank())
        plan.axes = defaultAxes(plan.shape);
    Effect effect{.plan = plan};
    if (mistake.form == "plan-sizes" && plan.kind != Kind::R2C)
        effect.output = Step(outputForm(setting.plan));
    return effect;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Shape sizes = shapeIn(mistake);
    if (mistake.form == "output-reshaped")
        return {.summary = fmt::format("The values are right in row-major order, but the array is {}, not {}.",
                                       formatShape(sizes), formatShape(setting.form.shape)),
                .remedy = "Give the result its shape, slowest axis first.",
                .undo = Operations{},
                .proof = "As a flat list, it agrees."};
    const Shape& intended = setting.plan.shape;
    const std::string planned = sizes.size() == 1 ? "one long row" : formatShape(sizes);
    const std::string meant = intended.size() == 1 ? "one row" : formatShape(intended);
    const bool swapped = sizes.size() > 1 && std::ranges::is_permutation(sizes, intended);
    return {.summary = fmt::format("The {} values were transformed as {}, not as {}{}.", elementCount(sizes), planned,
                                   meant, swapped ? ": the sizes are swapped" : ""),
            .remedy = fmt::format("Give the input the shape {} before the transform, slowest axis first.",
                                  formatShape(intended)),
            .changesCall = true};
}

} // namespace

Cause cause() {
    return {.id = "shape",
            .place = 30,
            .title = "a plan with other sizes",
            .layer = Layer::Shape,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::shape
