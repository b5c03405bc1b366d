#include "core/diagnosis/model/phrases.h"

// Forms:
//   output-conjugated, input-conjugated
//   output-reversed (set)        X[-k mod n] on this set of axes; bit i stands for axis i.
//   output-reversed-conjugated   Both, on the transformed axes.
//   plan-direction               The other direction of a complex plan.
// Some are the same function. Those on the output side cost no transform, and the others work in any layout.
namespace ffti::causes::sign {
namespace {

Step conjugating(const Form& form) {
    return {form, [](Index part) { return Source{part, part % 2 == 0 ? 1.0 : -1.0}; }};
}

Step reversing(const Setting& setting, AxisSet axes, double imaginary) {
    const Form planned = outputForm(setting.plan);
    Step step = movingCells(planned, [grid = Indexer(planned.shape), axes, imaginary](const Coordinates& cell) {
        return Origin{grid.offset(grid.mirrored(cell, axes)), 1, imaginary};
    });
    step.form = setting.form;
    return step;
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    const bool real = setting.context->realInput;
    Offers offers;
    if (setting.onInput()) {
        if (setting.form.complex && !real)
            offers.push_back({"input-conjugated", {}, Rarity::Uncommon});
        if (plan.kind == Kind::C2C && !real)
            offers.push_back({"plan-direction", {}, Rarity::Uncommon});
        return offers;
    }
    const AxisSet all = setOf(plan.axes);
    if (setting.isNatural() && plan.kind != Kind::R2C)
        offers.push_back({"output-reversed", parametersOf(all), Rarity::Common, "The exponent has the other sign"});
    if (setting.form.complex)
        offers.push_back({"output-conjugated", {}, Rarity::Common, "Result conjugated"});
    if (!setting.isNatural())
        return offers;
    if (plan.kind == Kind::C2C && !real)
        offers.push_back({"output-reversed-conjugated", {}, Rarity::Common, "Input conjugated"});
    for (const int axis : plan.axes)
        if (plan.axes.size() > 1 && (plan.kind != Kind::R2C || axis != plan.halvedAxis()))
            offers.push_back({"output-reversed", parametersOf(1U << axis), Rarity::Rare});
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const std::string_view name = formName(mistake);
    if (name == "conjugated" && setting.form.complex)
        return Effect::of(setting, conjugating(setting.form));
    if (mistake.form == "plan-direction" && setting.plan.kind == Kind::C2C) {
        Effect effect{.plan = setting.plan.inverted()};
        // The scale stays as it was meant: if it moved too, that is a mistake of its own.
        if (effect.plan->norm == Norm::Backward || effect.plan->norm == Norm::Forward)
            effect.plan->norm = effect.plan->norm == Norm::Backward ? Norm::Forward : Norm::Backward;
        return effect;
    }
    if (mistake.form == "output-reversed" && setting.isNatural())
        return Effect{.output = reversing(setting, axesAt(mistake, 0, setting.plan.rank()), 1)};
    if (mistake.form == "output-reversed-conjugated" && setting.isNatural() && setting.plan.kind == Kind::C2C)
        return Effect{.output = reversing(setting, setOf(setting.plan.axes), -1)};
    return std::nullopt;
}

std::optional<Operations> undoing(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "output-conjugated")
        return Operations{operation::Conjugate{}};
    const operation::Reshape asPlanned{setting.plan.outputShape()};
    if (mistake.form == "output-reversed")
        return Operations{asPlanned, operation::Reverse{axesIn(axesAt(mistake, 0, setting.plan.rank()))}};
    if (mistake.form == "output-reversed-conjugated")
        return Operations{asPlanned, operation::Reverse{setting.plan.axes}, operation::Conjugate{}};
    return std::nullopt;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    Wording wording{.changesCall = true, .undo = undoing(mistake, setting)};
    const bool reversed = mistake.form == "output-reversed";
    if (reversed && axesAt(mistake, 0, plan.rank()) != setOf(plan.axes)) {
        wording.summary =
            fmt::format("The exponent has the wrong sign along {} alone, so k and -k have traded places there.",
                        axesPhrase(axesAt(mistake, 0, plan.rank())));
    } else if (reversed || mistake.form == "plan-direction" || (plan.kind == Kind::C2R && setting.isNatural())) {
        Shape lengths;
        for (const int axis : axesIn(setOf(plan.axes)))
            lengths.push_back(plan.shape[axis]);
        wording.summary = fmt::format("The exponent has the wrong sign: this is the {} transform of size {}, so k and "
                                      "-k have traded places.",
                                      plan.isInverse() ? "forward" : "inverse", formatShape(lengths));
        wording.remedy = plan.isInverse() ? "Use the inverse transform, whose exponent is positive."
                                          : "Use the forward transform, whose exponent is negative.";
    } else if (plan.kind == Kind::R2C && setting.isNatural()) {
        wording.summary =
            "Every imaginary part has the wrong sign: the exponent is exp(+i...), or the result was conjugated.";
        wording.remedy = "Use the forward transform, whose exponent is negative, and conjugate nothing.";
    } else {
        const char* what = mistake.form == "output-conjugated" ? "result" : "input";
        wording.summary = fmt::format("The {} was conjugated: each of its imaginary parts has the wrong sign.", what);
        wording.remedy = fmt::format("Don't conjugate the {}.", what);
        wording.changesCall = false;
    }
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "sign",
            .place = 60,
            .title = "the other direction, or a conjugate",
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::sign
