#include "core/diagnosis/fit/phase_ramp.h"
#include "core/diagnosis/fit/rotation.h"
#include "core/diagnosis/model/phrases.h"

// Forms, each input- or output- unless it says plan-. In a set of axes, bit i stands for axis i.
//   fftshift (set), ifftshift (set)
//   flat                    fftshift of the buffer as one row.
//   rotated (amounts...)    As numpy.roll.
//   alternated (set)        Real values times (-1)^n, which rotates the full spectrum by half.
//   plan-centred (set, in, out)   A shift on both sides: 0 for fftshift, 1 for ifftshift.
//   plan-delay (frequencies, delays...)   The signal is delayed by any amount along each axis; see Frequencies.
namespace ffti::causes::shift {
namespace {

Step rotating(const Form& form, const Coordinates& amounts) {
    const Indexer grid(form.shape);
    Coordinates back{};
    for (int axis = 0; axis < maxRank; ++axis)
        back[axis] = wrapped(-amounts[axis], grid.lengths[axis]);
    return movingCells(form, [grid, back](const Coordinates& cell) { return Origin{grid.offsetOfSum(cell, back)}; });
}

Step shifting(const Form& form, AxisSet axes, bool inverse) {
    Coordinates amounts{};
    for (const int axis : axesIn(axes))
        amounts[axis] = form.shape[axis] / 2 * (inverse ? -1 : 1);
    return rotating(form, amounts);
}

bool hasOddLength(const Shape& shape, AxisSet axes) {
    return std::ranges::any_of(axesIn(axes), [&](int axis) { return shape[axis] % 2 == 1; });
}

void offerCentred(const Setting& setting, AxisSet axes, Offers& offers) {
    const bool odd = hasOddLength(setting.form.shape, axes) || hasOddLength(setting.plan.outputShape(), axes);
    offers.push_back({"plan-centred", parametersOf(axes, 1, 0)});
    if (odd)
        for (const auto& [in, out] : {std::pair(0, 0), {0, 1}, {1, 1}})
            offers.push_back({"plan-centred", parametersOf(axes, in, out), Rarity::Uncommon});
}

/// An index that is off by a few is common, and can't be inferred once the result has lost a part.
void offerSmallDelays(const Setting& setting, Offers& offers) {
    const int axis = setting.plan.halvedAxis();
    for (const Index delay : {1, -1, 2, -2, 3, -3}) {
        if (2 * std::abs(delay) + 1 >= setting.form.shape[axis])
            break;
        Shape amounts(setting.form.shape.size());
        amounts[axis] = delay;
        offers.push_back({"input-rotated", asParameters(amounts), Rarity::Uncommon});
    }
}

Offers offer(const Setting& setting) {
    const Shape& shape = setting.form.shape;
    const AxisSet all = longAxes(shape);
    const bool planned = setting.isNatural() && rankOf(shape) == setting.plan.rank();
    const AxisSet transformed = planned ? setOf(setting.plan.axes) & all : all;
    const bool halved = planned && setting.plan.isReal() && setting.form.complex;
    const AxisSet whole = halved ? transformed & ~(1U << setting.plan.halvedAxis()) : transformed;
    Offers offers;
    for (const AxisSet axes : likelySubsetsOf(all, transformed)) {
        const Rarity rarity = axes == whole || (axes == all && whole != 0) ? Rarity::Common : Rarity::Uncommon;
        offers.push_back({setting.named("fftshift"), parametersOf(axes), rarity,
                          axes == transformed ? fmt::format("fftshift on the {}", setting.noun()) : ""});
        if (hasOddLength(shape, axes))
            offers.push_back({setting.named("ifftshift"), parametersOf(axes), rarity});
    }
    if (axesIn(all).size() > 1)
        offers.push_back({setting.named("flat"), {}, Rarity::Rare});
    if (!setting.form.complex && planned && transformed != 0)
        offers.push_back({setting.named("alternated"), parametersOf(transformed), Rarity::Uncommon});
    if (setting.onInput() && transformed != 0)
        offerCentred(setting, transformed, offers);
    if (setting.onInput() && setting.plan.kind != Kind::C2R)
        offerSmallDelays(setting, offers);
    return offers;
}

Coordinates amountsIn(const Mistake& mistake, const Shape& shape) {
    Coordinates amounts{};
    for (int axis = 0; axis < rankOf(shape); ++axis)
        amounts[axis] = integerAt(mistake, axis, -shape[axis], shape[axis]);
    return amounts;
}

PhaseRamp rampIn(const Mistake& mistake, int rank) {
    PhaseRamp ramp{static_cast<Frequencies>(integerAt(mistake, 0, 0, static_cast<Index>(Frequencies::Unsigned)))};
    for (int axis = 0; axis < rank; ++axis)
        ramp.delays[axis] = numberAt(mistake, 1 + axis);
    return ramp;
}

Effect delaying(const Mistake& mistake, const Transform& plan) {
    const PhaseRamp ramp = rampIn(mistake, plan.rank());
    Effect effect{.fittedNumbers = std::ranges::count_if(ramp.delays, [](double delay) { return delay != 0; })};
    (plan.kind == Kind::C2R ? effect.input : effect.output) = turningPhases(ramp, plan);
    return effect;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "plan-delay")
        return delaying(mistake, setting.plan);
    const Form& form = setting.form;
    const std::string_view name = formName(mistake);
    if (name == "flat") {
        Step step = shifting({{form.cells()}, form.complex}, 1, false);
        step.form = form;
        return Effect::of(setting, std::move(step));
    }
    if (name == "rotated") {
        Effect effect = Effect::of(setting, rotating(form, amountsIn(mistake, form.shape)));
        effect.choices = static_cast<double>(form.cells());
        // Some rotation of the result moves any peak onto any other.
        effect.fittedNumbers = setting.onInput() ? 0 : 1;
        return effect;
    }
    const AxisSet axes = axesAt(mistake, 0, rankOf(form.shape));
    if (name == "fftshift" || name == "ifftshift")
        return Effect::of(setting, shifting(form, axes, name == "ifftshift"));
    if (name == "alternated")
        return Effect::of(setting, movingCells(form, [grid = Indexer(form.shape), axes](const Coordinates& cell) {
                              Index sum = 0;
                              for (int axis = 0; axis < maxRank; ++axis)
                                  sum += has(axes, axis) ? cell[axis] : 0;
                              const double sign = sum % 2 == 0 ? 1 : -1;
                              return Origin{grid.offset(cell), sign, sign};
                          }));
    if (mistake.form != "plan-centred")
        return std::nullopt;
    return Effect{.input = shifting(form, axes, integerAt(mistake, 1, 0, 1) == 1),
                  .output = shifting(outputForm(setting.plan), axes, integerAt(mistake, 2, 0, 1) == 1)};
}

Offers infer(const Trial& trial) {
    Offers offers;
    const auto add = [&](const std::string& side, const std::optional<Coordinates>& amounts, const Shape& shape) {
        if (!amounts || *amounts == Coordinates{})
            return;
        AxisSet halfway = 0;
        Coordinates half{};
        for (int axis = 0; axis < rankOf(shape); ++axis)
            if ((*amounts)[axis] != 0) {
                halfway |= 1U << axis;
                half[axis] = shape[axis] / 2;
            }
        if (half == *amounts)
            return offers.push_back({side + "fftshift", parametersOf(halfway), Rarity::Uncommon});
        offers.push_back({side + "rotated"});
        for (int axis = 0; axis < rankOf(shape); ++axis)
            offers.back().parameters.push_back(
                static_cast<double>((*amounts)[axis] - (2 * (*amounts)[axis] > shape[axis] ? shape[axis] : 0)));
    };
    const Form input = inputForm(trial.program().plan());
    if (trial.program().plan().kind != Kind::C2R)
        add("input-", delayOf(trial), input.shape);
    else if (trial.knownShare() == 1 && trial.impliedInput() != nullptr)
        add("input-", rotationBetween({&trial.planInput()}, {trial.impliedInput()}, input), input.shape);
    if (offers.empty()) {
        const Form output = trial.program().form();
        add("output-", rotationBetween(trial.predicted(), trial.observedBuffer(), output), output.shape);
    }
    for (const PhaseRamp& ramp : fractionalDelaysOf(trial)) {
        offers.push_back({"plan-delay", parametersOf(ramp.frequencies)});
        offers.back().parameters.insert(offers.back().parameters.end(), ramp.delays.begin(),
                                        ramp.delays.begin() + rankOf(input.shape));
    }
    return offers;
}

Wording describeRotation(const Mistake& mistake, const Setting& setting) {
    const Shape& shape = setting.form.shape;
    const Coordinates amounts = amountsIn(mistake, shape);
    const Shape by(amounts.begin(), amounts.begin() + rankOf(shape));
    Shape back = by;
    std::ranges::transform(by, back.begin(), std::negate{});
    return {.summary = fmt::format("The {} is rotated circularly by {}{}.", setting.noun(), formatPosition(by),
                                   setting.onInput() ? ", which multiplies the result by a phase ramp" : ""),
            .remedy = fmt::format("Start the {} at index 0: its first value now lies {} further on.", setting.noun(),
                                  formatPosition(by)),
            .undo = Operations{operation::Roll{back}}};
}

Wording describeDelay(const Mistake& mistake, const Transform& plan) {
    const PhaseRamp ramp = rampIn(mistake, plan.rank());
    std::vector<std::string> delays;
    for (const int axis : plan.axes)
        if (ramp.delays[axis] != 0)
            delays.push_back(fmt::format("{:.5g} samples{}", ramp.delays[axis],
                                         plan.rank() > 1 ? fmt::format(" along axis {}", axis) : ""));
    return {.summary = fmt::format("The {} is delayed by {}: the magnitudes of the spectrum are right, and its phases "
                                   "follow a ramp.",
                                   plan.kind == Kind::C2R ? "result" : "input", listed(delays)),
            .remedy = "Put the origin on sample 0, and apply no phase ramp. A grid that is centred between two samples "
                      "moves it by a fraction."};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const std::string_view name = formName(mistake);
    if (name == "rotated")
        return describeRotation(mistake, setting);
    if (name == "delay")
        return describeDelay(mistake, setting.plan);
    const bool flat = name == "flat";
    const Shape shape = flat ? Shape{setting.form.cells()} : setting.form.shape;
    const AxisSet axes = flat ? 1 : axesAt(mistake, 0, rankOf(shape));
    std::string where = flat ? " as one long row" : "";
    if (shape.size() > 1)
        where = " along " + axesPhrase(axes);
    if (name == "alternated")
        return {.summary = fmt::format("Every other value of the {} is negated{}, which moves the spectrum's bin 0 to "
                                       "the centre.",
                                       setting.noun(), where),
                .remedy = "Drop the factor (-1)^n, and centre the spectrum only for display.",
                .undo = Operations{operation::Alternate{axesIn(axes)}}};
    if (name == "centred")
        return {.summary = fmt::format("Both the input and the result are shifted by half{}: this is the centred "
                                       "transform.",
                                       where),
                .remedy = "Drop both shifts, so that sample 0 and bin 0 stay at the start of their buffers."};
    const bool inverse = name == "ifftshift";
    Position landing(shape.size());
    Shape back(shape.size());
    for (const int axis : axesIn(axes)) {
        landing[axis] = (shape[axis] + (inverse ? 1 : 0)) / 2;
        back[axis] = -landing[axis];
    }
    return {.summary = fmt::format("The {} went through {}{}: its first value is now at {}.", setting.noun(),
                                   inverse ? "ifftshift" : "fftshift", where, formatPosition(landing)),
            .remedy = fmt::format("Drop the shift of the {}, and centre it only for display.", setting.noun()),
            .undo = Operations{operation::Reshape{shape}, operation::Roll{back}}};
}

} // namespace

Cause cause() {
    return {.id = "shift",
            .place = 110,
            .title = "fftshift, or a circular delay",
            .layer = Layer::Bins,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::shift
