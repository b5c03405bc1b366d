#include "core/diagnosis/fit/stage_site.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/stages/meeting.h"

#include <cmath>
#include <numbers>
#include <numeric>

// Every form starts with a StageSite. The right twiddle is exp(sign 2 pi i k / m), in a stage or a sum of size m.
//   plan-angle (factor), plan-fitted-angle (factor)   The angles are that many times as large.
//   plan-size-off (by)      m + by stands for m.
//   plan-whole-size         N stands for m.
//   plan-one-on             k + 1 stands for k.
//   plan-swapped            The sine stands for the cosine, and the cosine for the sine.
//   plan-swapped-unsigned   The same, with the exponent's sign left on the imaginary part.
//   plan-not-reset          The twiddle isn't set back to 1 for each group.
//   plan-no-sine            The imaginary part is left out.
//   plan-rounded (step)     Each part is rounded to a multiple of the step, or to a float if that is 0.
//   plan-cut                Each part is cut to a whole number.
//   plan-recurrence         Each twiddle comes from the last by a product whose real part is stored too early.
//   plan-measured ((index, re, im)...)   These twiddles of the stage have these values.
namespace ffti::causes::twiddle {
namespace {

using stages::Stage;
using stages::StagedFft;
using std::numbers::pi;

constexpr std::size_t firstOwn = StageSite::parameterCount;
/// A direct sum with rounded twiddles has no quick algorithm.
constexpr Index longestPlainSum = 256;

const std::array usualPis{3.14,    3.141,    3.142,     3.1415,   3.1416,
                          3.14159, 3.141592, 3.1415926, 22.0 / 7, static_cast<double>(static_cast<float>(pi))};

struct NamedFactor {
    double factor;
    const char* fault;
    const char* remedy;
};
constexpr std::array<NamedFactor, 5> namedFactors{{
    {-1, "your twiddles are conjugated", "Give the twiddles' angles the same sign in every stage."},
    {0, "every twiddle is 1, as if its angle were 0",
     "Compute the angle in floating point, since k / m in integers is 0, and advance the twiddle with k."},
    {0.5, "your twiddles' angles are half of what they should be",
     "Use the angle 2 pi k / m, where m is the whole size, or pi k over half of it."},
    {2, "your twiddles' angles are twice what they should be",
     "Use the angle 2 pi k / m, where m is the whole size and not half of it."},
    {180 / pi, "your twiddles' angles are in degrees", "Give sin and cos their angles in radians."},
}};

/// A twiddle, from its exponent k and the sizes m and N.
using Rule = std::function<Complex(double k, double size, double length, int sign)>;

Complex turnedBy(double turns, int sign) {
    return std::polar(1.0, sign * 2 * pi * turns);
}

Rule changingParts(const std::function<double(double)>& change) {
    return [change](double k, double size, double, int sign) {
        const Complex right = turnedBy(k / size, sign);
        return Complex(change(right.real()), change(right.imag()));
    };
}

/// For the forms that multiply every angle alike.
std::optional<double> angleFactorOf(const Mistake& mistake, double size) {
    if (mistake.form == "plan-angle" || mistake.form == "plan-fitted-angle")
        return numberAt(mistake, firstOwn);
    if (mistake.form == "plan-size-off")
        return size / (size + static_cast<double>(integerAt(mistake, firstOwn, -1, 1)));
    return std::nullopt;
}

/// Empty for a form that has no rule for one twiddle by itself.
Rule ruleOf(const Mistake& mistake) {
    if (angleFactorOf(mistake, 2))
        return [mistake](double k, double size, double, int sign) {
            return turnedBy(*angleFactorOf(mistake, size) * k / size, sign);
        };
    if (mistake.form == "plan-whole-size")
        return [](double k, double, double length, int sign) { return turnedBy(k / length, sign); };
    if (mistake.form == "plan-one-on")
        return [](double k, double size, double, int sign) { return turnedBy((k + 1) / size, sign); };
    if (mistake.form == "plan-swapped")
        return [](double k, double size, double, int sign) {
            const Complex right = turnedBy(k / size, sign);
            return Complex(right.imag(), right.real());
        };
    if (mistake.form == "plan-swapped-unsigned")
        return [](double k, double size, double, int sign) {
            const Complex unturned = turnedBy(k / size, 1);
            return Complex(unturned.imag(), sign * unturned.real());
        };
    if (mistake.form == "plan-no-sine")
        return [](double k, double size, double, int sign) { return Complex(turnedBy(k / size, sign).real()); };
    if (mistake.form == "plan-cut")
        return changingParts([](double part) { return std::trunc(part); });
    if (mistake.form != "plan-rounded")
        return {};
    return changingParts([step = numberAt(mistake, firstOwn)](double part) {
        return step == 0 ? static_cast<float>(part) : step * std::round(part / step);
    });
}

stages::LineTransform plainSums(const Rule& rule, Index length, int sign) {
    stages::Line table;
    const auto size = static_cast<double>(length);
    for (Index k = 0; k < length; ++k)
        table.push_back(rule(static_cast<double>(k), size, size, sign));
    return [table, length](const stages::Line& input) {
        stages::Line result(length);
        for (Index k = 0; k < length; ++k)
            for (Index n = 0; n < length; ++n)
                result[k] += product(input[n], table[k * n % length]);
        return result;
    };
}

std::optional<Effect> effectOnSums(const Mistake& mistake, const StageSite& site, const Transform& plan) {
    Kernel kernel{site.axes};
    if (angleFactorOf(mistake, 2)) {
        kernel.transformOf = [mistake](Index length, int sign) {
            const long double factor = *angleFactorOf(mistake, static_cast<double>(length));
            return stages::sumsAtAngle(length, sign * 2 * std::numbers::pi_v<long double> * factor / length);
        };
    } else {
        const Rule rule = ruleOf(mistake);
        const auto isLong = [&](int axis) { return plan.shape[axis] > longestPlainSum; };
        if (!rule || std::ranges::any_of(axesIn(site.axes), isLong))
            return std::nullopt;
        kernel.transformOf = [rule](Index length, int sign) { return plainSums(rule, length, sign); };
    }
    return effectOfKernel(kernel, plan, carelessRounding(plan));
}

void stepWithEarlyStore(Stage& stage, const StagedFft& fft) {
    const Complex step = turnedBy(1 / static_cast<double>(stage.size), fft.sign);
    Complex twiddle = 1;
    for (Complex& each : stage.twiddles) {
        each = twiddle;
        twiddle.real(twiddle.real() * step.real() - twiddle.imag() * step.imag());
        twiddle.imag(twiddle.real() * step.imag() + twiddle.imag() * step.real());
    }
}

std::vector<std::pair<Index, Complex>> measuredIn(const Mistake& mistake, const StageSite& site) {
    const Index radix = std::min(stages::radixOf(site.algorithm.value()), site.stageSize);
    const Index count = radix > 0 ? site.stageSize / radix * (radix - 1) : 0;
    std::vector<std::pair<Index, Complex>> twiddles;
    for (std::size_t first = firstOwn; first < mistake.parameters.size(); first += 3)
        twiddles.emplace_back(integerAt(mistake, first, 0, count - 1),
                              Complex(numberAt(mistake, first + 1), numberAt(mistake, first + 2)));
    return twiddles;
}

std::optional<Effect> effectOnStages(const Mistake& mistake, const StageSite& site, const Transform& plan) {
    if (mistake.form == "plan-measured") {
        const auto measured = measuredIn(mistake, site);
        if (measured.empty())
            return std::nullopt;
        Effect effect = site.spoiling(plan, [measured](Stage& stage, const StagedFft&) {
            for (const auto& [index, value] : measured)
                stage.twiddles.at(index) = value;
        });
        effect.fittedNumbers = std::ssize(measured);
        return effect;
    }
    if (mistake.form == "plan-recurrence" && stages::radixOf(*site.algorithm) == 2)
        return site.spoiling(plan, stepWithEarlyStore);
    if (mistake.form == "plan-not-reset" && stages::radixOf(*site.algorithm) == 2)
        return site.spoiling(plan, [](Stage& stage, const StagedFft& fft) {
            // The largest stage has one group, and so nothing to set back.
            if (stage.size < std::ssize(fft.order))
                stage.butterfly = stages::Butterfly::TwiddleNotReset;
        });
    const Rule rule = ruleOf(mistake);
    if (!rule)
        return std::nullopt;
    return site.spoiling(plan, [rule](Stage& stage, const StagedFft& fft) {
        for (Index i = 0; i < std::ssize(stage.twiddles); ++i)
            stage.twiddles[i] = rule(static_cast<double>(stage.exponentOf(i)), static_cast<double>(stage.size),
                                     static_cast<double>(fft.order.size()), fft.sign);
    });
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const StageSite site = StageSite::of(mistake, setting.plan);
    if (!site.fits(setting.plan))
        return std::nullopt;
    auto found =
        site.algorithm ? effectOnStages(mistake, site, setting.plan) : effectOnSums(mistake, site, setting.plan);
    if (found && mistake.form == "plan-fitted-angle")
        found->fittedNumbers = 1;
    return found;
}

Offers offer(const Setting& setting) {
    const auto everywhere = plantingSite(setting);
    if (!everywhere)
        return {};
    StageSite ofSize8 = *everywhere;
    ofSize8.stageSize = std::min<Index>(8, setting.plan.shape[setting.plan.halvedAxis()] / 2);
    Offers offers{ofSize8.offer("plan-angle", {-1}, Rarity::Unsearched),
                  everywhere->offer("plan-angle", {3.14 / pi}, Rarity::Unsearched),
                  everywhere->offer("plan-angle", {0}, Rarity::Unsearched)};
    offers[0].title = "Twiddles conjugated in one stage";
    offers[1].title = "Pi taken as 3.14";
    offers[2].title = "Integer division in the twiddles' angles";
    return offers;
}

/// The faults that need no fitted number.
void addListed(Offers& offers, const StageSite& site) {
    for (const NamedFactor& named : namedFactors) {
        // Conjugated everywhere, it is the cause `sign`.
        if (named.factor == -1 && site.stageSize == 0)
            continue;
        // In a direct sum, other angles give bins of a padded or a folded input, which is likelier.
        const bool resamples = !site.algorithm && named.factor != 0;
        offers.push_back(site.offer("plan-angle", {named.factor}, resamples ? Rarity::Rare : Rarity::Uncommon));
    }
    if (site.stageSize != 0)
        return;
    for (const double usual : usualPis)
        offers.push_back(site.offer("plan-angle", {usual / pi}));
    for (const double by : {-1, 1})
        offers.push_back(site.offer("plan-size-off", {by}));
    for (const double step : {1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 0.0})
        offers.push_back(site.offer("plan-rounded", {step}));
    offers.push_back(site.offer("plan-cut"));
    if (!site.algorithm)
        return;
    for (const char* form : {"plan-whole-size", "plan-one-on", "plan-swapped", "plan-swapped-unsigned", "plan-no-sine",
                             "plan-recurrence", "plan-not-reset"})
        offers.push_back(site.offer(form));
}

/// The factor near 1 by which all angles are off, by Gauss and Newton's method.
std::optional<Offer> fittedAngle(const StageSite& site, const LineSample& line, const Setting& setting) {
    const auto residualAt = [&](double factor) {
        const Offer tried = site.offer("plan-angle", {factor});
        const Kernel kernel = *effect({"twiddle", tried.form, tried.parameters}, setting)->kernel;
        return line.residualOf(kernel.transformOf(line.length(), line.sign)(line.input));
    };
    const auto dot = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    constexpr int steps = 5;
    constexpr double nudge = 1e-9;
    double factor = 1;
    for (int step = 0; step < steps; ++step) {
        const std::vector<double> residual = residualAt(factor);
        std::vector<double> slope = residualAt(factor + nudge);
        std::ranges::transform(slope, residual, slope.begin(), std::minus{});
        const double along = dot(slope, residual);
        // Unless the angle accounts for most of the error from the start, something else is wrong.
        if (step == 0 && !(2 * along * along > dot(slope, slope) * dot(residual, residual)))
            return std::nullopt;
        factor -= nudge * along / dot(slope, slope);
        if (!std::isfinite(factor))
            return std::nullopt;
    }
    return site.offer("plan-fitted-angle", {factor});
}

/// What the stage's twiddles were measured to be: first by the rules that they might follow, then one by one.
void addMeasured(Offers& listed, Offers& fitted, StageSite site, const LineSample& line) {
    const StagedFft right(*site.algorithm, line.length(), line.sign);
    for (const stages::MeasuredStage& found : stages::measureTwiddles(right, line.input, line.observed, line.noise)) {
        const Stage& stage = right.stages[found.stage];
        site.stageSize = stage.size;
        addListed(listed, site);
        std::vector<double> wrong;
        for (Index i = 0; i < std::ssize(stage.twiddles); ++i)
            if (found.twiddles[i] != stage.twiddles[i])
                wrong.insert(wrong.end(), {static_cast<double>(i), found.twiddles[i].real(), found.twiddles[i].imag()});
        if (stage.span() > 2) {
            const double turns = std::arg(found.twiddles[stage.twiddleIndex(1, 1)]) / (line.sign * 2 * pi);
            fitted.push_back(site.offer("plan-fitted-angle", {turns * static_cast<double>(stage.size)}));
        }
        fitted.push_back(site.offer("plan-measured", wrong, Rarity::Common));
    }
}

/// A result that isn't whole can't be run backwards. But one wrong twiddle reaches only the bins that share its index,
/// in proportion to how wrong it is, so the worst bin tells which twiddle of each stage to fit.
void addSingleTwiddles(Offers& fitted, StageSite site, const LineSample& line) {
    const StagedFft right(*site.algorithm, line.length(), line.sign);
    const stages::Line meant = right(line.input);
    const auto known = [](double part) { return std::isfinite(part) ? part : 0; };
    stages::Line errors;
    for (Index bin = 0; bin < line.length(); ++bin) {
        const Complex error = line.observed[bin] - meant[bin];
        errors.emplace_back(known(error.real()), known(error.imag()));
    }
    const Index worst =
        std::ranges::max_element(errors, {}, [](Complex each) { return std::norm(each); }) - errors.begin();
    for (std::size_t stage = 0; stage < right.stages.size(); ++stage) {
        const Index index = worst % right.stages[stage].span();
        StagedFft nudged = right;
        nudged.stages[stage].twiddles[index] += 1;
        const stages::Line moved = nudged(line.input);
        Complex products;
        double squares = 0;
        for (Index bin = 0; bin < line.length(); ++bin)
            if (std::isfinite(std::abs(line.observed[bin]))) {
                products += errors[bin] * std::conj(moved[bin] - meant[bin]);
                squares += std::norm(moved[bin] - meant[bin]);
            }
        const Complex value = right.stages[stage].twiddles[index] + products / squares;
        site.stageSize = right.stages[stage].size;
        // Any value would fit one wrong bin, and a twiddle has the size 1.
        if (std::abs(std::abs(value) - 1) < 1e-3)
            fitted.push_back(
                site.offer("plan-measured", parametersOf(index, value.real(), value.imag()), Rarity::Common));
    }
}

/// Many faults keep a real input's spectrum symmetric, so that its half can be run backwards too. What that suggests is
/// then tried on the half alone.
LineSample withMirroredHalf(LineSample line) {
    for (Index bin = line.length() / 2 + 1; bin < line.length(); ++bin)
        if (std::isnan(line.observed[bin].real()))
            line.observed[bin] = std::conj(line.observed[line.length() - bin]);
    return line;
}

Offers inferOn(const LineSample& line, AxisSet axes, const Trial& trial) {
    const Setting setting = trial.program().next(BufferId::Input);
    std::vector<StageSite> sites = stageSitesFor(line, setting.plan, axes);
    sites.push_back({axes});
    const LineSample completed = setting.plan.kind == Kind::R2C ? withMirroredHalf(line) : line;
    Offers listed;
    Offers fitted;
    for (const StageSite& site : sites) {
        addListed(listed, site);
        if (site.stageSize != 0 || trial.program().length() > 0)
            continue;
        if (auto found = fittedAngle(site, line, setting))
            fitted.push_back(std::move(*found));
        if (site.algorithm && completed.isWhole())
            addMeasured(listed, fitted, site, completed);
        if (site.algorithm == stages::Algorithm::Radix2Time && !line.isWhole())
            addSingleTwiddles(fitted, site, line);
    }
    const Cause& twiddle = causeNamed("twiddle");
    Offers offers = reproducing(line, trial, twiddle, listed);
    std::ranges::move(reproducing(line, trial, twiddle, fitted), std::back_inserter(offers));
    return offers;
}

Offers infer(const Trial& trial) {
    return inferKernels(trial, inferOn);
}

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

Wording describe(const Mistake& mistake, const Setting& setting) {
    const StageSite site = StageSite::of(mistake, setting.plan);
    const Fault fault = faultOf(mistake, site, setting.plan);
    return {.summary = fmt::format("{} {}. {}", site.opening(setting.plan), fault.what, site.closing()),
            .remedy = fault.remedy};
}

} // namespace

Cause cause() {
    return {.id = "twiddle",
            .place = 178,
            .title = "wrong twiddle factors",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::twiddle
