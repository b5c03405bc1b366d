#include "core/diagnosis/model/phrases.h"

// Never searched for: a strict comparison names it when all that is there agrees.
// Forms:
//   output-values (count)   Only this many cells are there.
//   output-parts            Only real parts are there.
namespace ffti::causes::truncated {
namespace {

Offers offer(const Setting&) {
    return {};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form != "output-values" && mistake.form != "output-parts")
        return std::nullopt;
    return Effect{.output = Step(setting.form), .describesOnly = true};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Index cells = elementCount(setting.context->intended.outputShape());
    Wording wording{.summary = "The result is not whole without them.",
                    .proof = "All that is there agrees, and a strict comparison needs the rest too."};
    if (mistake.form == "output-values") {
        wording.summary = fmt::format("Only {} of the {} values are there.", integerAt(mistake, 0, 0, cells), cells);
        wording.remedy = fmt::format("Write all {} values, and check that the program ran to its end.", cells);
    }
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "truncated",
            .place = 200,
            .title = "values or a part missing",
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::truncated
