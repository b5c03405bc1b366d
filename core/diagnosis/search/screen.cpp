#include "core/diagnosis/search/screen.h"

#include "core/diagnosis/search/policy.h"
#include "core/support/parallel.h"

#include <cmath>
#include <numbers>

namespace ffti::causes {
namespace {

constexpr Index frontSegments = 8;
constexpr Index backSegments = 4;
constexpr std::size_t mostWitnesses = 3 * (frontSegments + backSegments);
constexpr int spreadWitnesses = 128;
/// Loose enough for a result that went through half precision.
constexpr double relativeSlack = 5e-3;
/// Two stray cells, in parts.
constexpr int mostMisses = 4;

/// -1 unless it is finite.
double sizeOf(const ObservedResult& observed, Index number) {
    const double size = std::abs(observed.parts()[observed.known(number)]);
    return std::isfinite(size) ? size : -1;
}

Index largestIn(const ObservedResult& observed, Index begin, Index end) {
    Index best = begin;
    double largest = -1;
    for (Index number = begin; number < end; ++number)
        if (const double size = std::abs(observed.parts()[observed.known(number)]);
            size > largest && std::isfinite(size)) {
            largest = size;
            best = number;
        }
    return best;
}

/// How far the prediction's own errors may take it.
double slackOf(const Allowance& allowance) {
    return 2 * allowance.floor() + relativeSlack * allowance.rms;
}

/// A factor that one witness suggests, and how far off it may be.
struct Ratio {
    double value = 1;
    double uncertainty = 0;
};

} // namespace

Screen::Screen(const ObservedResult& observed) {
    Index count = observed.knownCount();
    // A result that is one constant throughout may be a real one.
    if (observed.fillStart() > observed.known(0) || sizeOf(observed, 0) <= 0)
        while (count > 0 && observed.known(count - 1) >= observed.fillStart())
            --count;
    const Index cells = count / observed.width();
    const Index front = std::min(cells, std::max(frontSegments, cells * 2 / 5));

    std::vector<Index> peaks;
    std::vector<Index> others;
    const auto addSegments = [&](Index first, Index end, Index most) {
        const Index segments = std::min(most, end - first);
        const Index earlier = std::ssize(peaks);
        const auto edge = [&](Index segment) {
            return (first + (end - first) * segment / segments) * observed.width();
        };
        peaks.resize(earlier + segments);
        parallelFor(segments, count > elementGrain ? 1 : segments, [&](Index begin, Index stop) {
            for (Index segment = begin; segment < stop; ++segment)
                peaks[earlier + segment] = largestIn(observed, edge(segment), edge(segment + 1));
        });
        for (Index segment = 0; segment < segments; ++segment) {
            // Where garbage is interleaved with the values, every peak is garbage.
            others.push_back(std::min(peaks[earlier + segment] ^ 1, count - 1));
            others.push_back(std::min(edge(segment) + segment % 4, count - 1));
        }
        std::stable_sort(peaks.begin() + earlier, peaks.end(),
                         [&](Index a, Index b) { return sizeOf(observed, a) > sizeOf(observed, b); });
    };
    addSegments(0, front, frontSegments);
    addSegments(front, cells, backSegments);
    peaks.insert(peaks.end(), others.begin(), others.end());
    const auto addTo = [&](std::vector<Witness>& list, Index number) {
        const Index part = observed.known(number);
        const double value = observed.parts()[part];
        if (std::isfinite(value) && std::ranges::count(list, part, &Witness::part) == 0)
            list.push_back({part, value, 1.5 * observed.unit(part) + relativeSlack * std::abs(value)});
    };
    for (const Index number : peaks)
        addTo(witnesses_, number);
    for (const Witness& witness : witnesses_)
        highest_ = std::max(highest_, std::abs(witness.value));
    for (int sample = 1; sample <= spreadWitnesses && count >= policy::gatedFrom; ++sample)
        addTo(spread_, static_cast<Index>(std::fmod(sample * std::numbers::phi, 1) * static_cast<double>(count)));
}

bool Screen::matchesWidely(const View& predicted, Reading reading, const Allowance& allowance, double factor) const {
    const double slack = std::abs(factor) * slackOf(allowance);
    int tested = 0;
    int hits = 0;
    int dismissed = 0;
    for (const Witness& witness : spread_) {
        const double prediction = factor * predictionFor(predicted, reading, witness.part);
        if (!std::isfinite(prediction)) {
            dismissed += std::abs(witness.value) > slack ? 1 : 0;
            continue;
        }
        if (std::max(std::abs(prediction), std::abs(witness.value)) <= slack)
            continue;
        ++tested;
        hits += std::abs(witness.value - prediction) <= 3 * witness.slack + slack ? 1 : 0;
    }
    // It predicts the zeros, and calls all else garbage.
    if (tested == 0 && dismissed >= spreadWitnesses / 4)
        return false;
    // Or it predicts a result so large that all the observed values pass for zeros.
    if (!spread_.empty() && highest_ <= slack)
        return false;
    // The rest is left to the causes that amend a chain.
    return tested < spreadWitnesses / 8 || 4 * hits >= 3 * tested;
}

bool Screen::matches(const View& predicted, Reading reading, const Allowance& allowance) const {
    double slack = slackOf(allowance);
    std::size_t tested = 0;
    for (const Witness& witness : witnesses_) {
        const double prediction = predictionFor(predicted, reading, witness.part);
        if (!std::isfinite(prediction))
            continue;
        if (allowance.rms == 0)
            slack = std::max(slack, relativeSlack * std::abs(prediction));
        if (std::abs(witness.value - prediction) > witness.slack + slack)
            return false;
        ++tested;
    }
    return tested > 0 && tested >= leastTested();
}

std::optional<double> Screen::nearlyMatches(const View& predicted, Reading reading, const Allowance& allowance) const {
    double slack = slackOf(allowance);
    std::array<double, mostWitnesses> predictions;
    const auto agrees = [&](const Witness& witness, double prediction, const Ratio& ratio) {
        return std::abs(witness.value - ratio.value * prediction) <=
               witness.slack + std::abs(ratio.value) * slack + ratio.uncertainty * std::abs(prediction);
    };

    // Two strays leave two good witnesses among any four, and those agree on the factor.
    constexpr std::size_t enough = 4;
    std::array<Ratio, enough + 1> ratios{};
    std::size_t suggested = 1;
    std::size_t informative = 0;
    std::size_t seen = 0;
    bool paired = false;
    for (; seen < witnesses_.size() && informative < enough; ++seen) {
        const Witness& witness = witnesses_[seen];
        const double prediction = predictions[seen] = predictionFor(predicted, reading, witness.part);
        if (!std::isfinite(prediction))
            continue;
        if (allowance.rms == 0)
            slack = std::max(slack, relativeSlack * std::min(std::abs(prediction), std::abs(witness.value)));
        if (std::abs(prediction) <= slack)
            continue;
        ++informative;
        for (std::size_t earlier = 1; earlier < suggested; ++earlier)
            paired = paired || agrees(witness, prediction, ratios[earlier]);
        if (const double ratio = witness.value / prediction; std::isnormal(ratio))
            ratios[suggested++] = {ratio, (witness.slack + std::abs(ratio) * slack) / std::abs(prediction)};
    }
    if (informative == enough && !paired)
        return std::nullopt;
    for (; seen < witnesses_.size(); ++seen)
        predictions[seen] = predictionFor(predicted, reading, witnesses_[seen].part);

    std::optional<double> best;
    int fewestMisses = mostMisses + 1;
    for (std::size_t candidate = 0; candidate < suggested; ++candidate) {
        int misses = 0;
        int hits = 0;
        std::size_t tested = 0;
        for (std::size_t i = 0; i < witnesses_.size() && misses < fewestMisses; ++i) {
            if (!std::isfinite(predictions[i]))
                continue;
            const bool hit = agrees(witnesses_[i], predictions[i], ratios[candidate]);
            ++tested;
            misses += hit ? 0 : 1;
            hits += hit && std::abs(predictions[i]) > (allowance.rms > 0 ? allowance.floor() : slack) ? 1 : 0;
        }
        if (misses < fewestMisses && hits > 0 && hits >= 2 * misses && tested >= leastTested()) {
            fewestMisses = misses;
            best = ratios[candidate].value;
        }
    }
    return best;
}

} // namespace ffti::causes
