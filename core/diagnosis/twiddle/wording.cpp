#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/twiddle/forms.h"

#include <cmath>

namespace ffti::causes::twiddle {
namespace {

using stages::Stage;
using std::numbers::pi;

struct Fault {
    std::string what;
    std::string remedy;
};

Fault faultOfAngles(double factor, const StageSite& site) {
    for (const NamedFactor& named : namedFactors)
        if (named.factor == factor)
            return {named.fault, named.remedy};
    constexpr double furthestPi = 0.05;
    if (site.stageSize == 0 && std::abs(factor - 1) < furthestPi)
        return {fmt::format("your pi is {:.9g}", factor * pi),
                "Take pi from the language's own constant, in full precision."};
    return {
        fmt::format("your twiddles' angles are {:.7g} times what they should be", factor),
        "Use the angle 2 pi k / m, where m is the size of the stage. From a table for the size N, take entry k N / m."};
}

Fault faultOfMeasured(const Mistake& mistake, const StageSite& site, int sign) {
    const auto measured = measuredIn(mistake, site);
    const Stage stage{site.stageSize, std::min(stages::radixOf(*site.algorithm), site.stageSize)};
    constexpr std::size_t mostListed = 3;
    std::vector<std::string> wrong;
    for (const auto& [index, value] : std::span(measured).first(std::min(measured.size(), mostListed))) {
        const Index exponent = stage.exponentOf(index);
        const Complex right = turnedBy(static_cast<double>(exponent) / static_cast<double>(stage.size), sign);
        const auto tidy = [](Complex each) {
            return formatValue({std::round(each.real() * 1e9) / 1e9 + 0.0, std::round(each.imag() * 1e9) / 1e9});
        };
        wrong.push_back(fmt::format("twiddle {} is {} where {} is right", exponent, tidy(value), tidy(right)));
    }
    if (measured.size() > mostListed)
        wrong.push_back(fmt::format("{} more are off", measured.size() - mostListed));
    return {listed(wrong),
            fmt::format("Make twiddle k of that stage exp({}2 pi i k / {}), and check the table and its index.",
                        sign < 0 ? "-" : "+", stage.size)};
}

Fault faultOf(const Mistake& mistake, const StageSite& site, const Transform& plan) {
    const std::string_view form = formName(mistake);
    if (form == "angle" || form == "fitted-angle")
        return faultOfAngles(numberAt(mistake, firstOwn), site);
    if (form == "measured")
        return faultOfMeasured(mistake, site, signOf(plan));
    if (form == "size-off")
        return {
            fmt::format("your angles are divided by the size {} 1", numberAt(mistake, firstOwn) < 0 ? "minus" : "plus"),
            "Divide the angle by the size itself. A linspace that includes its end point divides by one less."};
    if (form == "whole-size")
        return {"your angles are divided by N, not by the stage's own size",
                "Use the angle 2 pi k / m, where m is the size of the stage. From a table for N, take entry k N / m."};
    if (form == "one-on")
        return {"your twiddles are one step ahead",
                "Start each group with the twiddle 1, and advance it after its use."};
    if (form == "not-reset")
        return {"the twiddle runs on from one group to the next",
                "Set the twiddle back to 1 at the start of each group."};
    if (form.starts_with("swapped"))
        return {"the sine and the cosine of your twiddles are swapped", "Take the cosine for the twiddle's real part."};
    if (form == "no-sine")
        return {"your twiddles have no imaginary parts", "Keep each twiddle in a complex type, with its sine."};
    if (form == "recurrence")
        return {"the twiddle's new real part is used to compute its new imaginary part",
                "Keep the twiddle's old real part in a temporary while you advance it."};
    const std::string remedy = fmt::format("Compute and store the twiddles in {} precision.", nameOf(plan.precision));
    if (form == "cut")
        return {"your twiddles are cut to whole numbers", remedy};
    const double step = numberAt(mistake, firstOwn);
    if (step == 0)
        return {"your twiddles are floats", remedy};
    if (step == 1)
        return {"your twiddles are rounded to whole numbers", remedy};
    return {fmt::format("your twiddles are rounded to {}", counted(std::lround(-std::log10(step)), "decimal")), remedy};
}

} // namespace

Wording describe(const Mistake& mistake, const Setting& setting) {
    const StageSite site = StageSite::of(mistake, setting.plan);
    const Fault fault = faultOf(mistake, site, setting.plan);
    return {.summary = fmt::format("{} {}. {}", site.opening(setting.plan), fault.what, site.closing()),
            .remedy = fault.remedy};
}

} // namespace ffti::causes::twiddle
