#include "core/diagnosis/measure/location.h"

#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <numeric>
#include <unordered_map>

namespace ffti::causes {
namespace {

using Entry = Contrast::Entry;

constexpr double mostOfIt = 0.9;

/// Of the difference, in all the cells that the entry stands for. A value that isn't a number counts as far off.
double energyOf(const Entry& entry) {
    constexpr double farOff = 1e200;
    const double energy = entry.isFinite() ? std::min(std::norm(entry.seen - entry.meant), farOff) : farOff;
    return entry.weight * energy;
}

struct Share {
    double energy = 0;
    Index key = 0;

    auto operator<=>(const Share&) const = default; // NOLINT(modernize-use-nullptr): misreads the implied "< 0"
};

/// The fewest keys that hold most of the energy, if there are no more than `most`. `all` is set if they hold all.
std::vector<Index> heaviest(std::vector<Share> sorted, Index most, bool& all) {
    double total = 0;
    for (const Share& each : sorted)
        total += each.energy;
    all = std::ssize(sorted) <= most;
    const Index kept = std::min(std::ssize(sorted), most + 1);
    std::ranges::partial_sort(sorted, sorted.begin() + kept, std::greater{});
    sorted.resize(kept);
    std::vector<Index> keys;
    double held = 0;
    for (const auto& [energy, key] : sorted) {
        if (!all && held >= mostOfIt * total)
            break;
        keys.push_back(key);
        held += energy;
    }
    std::ranges::sort(keys);
    return std::ssize(keys) <= most ? keys : std::vector<Index>();
}

class Locator {
public:
    Locator(const Contrast& contrast, std::string_view noun)
        : contrast_(contrast), indexer_(contrast.shape), noun_(noun), count_(std::ssize(contrast.entries)) {
        for (const Entry& entry : contrast.entries)
            if (!entry.isRight())
                wrong_.push_back(entry);
    }

    bool anyWrong() const { return !wrong_.empty(); }

    std::optional<Highlight> inFewCells() const {
        constexpr Index mostListed = 6;
        std::vector<Share> energies;
        for (const Entry& entry : wrong_)
            energies.push_back({energyOf(entry), entry.cell});
        bool all = false;
        const std::vector<Index> cells = heaviest(energies, std::min(mostListed, count_ / 4), all);
        // In a sample, one wrong cell stands for many.
        const auto isSampled = [&](Index cell) { return std::ranges::find(wrong_, cell, &Entry::cell)->weight > 1; };
        if (cells.empty() || std::ranges::any_of(cells, isSampled))
            return std::nullopt;
        std::vector<std::string> places;
        places.reserve(cells.size());
        for (const Index cell : cells)
            places.push_back(formatCell(cell, contrast_.shape));
        return Highlight{
            fmt::format("{} is in {}: {}.", share(all), counted(std::ssize(cells), noun_), listed(places)), {}, cells};
    }

    std::optional<Highlight> inFewSlices(int axis) const {
        // A short prefix lies in the first slice wherever the error is.
        if (axesIn(longAxes(contrast_.shape)).size() < 2 || 2 * contrast_.entries.back().cell < indexer_.size())
            return std::nullopt;
        std::unordered_map<Index, double> byIndex;
        for (const Entry& entry : wrong_)
            byIndex[indexer_.cell(entry.cell)[axis]] += energyOf(entry);
        std::vector<Share> energies;
        energies.reserve(byIndex.size());
        for (const auto& [index, energy] : byIndex)
            energies.push_back({energy, index});
        bool all = false;
        const std::vector<Index> indices = heaviest(energies, std::min<Index>(3, contrast_.shape[axis] / 2), all);
        if (indices.empty())
            return std::nullopt;
        std::vector<std::string> names;
        std::vector<Index> cells;
        Indexer slice = indexer_;
        slice.lengths[axis] = 1;
        for (const Index index : indices) {
            names.push_back(std::to_string(index));
            for (const Index each : cellRange(0, slice.size())) {
                Coordinates cell = slice.cell(each);
                cell[axis] = index;
                cells.push_back(indexer_.offset(cell));
            }
        }
        return Highlight{fmt::format("{} is at {} {} of axis {}.", share(all), names.size() == 1 ? "index" : "indices",
                                     listed(names), axis),
                         {},
                         thinned(cells)};
    }

    std::optional<std::string> inRange(int axis) const {
        Index first = maxElements;
        Index last = 0;
        for (const Entry& entry : wrong_) {
            first = std::min(first, indexer_.cell(entry.cell)[axis]);
            last = std::max(last, indexer_.cell(entry.cell)[axis]);
        }
        const auto outside = [&](const Coordinates& cell) { return cell[axis] < first || cell[axis] > last; };
        const bool wholeSlice = axesIn(longAxes(contrast_.shape)).size() > 1;
        if (contrast_.sampled && !wholeSlice)
            return std::nullopt;
        if (clearValuesWhere(outside) < std::max<Index>(2, wholeSlice ? 0 : count_ / 8))
            return std::nullopt;
        return fmt::format("The difference lies at indices {} to {}{}; the other {}s are right.", first, last,
                           along(axis), noun_);
    }

    /// A stage of a butterfly routine touches every other value, or every fourth, and so on.
    std::optional<std::string> inEveryNth(int axis) const {
        for (Index period = 2; 2 * period <= contrast_.shape[axis] && period <= 16; period *= 2) {
            std::vector<bool> spoilt(period);
            for (const Entry& entry : wrong_)
                spoilt[indexer_.cell(entry.cell)[axis] % period] = true;
            Shape right;
            for (Index rest = 0; rest < period; ++rest)
                if (!spoilt[rest])
                    right.push_back(rest);
            const auto isRight = [&](const Coordinates& cell) { return !spoilt[cell[axis] % period]; };
            // A few wrong cells miss most remainders by chance.
            if (right.empty() || std::ssize(wrong_) < 2 * (period - std::ssize(right)) || clearValuesWhere(isRight) < 3)
                continue;
            if (period == 2)
                return fmt::format("The {}s at {} indices{} are right.", noun_, right[0] == 0 ? "even" : "odd",
                                   along(axis));
            return fmt::format("The {}s are right where the index{} is {} mod {}.", noun_, along(axis),
                               commaList(right), period);
        }
        return std::nullopt;
    }

    std::optional<std::string> inOnePart() const {
        if (!contrast_.complex)
            return std::nullopt;
        // A part that is merely the less wrong one isn't right, and one that is empty throughout tells nothing.
        const auto isRightIn = [&](double (*part)(Complex)) {
            double ofPart = 0;
            double ofBoth = 0;
            for (const Entry& entry : contrast_.entries) {
                ofPart += std::pow(part(entry.seen - entry.meant), 2);
                ofBoth += std::norm(entry.seen - entry.meant);
            }
            const auto isRight = [&](const Entry& entry) {
                return std::abs(part(entry.seen - entry.meant)) <= entry.allowed;
            };
            const auto isFilled = [&](const Entry& entry) { return std::abs(part(entry.meant)) > entry.allowed; };
            return ofPart < 0.01 * ofBoth && std::ranges::all_of(wrong_, isRight) &&
                   std::ranges::any_of(contrast_.entries, isFilled);
        };
        if (isRightIn([](Complex value) { return value.real(); }))
            return fmt::format("The {}s' imaginary parts differ; the real parts are right.", noun_);
        if (isRightIn([](Complex value) { return value.imag(); }))
            return fmt::format("The {}s' real parts differ; the imaginary parts are right.", noun_);
        return std::nullopt;
    }

    std::optional<std::string> inSomeCells() const {
        const Index right = count_ - std::ssize(wrong_);
        const auto isClearAndRight = [](const Entry& entry) { return entry.isClear() && entry.isRight(); };
        if (contrast_.sampled || 4 * std::ranges::count_if(contrast_.entries, isClearAndRight) < count_)
            return std::nullopt;
        return fmt::format("{} of the {} {}s are right. The others lie from {} to {}.", right, count_, noun_,
                           formatCell(wrong_.front().cell, contrast_.shape),
                           formatCell(wrong_.back().cell, contrast_.shape));
    }

private:
    const char* share(bool all) const {
        return all && !contrast_.sampled ? "The difference" : "Most of the difference";
    }
    std::string along(int axis) const { return contrast_.shape.size() > 1 ? fmt::format(" of axis {}", axis) : ""; }

    /// Empty values are right under most mistakes, so only the others show where a result is right.
    Index clearValuesWhere(const std::function<bool(const Coordinates&)>& counts) const {
        return std::ranges::count_if(contrast_.entries, [&](const Entry& entry) {
            return entry.isClear() && counts(indexer_.cell(entry.cell));
        });
    }

    const Contrast& contrast_;
    Indexer indexer_;
    std::string noun_;
    Index count_;
    std::vector<Entry> wrong_;
};

} // namespace

std::optional<Highlight> locationOf(const Contrast& contrast, std::string_view noun) {
    const Locator locator(contrast, noun);
    if (!locator.anyWrong())
        return std::nullopt;
    if (auto found = locator.inFewCells())
        return found;
    const Axes axes = axesIn(longAxes(contrast.shape));
    for (const int axis : axes)
        if (auto found = locator.inFewSlices(axis))
            return found;
    std::optional<std::string> label = locator.inOnePart();
    for (const int axis : axes)
        if (!label)
            label = locator.inEveryNth(axis);
    for (const int axis : axes)
        if (!label)
            label = locator.inRange(axis);
    if (!label)
        label = locator.inSomeCells();
    if (!label)
        return std::nullopt;
    return Highlight{*label, {}, wrongCells(contrast)};
}

Highlight errorSiteOf(const Contrast& contrast) {
    if (auto location = locationOf(contrast, "value"))
        return *location;
    std::vector<Index> cells = wrongCells(contrast);
    if (cells.empty())
        return {"No single value is far off; the difference is spread thinly over all of them."};
    return {"The difference is spread over the values, in no simple pattern.", {}, std::move(cells)};
}

} // namespace ffti::causes
