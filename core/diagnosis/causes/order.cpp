#include "core/array/operations.h"
#include "core/diagnosis/model/phrases.h"

#include <fmt/ranges.h>

#include <set>

// Each form takes a permutation of the axes, as numpy.transpose does.
//   input-transposed, output-transposed   The buffer holds the transposed array.
//   input-misread, output-misread         The buffer is read as though it did.
//   plan-column-major      The input is transposed and the result misread: both buffers are in the other order.
//   plan-both-transposed   The input and the result are both transposed.
//   plan-transposed        The input is transposed, and the plan has the transposed sizes.
//   output-of-transposed   What a transposed square input does to an R2C result. It costs no transform.
namespace ffti::causes::order {
namespace {

Shape permuted(const Shape& shape, const Axes& order) {
    Shape result;
    for (const int axis : order)
        result.push_back(shape[axis]);
    return result;
}

bool movesValues(const Shape& shape, Axes order) {
    std::erase_if(order, [&](int axis) { return shape[axis] == 1; });
    return !std::ranges::is_sorted(order);
}

bool isReversal(const Axes& order) {
    return std::ranges::is_sorted(order, std::greater{});
}

Axes orderIn(const Mistake& mistake, int rank) {
    Axes order(rank);
    for (int axis = 0; axis < rank; ++axis)
        order[axis] = static_cast<int>(integerAt(mistake, axis, 0, rank - 1));
    return order;
}

Step transposing(const Form& form, const Axes& order) {
    Coordinates strides{};
    std::ranges::copy(permuted(stridesOf(form.shape), order), strides.begin());
    return movingCells(
        form.rearranged(permuted(form.shape, order)), [strides, rank = order.size()](const Coordinates& cell) {
            return Origin{std::inner_product(cell.begin(), cell.begin() + rank, strides.begin(), Index{0})};
        });
}

Step misreading(const Form& form, const Axes& order) {
    return transposing(form.rearranged(permuted(form.shape, order)), inverseOrder(order));
}

bool transposesFullSpectrum(const Setting& setting, const Axes& order) {
    const Transform& plan = setting.plan;
    return !setting.onInput() && setting.isNatural() && plan.kind == Kind::R2C &&
           std::ssize(plan.axes) == plan.rank() && std::ssize(order) == plan.rank() &&
           permuted(plan.shape, order) == plan.shape;
}

Step ofTransposedInput(const Transform& plan, const Axes& order) {
    return movingCells(outputForm(plan), [bins = Bins(plan), order](const Coordinates& cell) {
        Coordinates from{};
        for (std::size_t axis = 0; axis < order.size(); ++axis)
            from[order[axis]] = cell[axis];
        return bins[from];
    });
}

/// The reversal, and every order that swaps two axes or moves one, as channels-last does. Of three axes, that is all.
std::set<Axes> likelyOrders(int rank) {
    const Axes own = allAxes(rank);
    std::set<Axes> orders{Axes(own.rbegin(), own.rend())};
    for (const int from : own)
        for (const int to : own) {
            Axes swapped = own;
            std::swap(swapped[from], swapped[to]);
            orders.insert(swapped);
            Axes moved = own;
            std::erase(moved, from);
            moved.insert(moved.begin() + to, from);
            orders.insert(moved);
        }
    return orders;
}

/// "(i, j) is at i*6 + j"
std::string indexPhrase(const Shape& shape) {
    const Shape strides = stridesOf(shape);
    std::vector<char> names;
    std::vector<std::string> terms;
    for (int axis = 0; axis < rankOf(shape); ++axis) {
        names.push_back(static_cast<char>('i' + axis));
        terms.push_back(axis + 1 < rankOf(shape) ? fmt::format("{}*{}", names.back(), strides[axis])
                                                 : std::string(1, names.back()));
    }
    return fmt::format("({}) is at {}", fmt::join(names, ", "), fmt::join(terms, " + "));
}

Offers offer(const Setting& setting) {
    const Shape& shape = setting.form.shape;
    const Transform& plan = setting.plan;
    Offers offers;
    for (const Axes& order : likelyOrders(rankOf(shape))) {
        if (!movesValues(shape, order))
            continue;
        const bool reversal = isReversal(order);
        const auto add = [&](std::string form, bool usual, const char* title = "") {
            const int rarity = (reversal ? 0 : 1) + (usual ? 0 : 1);
            offers.push_back(
                {std::move(form), asParameters(order), static_cast<Rarity>(rarity), reversal ? title : ""});
        };
        add(setting.named("transposed"), true,
            setting.onInput() ? "Input in column-major order" : "Result in column-major order");
        const bool keepsShape = permuted(shape, order) == shape;
        if (!keepsShape)
            add(setting.named("misread"), reversal);
        if (transposesFullSpectrum(setting, order))
            add("output-of-transposed", true);
        if (!setting.onInput())
            continue;
        const bool symmetric = plan.kind == Kind::C2C && std::ssize(plan.axes) == plan.rank();
        if (!keepsShape || !symmetric)
            add("plan-column-major", true);
        if (!keepsShape)
            add("plan-both-transposed", false);
        if (!symmetric && plan.kind != Kind::C2R && !keepsShape)
            add("plan-transposed", true);
    }
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const int rank = rankOf(setting.form.shape);
    if (std::ssize(mistake.parameters) != rank)
        return std::nullopt;
    const Axes order = orderIn(mistake, rank);
    if (!std::ranges::is_permutation(order, allAxes(rank)))
        return std::nullopt;
    if (mistake.form == "output-of-transposed" && transposesFullSpectrum(setting, order))
        return Effect{.output = ofTransposedInput(setting.plan, order)};
    if (mistake.form == setting.named("misread"))
        return Effect::of(setting, misreading(setting.form, order));
    Effect effect = Effect::of(setting, transposing(setting.form, order));
    if (mistake.form == "plan-column-major") {
        effect.output = misreading(outputForm(setting.plan), order);
    } else if (mistake.form == "plan-both-transposed") {
        effect.output = transposing(outputForm(setting.plan), order);
    } else if (mistake.form == "plan-transposed") {
        effect.plan = setting.plan;
        effect.plan->shape = permuted(setting.plan.shape, order);
    } else if (mistake.form != setting.named("transposed")) {
        return std::nullopt;
    }
    return effect;
}

std::string summaryOf(const Mistake& mistake, const Setting& setting, const Axes& order) {
    const std::string own = formatShape(setting.form.shape);
    const std::string other = formatShape(permuted(setting.form.shape, order));
    const std::string how =
        isReversal(order) ? "column-major order" : fmt::format("the axis order ({})", commaList(order));
    const std::string_view name = formName(mistake);
    if (name == "misread")
        return fmt::format("The {} {} is row-major, and was read as if it were in {}.", own, setting.noun(), how);
    if (name == "column-major")
        return fmt::format("The {} input and the result are both stored in {}, and the plan took them as row-major.",
                           own, how);
    if (name == "both-transposed")
        return fmt::format("The {} input was put in {} before the transform, and so was the result after it.", own,
                           how);
    if (mistake.form == "plan-transposed")
        return fmt::format("The input was transposed from {} to {} before the transform.", own, other);
    return fmt::format("The {} {} is transposed: its buffer is in {}, as a {} array.", own, setting.noun(), how, other);
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "output-of-transposed") {
        Wording wording = describe({mistake.cause, "input-transposed", mistake.parameters},
                                   {setting.context, BufferId::Input, setting.plan, inputForm(setting.plan)});
        wording.undo.reset();
        return wording;
    }
    const Shape& shape = setting.form.shape;
    const Axes order = orderIn(mistake, rankOf(shape));
    const bool both = formName(mistake) == "column-major" || formName(mistake) == "both-transposed";
    return {.summary = summaryOf(mistake, setting, order),
            .remedy = fmt::format("Transpose nothing, and keep the {} in one order from end to end: row-major, "
                                  "element {} of the {}.",
                                  both ? "input and the result" : setting.noun(), indexPhrase(shape), setting.noun()),
            .changesCall = mistake.form.starts_with("plan-"),
            .undo = Operations{operation::Transpose{formName(mistake) == "misread" ? order : inverseOrder(order)}}};
}

} // namespace

Cause cause() {
    return {.id = "order",
            .place = 40,
            .title = "column-major order or a transpose",
            .layer = Layer::Axes,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::order
