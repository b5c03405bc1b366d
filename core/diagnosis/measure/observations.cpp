#include "core/diagnosis/measure/observations.h"

#include "core/diagnosis/fit/counts.h"
#include "core/diagnosis/fit/phase_ramp.h"
#include "core/diagnosis/measure/location.h"
#include "core/diagnosis/model/phrases.h"
#include "core/support/text.h"

#include <cmath>
#include <numbers>

namespace ffti::causes {
namespace {

using Entry = Contrast::Entry;

/// A relation is worth telling if it leaves at most this share of the difference, and this error.
constexpr double largestShareLeft = 0.2;
constexpr double largestErrorLeft = 0.1;
constexpr Index fewestValues = 3;
/// A larger error is no noise, whatever it is in counts.
constexpr double largestErrorOfCounts = 0.5;

/// How two arrays are related in size and phase, over their finite cells.
class Relation {
public:
    explicit Relation(const Contrast& contrast) : contrast_(contrast) {
        for (const Entry& entry : contrast.entries)
            if (entry.isFinite())
                entries_.push_back(entry);
        meant_ = sumOf([](const Entry& each) { return std::norm(each.meant); });
        seen_ = sumOf([](const Entry& each) { return std::norm(each.seen); });
        error_ = std::sqrt(sumOf([](const Entry& each) { return std::norm(each.seen - each.meant); }) / meant_);
    }

    bool canTell() const {
        return std::isnormal(meant_) && std::isnormal(seen_) &&
               std::ranges::count_if(entries_, &Entry::isClear) >= fewestValues;
    }

    std::optional<std::string> constantRatio() const {
        Complex factor = sumOf([](const Entry& each) { return each.seen * std::conj(each.meant); }) / meant_;
        const double left = leftBy([&](const Entry& each) { return std::norm(each.seen - factor * each.meant); });
        if (!isClose(left))
            return std::nullopt;
        if (std::abs(factor.imag()) <= 2 * left * std::abs(factor))
            factor = factor.real();
        const double size = std::abs(factor);
        std::string ratio = formatValue(factor);
        if (factor.imag() == 0 && size < 0.9)
            ratio += fmt::format(", which is 1/{:.6g}", 1 / factor.real());
        if (std::abs(factor - 1.0) < 1e-4)
            ratio = fmt::format("within {} of 1", formatError(std::abs(factor - 1.0)));
        return fmt::format("Observed over expected is one factor, {}, {}.", ratio, closeness(left));
    }

    std::optional<std::string> equalMagnitudes() const {
        const double gain = std::sqrt(seen_ / meant_);
        const double left =
            leftBy([&](const Entry& each) { return std::pow(std::abs(each.seen) - gain * std::abs(each.meant), 2); });
        if (!isClose(left))
            return std::nullopt;
        return fmt::format("The magnitudes are right{}, {}: only the {} differ.", butFor(gain, left), closeness(left),
                           contrast_.complex ? "phases" : "signs");
    }

    std::optional<std::string> phaseRamp(const Transform& plan) const {
        const Indexer indexer(contrast_.shape);
        std::vector<PhaseSample> samples;
        for (const Entry& entry : entries_)
            if (entry.isClear())
                samples.push_back(
                    {indexer.cell(entry.cell), std::arg(entry.seen / entry.meant), std::norm(entry.meant)});
        if (!contrast_.complex || contrast_.sampled || std::ssize(samples) < 2 * fewestValues)
            return std::nullopt;
        const auto [ramp, left] = fitPhaseRamp(samples, plan, Frequencies::NyquistNegative);
        if (!isClose(left))
            return std::nullopt;
        std::vector<std::string> delays;
        for (const int axis : plan.axes)
            delays.push_back(fmt::format("{:.4g}", std::round(ramp.delays[axis] * 1e4) / 1e4 + 0.0));
        return fmt::format("The difference of the phases is a ramp, as a delay of {} samples gives.", listed(delays));
    }

    /// Each value is its own multiple of what was meant, and the phases are right.
    std::optional<std::string> realRatios(std::string_view subject) const {
        std::vector<double> ratios;
        for (const Entry& entry : entries_)
            if (entry.isClear())
                ratios.push_back((entry.seen / entry.meant).real());
        std::ranges::sort(ratios);
        if (contrast_.complex && !keepsPhases())
            return std::nullopt;
        if (const auto levels = levelsOf(ratios))
            return fmt::format("{} is piecewise constant: {}.", subject, *levels);
        // Any two real arrays have real ratios, but they seldom share every sign.
        if (ratios.front() < 0 || (!contrast_.complex && ratios.size() < 12))
            return std::nullopt;
        return fmt::format("{} is real and varies from {:.3g} to {:.3g}: the {} are right.", subject,
                           ratios.front() + 0.0, ratios.back(), contrast_.complex ? "phases" : "signs");
    }

    /// "values" if whole cells moved, "numbers" if their parts or signs did too.
    std::optional<std::string> reordering() const {
        if (contrast_.sampled || entries_.size() < contrast_.entries.size())
            return std::nullopt;
        const double gain = std::sqrt(seen_ / meant_);
        const double slack = 2 * std::max(1.0, 1 / gain) * std::ranges::max(entries_, {}, &Entry::allowed).allowed;
        const auto sameOnceSorted = [&](const std::function<std::vector<double>(Complex)>& keysOf) {
            std::vector<double> meant;
            std::vector<double> seen;
            for (const Entry& entry : entries_) {
                std::ranges::copy(keysOf(entry.meant), std::back_inserter(meant));
                std::ranges::copy(keysOf(entry.seen / gain), std::back_inserter(seen));
            }
            std::ranges::sort(meant);
            std::ranges::sort(seen);
            return std::ranges::equal(meant, seen, [&](double a, double b) { return std::abs(a - b) <= slack; });
        };
        // Sorted, any two long arrays are much alike.
        if (slack > 0.01)
            return std::nullopt;
        // Values that differ by little more than the slack would pass in the order that they have.
        if (error_ < 10 * slack)
            return std::nullopt;
        if (!sameOnceSorted([](Complex value) { return std::vector{std::abs(value.real()), std::abs(value.imag())}; }))
            return std::nullopt;
        if (sameOnceSorted([](Complex value) { return std::vector{value.real() + value.imag() / std::numbers::pi}; }))
            return fmt::format("the same values in another order{}", butFor(gain, slack));
        return fmt::format("the same numbers{}, with their signs or places changed", butFor(gain, slack));
    }

    std::optional<std::string> energy() const {
        const double gain = std::sqrt(seen_ / meant_);
        if (contrast_.sampled || error_ < 0.05)
            return std::nullopt;
        if (std::abs(gain - 1) < 1e-4)
            return "The total energy is right, so the values were mixed or turned, and nothing was lost or scaled.";
        if (gain > 2 || gain < 0.5)
            return fmt::format("The observed values are {:.3g} times as large as the expected ones, in RMS.", gain);
        return std::nullopt;
    }

private:
    template <typename Term>
    std::invoke_result_t<Term, const Entry&> sumOf(Term term) const {
        std::invoke_result_t<Term, const Entry&> sum{};
        for (const Entry& entry : entries_)
            sum += entry.weight * term(entry);
        return sum;
    }

    template <typename Term>
    double leftBy(Term squaredDifference) const {
        return std::sqrt(sumOf(squaredDifference) / seen_);
    }

    /// A large mean fits any relation, so the rest must fit it too.
    bool isClose(double left) const {
        const double largest =
            std::norm(std::ranges::max(entries_, {}, [](const Entry& each) { return std::norm(each.meant); }).meant);
        const double rest = std::sqrt(std::max(0.0, 1 - largest / meant_));
        return left < largestErrorLeft * rest && left < largestShareLeft * error_;
    }

    bool keepsPhases() const {
        const double left = leftBy([](const Entry& each) {
            const double size = std::abs(each.meant);
            return size > each.allowed ? std::pow((each.seen * std::conj(each.meant)).imag() / size, 2)
                                       : std::norm(each.seen);
        });
        return isClose(left);
    }

    /// "0.5 for 2 values and 1 for 30", if the sorted ratios take two or three values.
    static std::optional<std::string> levelsOf(const std::vector<double>& ratios) {
        constexpr std::size_t mostLevels = 3;
        const double slack = 0.01 * std::max(std::abs(ratios.front()), std::abs(ratios.back()));
        std::vector<std::string> levels;
        for (auto first = ratios.begin(); first != ratios.end() && levels.size() <= mostLevels;) {
            const auto end = std::upper_bound(first, ratios.end(), *first + slack);
            const double level = first[(end - first) / 2];
            levels.push_back(
                fmt::format("{:.4g} for {}", std::abs(level) < slack ? 0 : level, counted(end - first, "value")));
            first = end;
        }
        if (levels.size() < 2 || levels.size() > mostLevels || ratios.size() < 3 * levels.size())
            return std::nullopt;
        return listed(levels);
    }

    static std::string closeness(double left) {
        if (left == 0)
            return "exactly";
        return fmt::format("to within {}", left < 1e-4 ? formatError(left) : formatPercent(left));
    }

    static std::string butFor(double gain, double left) {
        return std::abs(gain - 1) <= 2 * left + 1e-5 ? "" : fmt::format(" but for a factor of {:.5g}", gain);
    }

    const Contrast& contrast_;
    std::vector<Entry> entries_;
    double meant_ = 0;
    double seen_ = 0;
    double error_ = 0;
};

void addNonFinite(std::vector<Observation>& observations, const Contrast& result) {
    std::vector<Index> cells;
    for (const Entry& entry : result.entries)
        if (!entry.isFinite())
            cells.push_back(entry.cell);
    if (cells.empty())
        return;
    std::string message =
        fmt::format("{} of the {} values {} NaN or infinite, the first at {}.", cells.size(), result.entries.size(),
                    cells.size() == 1 ? "is" : "are", formatCell(cells[0], result.shape));
    if (result.sampled)
        message = "Some values are NaN or infinite.";
    observations.push_back({"non-finite", message, {"NaN or infinite", {}, thinned(cells)}});
}

/// Returns whether one relation holds for all values alike, which leaves little more to say.
bool addRelation(std::vector<Observation>& observations, const Contrast& result, const Transform& plan) {
    const Relation relation(result);
    if (!relation.canTell())
        return false;
    const auto add = [&](const char* id, const std::optional<std::string>& message) {
        if (message)
            observations.push_back({id, *message});
        return message.has_value();
    };
    if (add("ratio", relation.constantRatio()))
        return true;
    if (add("magnitudes", relation.equalMagnitudes()))
        return add("phase-ramp", relation.phaseRamp(plan));
    if (const auto reordering = relation.reordering())
        return add("reordered", fmt::format("These are {}.", *reordering));
    if (!add("ratio", relation.realRatios("Observed over expected")))
        add("energy", relation.energy());
    return false;
}

void addImpliedInput(std::vector<Observation>& observations, const Trial& intended) {
    const auto input = contrastOfInput(intended);
    if (!input)
        return;
    const auto add = [&](const std::string& message, Highlight highlight = {}) {
        observations.push_back({"implied-input", message, std::move(highlight)});
    };
    const auto hasImaginaryPart = [](const Entry& entry) { return std::abs(entry.seen.imag()) > entry.allowed; };
    const bool spectrum = !intended.program().plan().isInverse();
    if (intended.problem().context().realInput && spectrum && std::ranges::any_of(input->entries, hasImaginaryPart)) {
        observations.push_back({"symmetry",
                                "A real input gives X[-k] = conj(X[k]), and this result breaks that symmetry: "
                                "no real input at all would give it."});
        return;
    }
    const char* opening = "This is the right transform of another input";
    if (const auto location = locationOf(*input, "sample")) {
        add(fmt::format("{}. {}", opening, location->label), {"The samples that differ", location->outputCells, {}});
        return;
    }
    const Relation relation(*input);
    if (!relation.canTell())
        return;
    if (const auto reordering = relation.reordering())
        add(fmt::format("{}, which has {}.", opening, *reordering));
    else if (const auto ratios = relation.realRatios("Its ratio to yours"))
        add(fmt::format("{}. {}", opening, *ratios));
}

} // namespace

Observation roundingObservation(double error, const Transform& transform) {
    const double typical = typicalRounding(transform);
    std::string size = fmt::format("about {:.0f} times", error / typical);
    if (error < 1.5 * typical)
        size = "no more than about";
    return {"rounding",
            fmt::format("The difference is small enough to be rounding: {} the {} that FFTW makes in {} precision.",
                        size, formatError(typical), nameOf(transform.precision))};
}

std::vector<Observation> observationsOf(const Trial& intended, const Contrast& result, bool ofImpliedInput) {
    const Fit& fit = intended.fit();
    const Transform& plan = intended.program().plan();
    std::vector<Observation> observations;
    if (result.entries.empty())
        return observations;
    if (fit.nonFinite == 0 && fit.error <= carelessRounding(plan))
        observations.push_back(roundingObservation(fit.error, plan));
    else if (intended.holds() && fit.printedTolerance > 0 && !intended.problem().criteria().format)
        observations.push_back({"digits", "The difference is no more than rounding to the printed digits leaves."});
    const auto& format = intended.problem().criteria().format;
    if (const auto count = format && isFixedPoint(*format) ? countOf(intended.observed()) : std::nullopt;
        count && fit.error > 0 && fit.error < largestErrorOfCounts)
        observations.push_back(
            {"counts", fmt::format("The error is {}.", countsPhrase(fit.residual / *count, fit.error))});
    if (intended.holds())
        return observations;

    addNonFinite(observations, result);
    const bool uniform = addRelation(observations, result, plan);
    if (const auto location = uniform ? std::nullopt : locationOf(result, "value"))
        observations.push_back({"where", location->label, *location});
    if (ofImpliedInput && !uniform && intended.problem().hasInput())
        addImpliedInput(observations, intended);
    // A sample supports no claim about every value.
    for (Observation& observation : observations)
        if (result.sampled && observation.id != "rounding")
            observation.message += fmt::format(" (From a sample of {} values.)", result.entries.size());
    return observations;
}

} // namespace ffti::causes
