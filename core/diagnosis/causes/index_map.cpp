#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>
#include <map>
#include <numeric>

// Each form says which value place k holds along an axis. An axis of -1 is the buffer as one row.
// Each is input- or output-.
//   affine (axis, step, start)   Value (step k + start) mod n.
//   shuffle (axis, step)         Every step-th value from 0, then from 1, and so on.
//   table (axis, values...)      The value listed.
//   digits (set, radix)   The value at k's digits reversed, on a set of axes.
namespace ffti::causes::index_map {
namespace {

/// By place, the index of the value that it holds.
using Map = std::vector<Index>;

constexpr int asOneRow = -1;
constexpr Index longestTable = 1 << 16;

/// Of at least two digits.
bool isPowerOf(Index length, Index radix) {
    Index power = radix * radix;
    while (power < length)
        power *= radix;
    return power == length;
}

Index reversedDigits(Index index, Index length, Index radix) {
    Index reversed = 0;
    for (; length > 1; length /= radix, index /= radix)
        reversed = reversed * radix + index % radix;
    return reversed;
}

Map mapOf(Index length, const std::function<Index(Index)>& valueAt) {
    Map map(length);
    for (Index place = 0; place < length; ++place)
        map[place] = valueAt(place);
    return map;
}

Map affineMap(Index length, Index step, Index start) {
    return mapOf(length, [=](Index place) { return (step * place + start) % length; });
}

Map shuffleMap(Index length, Index step) {
    return mapOf(length, [count = length / step, step](Index place) { return place % count * step + place / count; });
}

/// Empty unless the map holds each value once.
Map inverseOf(const Map& map) {
    Map inverse(map.size(), -1);
    for (Index place = 0; place < std::ssize(map); ++place) {
        if (inverse[map[place]] >= 0)
            return {};
        inverse[map[place]] = place;
    }
    return inverse;
}

/// A form's map, with the buffer seen so that it runs along an axis.
struct AxisMap {
    Form form;
    int axis = 0;
    Map map;
};

AxisMap mapIn(const Mistake& mistake, const Form& form) {
    const auto axis = static_cast<int>(integerAt(mistake, 0, asOneRow, rankOf(form.shape) - 1));
    AxisMap found{axis == asOneRow ? form.rearranged({form.cells()}) : form.rearranged(), std::max(axis, 0)};
    const Index length = found.form.shape[found.axis];
    if (formName(mistake) == "affine")
        found.map = affineMap(length, integerAt(mistake, 1, 1, length - 1), integerAt(mistake, 2, 0, length - 1));
    else if (formName(mistake) == "shuffle" && length % integerAt(mistake, 1, 2, length) == 0)
        found.map = shuffleMap(length, integerAt(mistake, 1, 2, length));
    else if (formName(mistake) == "table")
        found.map = mapOf(length, [&](Index place) { return integerAt(mistake, 1 + place, 0, length - 1); });
    return found;
}

Offers offer(const Setting& setting) {
    Offers offers;
    const Shape& shape = setting.form.shape;
    if (!setting.isNatural() || rankOf(shape) != setting.plan.rank())
        return offers;
    for (const Index radix : {4, 8, 3, 5, 16}) {
        AxisSet axes = 0;
        for (const int axis : setting.plan.axes)
            axes |= isPowerOf(shape[axis], radix) ? 1U << axis : 0;
        const bool usual = radix == 4 && !setting.onInput();
        if (axes != 0)
            offers.push_back({setting.named("digits"), parametersOf(axes, radix),
                              usual ? Rarity::Uncommon : Rarity::Rare,
                              usual ? "The result in radix-4 digit-reversed order" : ""});
    }
    return offers;
}

std::optional<Effect> reversingDigits(const Mistake& mistake, const Setting& setting) {
    const Shape& shape = setting.form.shape;
    const AxisSet axes = axesAt(mistake, 0, rankOf(shape));
    const Index radix = integerAt(mistake, 1, 2, longestTable);
    if (!std::ranges::all_of(axesIn(axes), [&](int axis) { return isPowerOf(shape[axis], radix); }))
        return std::nullopt;
    return Effect::of(setting, movingCells(setting.form.rearranged(), [=, indexer = Indexer(shape)](Coordinates cell) {
                          for (int axis = 0; axis < indexer.rank; ++axis)
                              if (has(axes, axis))
                                  cell[axis] = reversedDigits(cell[axis], indexer.lengths[axis], radix);
                          return Origin{indexer.offset(cell)};
                      }));
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (formName(mistake) == "digits")
        return reversingDigits(mistake, setting);
    const AxisMap found = mapIn(mistake, setting.form);
    if (inverseOf(found.map).empty())
        return std::nullopt;
    Step step = movingCells(found.form, [map = std::make_shared<const Map>(found.map), axis = found.axis,
                                         indexer = Indexer(found.form.shape)](Coordinates cell) {
        cell[axis] = (*map)[cell[axis]];
        return Origin{indexer.offset(cell)};
    });
    step.form = setting.form.rearranged();
    const auto length = static_cast<double>(found.map.size());
    Effect effect = Effect::of(setting, std::move(step));
    const bool isTable = formName(mistake) == "table";
    effect.fittedNumbers = isTable ? 3 : 1;
    // A table has as many orders as there are, within what a double holds.
    effect.choices = isTable ? std::exp(std::min(std::lgamma(length + 1), 690.0)) : length;
    return effect;
}

/// The predicted and the observed values along one line of the buffer, brought to the same size.
struct Line {
    std::vector<Complex> predicted;
    std::vector<Complex> observed;
    double slack = 0;

    bool follows(const Map& map) const {
        for (std::size_t place = 0; place < map.size(); ++place)
            if (!(std::norm(observed[place] - predicted[map[place]]) <= slack * slack))
                return false;
        return true;
    }
};

/// A buffer as it should be and as it is, each with how far its values may be off.
struct Buffers {
    Setting setting;
    View predicted;
    View observed;
    double predictedSlack = 0;
    double observedSlack = 0;
};

std::optional<Line> lineOf(const Buffers& buffers, int axis) {
    const Form& form = buffers.setting.form;
    const Shape strides = stridesOf(form.shape);
    const Index length = axis == asOneRow ? form.cells() : form.shape[axis];
    const Index stride = axis == asOneRow ? 1 : strides[axis];
    // The line through bin 0 is symmetric for a real signal, so the one beside it tells more.
    Index start = 0;
    for (int other = 0; other < rankOf(form.shape) && axis != asOneRow; ++other)
        start += other != axis && form.shape[other] > 1 ? strides[other] : 0;
    Line line;
    long double predictedSquares = 0;
    long double observedSquares = 0;
    for (Index place = 0; place < length; ++place) {
        line.predicted.push_back(buffers.predicted.cell(start + place * stride, form.complex));
        line.observed.push_back(buffers.observed.cell(start + place * stride, form.complex));
        predictedSquares += std::norm(std::complex<long double>(line.predicted.back()));
        observedSquares += std::norm(std::complex<long double>(line.observed.back()));
    }
    const auto predictedRms = static_cast<double>(std::sqrt(predictedSquares / length));
    const auto observedRms = static_cast<double>(std::sqrt(observedSquares / length));
    if (!std::isnormal(predictedRms) || !std::isnormal(observedRms))
        return std::nullopt;
    for (Index place = 0; place < length; ++place) {
        line.predicted[place] /= predictedRms;
        line.observed[place] /= observedRms;
    }
    line.slack = 4 * (buffers.observedSlack / observedRms + buffers.predictedSlack / predictedRms);
    return line;
}

/// Pairs each observed value with the nearest predicted one that is still free. Empty if one finds none.
Map matchedValues(const Line& line) {
    const auto key = [](Complex value) { return value.real() + value.imag() / 2; };
    std::multimap<double, Index> unmatched;
    for (Index index = 0; index < std::ssize(line.predicted); ++index)
        unmatched.emplace(key(line.predicted[index]), index);
    Map map;
    for (const Complex value : line.observed) {
        auto best = unmatched.end();
        double distance = line.slack * line.slack;
        constexpr int mostCandidates = 64;
        auto each = unmatched.lower_bound(key(value) - 2 * line.slack);
        for (int seen = 0; seen < mostCandidates && each != unmatched.end(); ++seen, ++each) {
            if (each->first > key(value) + 2 * line.slack)
                break;
            if (const double own = std::norm(value - line.predicted[each->second]); own < distance) {
                distance = own;
                best = each;
            }
        }
        if (best == unmatched.end())
            return {};
        map.push_back(best->second);
        unmatched.erase(best);
    }
    return map;
}

/// The wrong sign in the last stages of a butterfly routine negates the leading digit of each index. The values are
/// then in another order, but through no slip in their indices.
bool isSignOfLastStages(const Line& line) {
    const Index length = std::ssize(line.predicted);
    for (Index radix = 4; radix < length && length % radix == 0; radix *= 2) {
        const Index block = length / radix;
        if (line.follows(
                mapOf(length, [=](Index place) { return (radix - place / block) % radix * block + place % block; })))
            return true;
    }
    return false;
}

std::optional<Offer> mapAlong(const Buffers& buffers, int axis) {
    const auto line = lineOf(buffers, axis);
    const Map map = line ? matchedValues(*line) : Map();
    const Index length = std::ssize(map);
    if (map.empty() || line->follows(affineMap(length, 1, 0)))
        return std::nullopt;
    const Index step = wrapped(map[1] - map[0], length);
    if (std::gcd(step, length) == 1 && line->follows(affineMap(length, step, map[0]))) {
        // A rotation and k -> -k have causes of their own.
        if (step == 1 || (step == length - 1 && map[0] == 0))
            return std::nullopt;
        return Offer{"affine", parametersOf(axis, step, map[0]), Rarity::Uncommon};
    }
    if (step > 1 && length % step == 0 && line->follows(shuffleMap(length, step)))
        return Offer{"shuffle", parametersOf(axis, step), Rarity::Uncommon};
    if (isSignOfLastStages(*line))
        return std::nullopt;
    Offer table{"table", parametersOf(axis), Rarity::Uncommon};
    table.parameters.insert(table.parameters.end(), map.begin(), map.end());
    return table;
}

Offers mapsBetween(const Buffers& buffers, bool withTable) {
    const Form& form = buffers.setting.form;
    constexpr Index shortest = 4;
    Offers offers;
    const int firstAxis = axesIn(longAxes(form.shape)).size() > 1 ? asOneRow : 0;
    for (int axis = rankOf(form.shape) - 1; axis >= firstAxis; --axis) {
        const Index length = axis == asOneRow ? form.cells() : form.shape[axis];
        if (length < shortest || length > longestTable)
            continue;
        auto found = mapAlong(buffers, axis);
        if (!found || (found->form == "table" && !withTable))
            continue;
        found->form = buffers.setting.named(found->form);
        offers.push_back(std::move(*found));
    }
    return offers;
}

Offers infer(const Trial& trial) {
    const Program& program = trial.program();
    if (!isWhole(trial) || trial.reading() == Reading::RealParts || program.length() > 1)
        return {};
    // A table would absorb any rearrangement before it.
    const bool isAlone = program.length() == 0;
    Offers offers = mapsBetween({program.next(BufferId::Output), trial.predicted(), trial.observedBuffer(),
                                 trial.allowance().ofOneNumber(), trial.observed().rmsUnit()},
                                isAlone);
    if (!offers.empty() || !isAlone || !trial.problem().hasInput() || trial.impliedInput() == nullptr)
        return offers;
    return mapsBetween(
        {program.next(BufferId::Input), {&trial.planInput()}, {trial.impliedInput()}, 2 * impliedNoise(trial, 1)},
        true);
}

Wording describeDigits(const Mistake& mistake, const Setting& setting) {
    const Shape& shape = setting.form.shape;
    const AxisSet axes = axesAt(mistake, 0, rankOf(shape));
    const Index radix = integerAt(mistake, 1, 2, longestTable);
    Operations undo;
    for (const int axis : axesIn(axes))
        undo.emplace_back(operation::ReverseDigits{axis, radix});
    return {.summary = fmt::format("The {} is in digit-reversed order{}: place k holds the value whose index has k's "
                                   "base-{} digits backwards.",
                                   setting.noun(), shape.size() > 1 ? " along " + axesPhrase(axes) : "", radix),
            .remedy = fmt::format("Run the radix-{} routine's reordering pass exactly once.", radix),
            .undo = undo};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    if (formName(mistake) == "digits")
        return describeDigits(mistake, setting);
    const auto [form, axis, map] = mapIn(mistake, setting.form);
    const Index length = std::ssize(map);
    const Map inverse = inverseOf(map);
    constexpr Index mostListed = 16;
    // A long map may start with hundreds of values that are where they belong.
    Index first = 0;
    while (first + mostListed < length && map[first] == first)
        ++first;
    const Index end = std::min(length, first + mostListed);
    std::string rule =
        fmt::format("places {}, {}, {} and so on hold values {}{}", first, first + 1, first + 2,
                    commaList(Map(map.begin() + first, map.begin() + end)), end < length ? " and so on" : "");
    Operation undo = operation::Take{axis, inverse};
    if (formName(mistake) == "affine") {
        const Index step = wrapped(map[1] - map[0], length);
        rule = fmt::format("place k holds value ({} k + {}) mod {}", step, map[0], length);
        if (step == length - 1)
            rule = fmt::format("place k holds value ({} - k) mod {}", map[0], length);
        undo = operation::Stride{axis, wrapped(inverse[1] - inverse[0], length), inverse[0]};
    } else if (formName(mistake) == "shuffle") {
        rule = fmt::format("first come values 0, {0}, 2*{0} and so on, then 1, 1 + {0} and so on", map[1]);
    }
    std::string where = form.shape == setting.form.shape ? "" : " as one long row";
    if (form.shape.size() > 1)
        where = fmt::format(" along axis {}", axis);
    return {.summary =
                fmt::format("The {}'s values are right, and in another order{}: {}.", setting.noun(), where, rule),
            .remedy = setting.onInput() ? "Keep each sample at its own index. If the routine reverses bits, check that "
                                          "it reverses all log2 N of them."
                                        : "Write each value at its own index.",
            .undo = Operations{operation::Reshape{form.shape}, undo}};
}

} // namespace

Cause cause() {
    return {.id = "index-map",
            .place = 155,
            .title = "the right values in another order",
            .layer = Layer::Bins,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::index_map
