#include "core/diagnosis/search/gate.h"

#include "core/signals/phasor.h"
#include "core/support/parallel.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace ffti::causes {
namespace {

/// A fold pays for its memory only if it is this many times shorter than the input.
constexpr Index leastSaving = 16;
/// So many sums stay in a processor's cache while the input is added to them.
constexpr Index cachedCells = 2048;

struct Pair {
    double observed;
    double predicted;
};

bool areProportional(const std::vector<Pair>& pairs, double tolerance) {
    const auto knownSize = [](const Pair& pair) { return std::isnan(pair.observed) ? 0 : pair.predicted; };
    const Pair largest = *std::ranges::max_element(pairs, {}, knownSize);
    return largest.observed > 0 && std::ranges::all_of(pairs, [&](const Pair& pair) {
               return std::isnan(pair.observed) ||
                      std::abs(pair.observed / largest.observed - pair.predicted / largest.predicted) <= tolerance;
           });
}

/// The sum of values[n] (cosines[n] + i sines[n]).
template <typename Value>
Complex turnedSum(const Value* values, const double* cosines, const double* sines, Index count) {
    double real = 0;
    double imaginary = 0;
#pragma omp simd reduction(+ : real, imaginary)
    for (Index n = 0; n < count; ++n) {
        real += std::real(values[n]) * cosines[n];
        imaginary += std::real(values[n]) * sines[n];
        if constexpr (!std::is_floating_point_v<Value>) {
            real -= values[n].imag() * sines[n];
            imaginary += values[n].imag() * cosines[n];
        }
    }
    return {real, imaginary};
}

/// |sum of values[n] exp(-+2 pi i n / length)| over all the values.
template <typename Values>
double firstBin(const Values& values, Index length, bool inverse) {
    constexpr Index block = 2048;
    const Index count = std::ssize(values);
    std::vector<double> cosines;
    std::vector<double> sines;
    for (Index n = 0; n < std::min(block, count); ++n) {
        const Complex turn = phasor(inverse ? 1 : -1, n, length);
        cosines.push_back(turn.real());
        sines.push_back(turn.imag());
    }
    std::vector<Complex> sums((count + block - 1) / block);
    parallelFor(std::ssize(sums), elementGrain / block, [&](Index begin, Index end) {
        for (Index start = begin * block; start < end * block; start += block)
            sums[start / block] =
                turnedSum(&values[start], cosines.data(), sines.data(), std::min(block, count - start)) *
                phasor(inverse ? 1 : -1, start, length);
    });
    return std::abs(std::accumulate(sums.begin(), sums.end(), Complex()));
}

template <typename Value>
Complex plainSum(const Value* values, Index count) {
    double real = 0;
    double imaginary = 0;
#pragma omp simd reduction(+ : real, imaginary)
    for (Index n = 0; n < count; ++n) {
        real += std::real(values[n]);
        imaginary += std::imag(values[n]);
    }
    return {real, imaginary};
}

} // namespace

double Gate::tolerance() const {
    return std::min(20 * intended_.fit().tolerance, 0.01);
}

Odds Gate::oddsOf(const Program& program) {
    const Transform& intended = intended_.program().plan();
    const Transform& plan = program.plan();
    const bool common = std::ranges::all_of(program.links(), [](auto& link) { return link->rarity == Rarity::Common; });
    const bool rare = std::ranges::any_of(program.links(), [](auto& link) { return link->rarity >= Rarity::Rare; });
    const bool keepsBins = plan.kind == intended.kind &&
                           std::ranges::all_of(program.outputSteps(), [](auto* step) { return step->form.natural; });
    Odds odds = Odds::Unknown;
    if (keepsBins && plan.shape == intended.shape && plan.axes == intended.axes)
        odds = byImpliedInput(program);
    else if (keepsBins && program.inputSteps().empty() && plan.kind != Kind::C2R && !plan.axes.empty() &&
             elementCount(plan.shape) == elementCount(intended.shape))
        odds = byLowestBins(plan);
    else if (keepsBins && resizes(plan) && !rare && byLowestBins(plan) == Odds::Likely)
        odds = Odds::Likely;
    if (odds != Odds::Unknown)
        return odds;
    const Index observedParts = intended_.observed().extent(intended_.reading());
    if (program.form().parts() == observedParts && observedParts != outputForm(intended).parts())
        return Odds::Likely;
    return common ? Odds::Unknown : Odds::Unlikely;
}

bool Gate::resizes(const Transform& plan) const {
    const Transform& intended = intended_.program().plan();
    if (plan.kind == Kind::C2R || plan.rank() != intended.rank() || plan.axes != intended.axes)
        return false;
    return elementCount(plan.shape) != elementCount(intended.shape);
}

Odds Gate::byImpliedInput(const Program& program) const {
    if (intended_.knownShare() < 1 || intended_.impliedInput() == nullptr)
        return Odds::Unknown;
    const Transform& plan = program.plan();
    const Form form = inputForm(plan);
    const Indexer grid(form.shape);
    const View implied{intended_.impliedInput()};
    const View candidate{&intended_.problem().input(), program.inputSteps(), View::Holes::Filled};
    // The other sign of the exponent mirrors the implied input.
    for (const AxisSet mirror : {0U, plan.kind == Kind::C2R ? 0 : setOf(plan.axes)}) {
        std::vector<Pair> pairs;
        constexpr Index samples = 24;
        for (Index sample = 1; sample <= samples; ++sample) {
            // Multiples of the golden ratio keep clear of rows, columns and diagonals.
            const double place = std::fmod(static_cast<double>(sample) * std::numbers::phi, 1);
            const Coordinates cell = grid.cell(static_cast<Index>(place * static_cast<double>(form.cells())));
            const Index halved = cell[plan.halvedAxis()];
            if (plan.kind != Kind::C2R || (halved > 0 && 2 * halved < plan.shape[plan.halvedAxis()]))
                pairs.push_back({std::abs(implied.cell(grid.offset(grid.mirrored(cell, mirror)), form.complex)),
                                 std::abs(candidate.cell(grid.offset(cell), form.complex))});
        }
        const auto isEmpty = [](const Pair& pair) { return pair.predicted == 0; };
        if (std::ssize(pairs) - std::ranges::count_if(pairs, isEmpty) < 3)
            return Odds::Unknown;
        if (areProportional(pairs, tolerance()))
            return Odds::Likely;
    }
    return Odds::Unlikely;
}

const std::vector<Complex>& Gate::folded(Index period) {
    auto& fold = folds_[period];
    if (!fold.empty())
        return fold;
    const Array& input = intended_.problem().input().array();
    fold.resize(period);
    const auto addUp = [&](const auto& values) {
        parallelFor(period, cachedCells, [&](Index begin, Index end) {
            for (Index start = 0; start < std::ssize(values); start += period)
                for (Index n = begin; n < end; ++n)
                    fold[n] += elementCast<Complex>(values[start + n]);
        });
    };
    // Folding a longer fold again is cheap, so all periods together cost a few passes.
    Index multiple = 2;
    while (input.size() / period % multiple != 0 && multiple < input.size() / period)
        ++multiple;

    if (period * multiple <= 4 * cachedCells && period * multiple * leastSaving <= input.size())
        addUp(folded(period * multiple));
    else
        input.visit(addUp);
    return fold;
}

const std::vector<Complex>& Gate::rowSums(Index width) {
    auto& sums = rowSums_[width];
    if (!sums.empty())
        return sums;
    const Array& input = intended_.problem().input().array();
    sums.resize(input.size() / width);
    const auto addUp = [&](const auto& values) {
        const Index count = std::ssize(values) / std::ssize(sums);
        parallelFor(std::ssize(sums), elementGrain / count + 1, [&](Index begin, Index end) {
            for (Index row = begin; row < end; ++row)
                sums[row] = plainSum(&values[row * count], count);
        });
    };
    // As with folds, the sums of shorter rows serve again.
    Index divisor = 2;
    while (width % divisor != 0 && divisor < width)
        ++divisor;
    if (width / divisor >= cachedCells / 4)
        addUp(rowSums(width / divisor));
    else
        input.visit(addUp);
    return sums;
}

const std::vector<Complex>& Gate::marginal(const Transform& plan, int axis) {
    const Indexer grid(resizes(plan) ? intended_.program().plan().shape : plan.shape);
    Indexer first = grid;
    for (int other = 0; other < plan.rank(); ++other)
        first.lengths[other] = plan.transforms(other) ? std::min(grid.lengths[other], plan.shape[other]) : 1;
    auto& sums = marginals_[{grid.lengths, first.lengths, axis}];
    if (!sums.empty())
        return sums;
    sums.resize(first.lengths[axis]);
    const int last = plan.rank() - 1;
    const Index width = std::exchange(first.lengths[last], 1);
    intended_.problem().input().array().visit([&](auto values) {
        for (Coordinates cell{}; cell[0] < first.lengths[0]; first.advance(cell)) {
            const auto* row = &values[grid.offset(cell)];
            if (axis != last)
                sums[cell[axis]] += plainSum(row, width);
            else
                for (Index n = 0; n < width; ++n)
                    sums[n] += elementCast<Complex>(row[n]);
        }
    });
    return sums;
}

double Gate::firstBinAlong(const Transform& plan, int axis) {
    const Index length = plan.shape[axis];
    if (std::ssize(plan.axes) < plan.rank() || resizes(plan))
        return firstBin(marginal(plan, axis), length, plan.isInverse());
    const Index stride = stridesOf(plan.shape)[axis];
    const Array& input = intended_.problem().input().array();
    const auto ofValues = [&](const auto& values) {
        if (stride == 1)
            return firstBin(values, length, plan.isInverse());
        std::vector<Complex> sums(length);
        parallelFor(length, elementGrain / stride + 1, [&](Index begin, Index end) {
            for (Index start = 0; start < std::ssize(values); start += length * stride)
                for (Index n = begin; n < end; ++n)
                    sums[n] += plainSum(&values[start + n * stride], stride);
        });
        return firstBin(sums, length, plan.isInverse());
    };
    const auto [bin, isNew] = firstBins_.try_emplace({length, stride});
    if (!isNew)
        return bin->second;
    if (length * stride * leastSaving <= input.size())
        bin->second = ofValues(folded(length * stride));
    else if (length * stride == input.size() && stride >= leastSaving)
        bin->second = firstBin(rowSums(stride), length, plan.isInverse());
    else
        bin->second = input.visit(ofValues);
    return bin->second;
}

Odds Gate::byLowestBins(const Transform& plan) {
    const bool takesAll = std::ssize(plan.axes) == plan.rank() && !resizes(plan);
    const auto& sums = takesAll ? rowSums(elementCount(plan.shape)) : marginal(plan, plan.axes.back());
    const double sum = std::abs(std::accumulate(sums.begin(), sums.end(), Complex()));

    // Bin 0 lies at the start or, after fftshift, in the centre. Bin 1 lies on either side of it.
    struct Guess {
        Coordinates origin;
        Index direction;
        std::vector<Pair> pairs;
    };
    const Indexer grid(plan.outputShape());
    const View observed = intended_.observedBuffer();
    Coordinates centre{};
    for (const int axis : plan.axes)
        centre[axis] = grid.lengths[axis] / 2;
    std::vector<Guess> guesses;
    for (const Coordinates& origin : {Coordinates{}, centre})
        for (const Index direction : {1, -1})
            guesses.push_back({origin, direction, {{std::abs(observed.cell(grid.offset(origin), true)), sum}}});
    std::erase_if(guesses, [](const Guess& guess) { return std::isnan(guess.pairs[0].observed); });
    // Most plans fail on any axis, so the cheapest goes first. All plans share the first axis's sums, and short folds.
    const Shape strides = stridesOf(plan.shape);
    Axes axes = plan.axes;
    std::ranges::sort(axes, {}, [&](int axis) { return plan.shape[axis] * (axis == 0 ? 1 : strides[axis]); });
    for (auto axis = axes.begin(); axis != axes.end() && !guesses.empty(); ++axis) {
        if (plan.shape[*axis] == 1)
            continue;
        const double bin = firstBinAlong(plan, *axis);
        if (bin <= intended_.allowance().floor() / plan.scale())
            return Odds::Unknown;
        for (Guess& guess : guesses) {
            Coordinates cell = guess.origin;
            const bool isHalved = plan.isReal() && *axis == plan.halvedAxis();
            cell[*axis] = wrapped(cell[*axis] + (isHalved ? 1 : guess.direction), grid.lengths[*axis]);
            guess.pairs.push_back({std::abs(observed.cell(grid.offset(cell), true)), bin});
        }
        std::erase_if(guesses, [&](const Guess& guess) { return !areProportional(guess.pairs, tolerance()); });
    }
    // Bin 0 alone is in proportion to anything.
    const auto sawBinOne = [](const Guess& guess) {
        return std::ranges::count_if(guess.pairs, [](const Pair& pair) { return !std::isnan(pair.observed); }) > 1;
    };
    return std::ranges::any_of(guesses, sawBinOne) ? Odds::Likely : Odds::Unlikely;
}

} // namespace ffti::causes
