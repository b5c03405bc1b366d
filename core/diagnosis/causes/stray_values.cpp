#include "core/diagnosis/fit/trial.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>

// Forms:
//   output-signs (part)...   These parts are negated. A complex cell's parts are 2 offset and 2 offset + 1.
//   output-values (offset, re, im, finite)...   These cells hold that value, or NaN if `finite` is 0.
namespace ffti::causes::stray_values {
namespace {

constexpr Index mostStrays = 2;
constexpr std::size_t parametersPerValue = 4;

Offers offer(const Setting& setting) {
    if (setting.onInput() || setting.plan != setting.context->intended || !setting.isNatural())
        return {};
    const Index cell = setting.form.cells() / 3;
    return {{"output-values", parametersOf(cell, 1234.5, 0, 1), Rarity::Unsearched, "One value mistyped"},
            {"output-signs", parametersOf(cell * setting.form.width()), Rarity::Unsearched, "One sign lost"}};
}

/// Each stray part with what it holds: another part, or a value.
std::vector<std::pair<Index, Source>> straysIn(const Mistake& mistake, const Form& form) {
    std::vector<std::pair<Index, Source>> strays;
    if (mistake.form == "output-signs")
        for (std::size_t i = 0; i < mistake.parameters.size(); ++i) {
            const Index part = integerAt(mistake, i, 0, form.parts() - 1);
            strays.emplace_back(part, Source{part, -1});
        }
    if (mistake.form == "output-values")
        for (std::size_t first = 0; first < mistake.parameters.size(); first += parametersPerValue)
            for (Index which = 0; which < form.width(); ++which)
                strays.emplace_back(integerAt(mistake, first, 0, form.cells() - 1) * form.width() + which,
                                    Source{Source::unscored, numberAt(mistake, first + 3) == 0
                                                                 ? notANumber
                                                                 : numberAt(mistake, first + 1 + which)});
    return strays;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const auto strays = straysIn(mistake, setting.form);
    if (strays.empty())
        return std::nullopt;
    const bool signs = mistake.form == "output-signs";
    const Index count = std::ssize(strays) / (signs ? 1 : setting.form.width());
    return Effect{.output = Step(setting.form,
                                 [strays](Index part) {
                                     for (const auto& stray : strays)
                                         if (stray.first == part)
                                             return stray.second;
                                     return Source{part};
                                 }),
                  .fittedNumbers = signs ? 0 : count,
                  .choices = std::pow(static_cast<double>(setting.form.cells()), static_cast<double>(count)),
                  .namedParts = signs ? 0 : std::ssize(strays),
                  .locatesOnly = !signs};
}

Offers amend(const Trial& trial) {
    if (trial.roughScale() != 1)
        return {};
    const Form form = trial.program().form();
    const ObservedResult& observed = trial.observed();
    const Allowance& allowance = trial.allowance();
    const auto& worst = trial.fit().worst;
    const auto cellOf = [&](const Residual& each) { return bufferPart(trial.reading(), each.part) / form.width(); };
    // Most values must be left to match.
    Index most = std::min(mostStrays, trial.fit().scored / observed.width() / 3);
    // In a batch, that goes for each row.
    if (const Transform& plan = trial.program().plan(); batchAxes(plan) != 0)
        most = std::min(most, std::max<Index>(1, form.cells() * plan.length() / elementCount(plan.shape) / 3));
    Offers offers;
    std::vector<Index> cells;
    for (auto stray = worst.begin(); stray != worst.end() && std::ssize(cells) < most;) {
        const double slack = observed.unit(stray->part) / 2 + allowance.noise + allowance.relative * allowance.rms;
        if (stray->size < 4 * slack || bufferPart(trial.reading(), stray->part) < 0)
            break;
        cells.push_back(cellOf(*stray));
        const auto next =
            std::find_if(stray, worst.end(), [&](auto& each) { return std::ranges::count(cells, cellOf(each)) == 0; });
        // The worst of many noisy values is no stray: it has to stand clear of the next.
        const bool standsClear = next == worst.end() || stray->size > 6 * next->size;
        stray = next;
        if (!standsClear)
            continue;
        Offer signs{"output-signs", {}, Rarity::Uncommon};
        for (auto each = worst.begin(); each != next; ++each)
            if (std::abs(observed.parts()[each->part] + each->predicted) <
                0.01 * each->size + observed.unit(each->part))
                signs.parameters.push_back(static_cast<double>(bufferPart(trial.reading(), each->part)));
        if (!signs.parameters.empty())
            offers.push_back(std::move(signs));
        offers.push_back({"output-values"});
        for (const Index cell : cells) {
            const Complex value = trial.observedBuffer().cell(cell, form.complex);
            const bool finite = std::isfinite(value.real()) && (std::isfinite(value.imag()) || !observed.isComplex());
            const auto part = [](double each) { return std::isfinite(each) ? each : 0; };
            for (const double parameter : parametersOf(cell, part(value.real()), part(value.imag()), finite))
                offers.back().parameters.push_back(parameter);
        }
    }
    return offers;
}

/// The screen wants more hits than misses, and a result that is mostly empty has few hits to give.
Offers infer(const Trial& trial) {
    return trial.program().length() == 0 ? amend(trial) : Offers();
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Form& form = setting.form;
    const auto strays = straysIn(mistake, form);
    const bool signs = mistake.form == "output-signs";
    Highlight highlight{"The stray values"};
    std::vector<std::string> faults;
    for (auto stray = strays.begin(); stray != strays.end(); stray += signs ? 1 : form.width()) {
        const Index cell = stray->first / form.width();
        const std::string place = formatCell(cell, form.shape);
        highlight.outputCells.push_back(cell);
        if (signs)
            faults.push_back(fmt::format("the {} at {} has the wrong sign",
                                         !form.complex           ? "value"
                                         : stray->first % 2 == 0 ? "real part"
                                                                 : "imaginary part",
                                         place));
        else if (std::isnan(stray->second.factor))
            faults.push_back(fmt::format("the value at {} is not a finite number", place));
        else
            faults.push_back(
                fmt::format("the value at {} reads {}", place,
                            formatValue({stray->second.factor, form.complex ? stray[1].second.factor : 0})));
    }
    return {.summary = fmt::format("All other values match, but {}.", listed(faults)),
            .remedy = "If the numbers were copied by hand, compare a saved file instead. If the stray is still there, "
                      "look for a write out of bounds.",
            .highlight = highlight};
}

} // namespace

Cause cause() {
    return {.id = "stray-values",
            .place = 180,
            .title = "one or two stray values",
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .amend = amend,
            .infer = infer};
}

} // namespace ffti::causes::stray_values
