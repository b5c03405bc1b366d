#include "core/diagnosis/stages/meeting.h"
#include "core/diagnosis/twiddle/forms.h"

#include <cmath>
#include <numeric>

namespace ffti::causes::twiddle {
namespace {

using stages::Stage;
using stages::StagedFft;
using std::numbers::pi;

const std::array usualPis{3.14,    3.141,    3.142,     3.1415,   3.1416,
                          3.14159, 3.141592, 3.1415926, 22.0 / 7, static_cast<double>(static_cast<float>(pi))};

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

} // namespace

Offers infer(const Trial& trial) {
    return inferKernels(trial, inferOn);
}

Offers inferOneStage(const Trial& trial) {
    return inferKernels(trial, [](const LineSample& line, AxisSet axes, const Trial& whole) {
        const Transform& plan = whole.program().plan();
        const LineSample completed = plan.kind == Kind::R2C ? withMirroredHalf(line) : line;
        Offers listed;
        Offers fitted;
        for (const StageSite& site : stageSitesFor(line, plan, axes))
            if (site.stageSize == 0 && completed.isWhole())
                addMeasured(listed, fitted, site, completed);
        return reproducing(line, whole, causeNamed("twiddle"), listed);
    });
}

} // namespace ffti::causes::twiddle
