#include "ui/plots/twiddle_panel.h"

#include <cmath>
#include <map>
#include <numbers>

namespace ffti {
namespace {

struct TwiddlePair {
    Complex right;
    Complex used;

    bool isWrong() const { return std::abs(used - right) >= 1e-14; }
};

/// Those of the stages that have a wrong one, or else of all.
std::vector<TwiddlePair> twiddlesOf(const StageTrace& trace) {
    std::vector<TwiddlePair> all;
    std::vector<TwiddlePair> ofFaulty;
    for (Index stage = 0; stage < trace.stageCount(); ++stage) {
        std::vector<TwiddlePair> pairs;
        std::ranges::transform(trace.right.stages[stage].twiddles, trace.used.stages[stage].twiddles,
                               std::back_inserter(pairs), [](Complex right, Complex used) {
                                   return TwiddlePair{right, used};
                               });
        all.insert(all.end(), pairs.begin(), pairs.end());
        if (std::ranges::any_of(pairs, &TwiddlePair::isWrong))
            ofFaulty.insert(ofFaulty.end(), pairs.begin(), pairs.end());
    }
    return ofFaulty.empty() ? all : ofFaulty;
}

/// One for each 32nd of a turn, since more would run together: a wrong one if there is any, and the nearest.
std::vector<TwiddlePair> evenShareOf(const std::vector<TwiddlePair>& pairs) {
    constexpr long sectors = 32;
    const auto placeOf = [](const TwiddlePair& pair) {
        return std::arg(pair.right) / (2 * std::numbers::pi) * sectors;
    };
    const auto rankOfPair = [&](const TwiddlePair& pair) {
        return std::pair(!pair.isWrong(), std::abs(std::remainder(placeOf(pair), 1.0)));
    };
    std::map<long, TwiddlePair> best;
    for (const TwiddlePair& pair : pairs) {
        TwiddlePair& kept = best.try_emplace((std::lround(placeOf(pair)) + sectors) % sectors, pair).first->second;
        if (rankOfPair(pair) < rankOfPair(kept))
            kept = pair;
    }
    std::vector<TwiddlePair> share;
    share.reserve(best.size());
    for (const auto& [sector, pair] : best)
        share.push_back(pair);
    return share;
}

QPointF pointOfTwiddle(Complex value) {
    return {value.real(), value.imag()};
}

} // namespace

Panel twiddlePanel(const StageTrace& trace, const Theme& theme) {
    Series circle{Glyph::Line, theme.grid, {}};
    constexpr int pieces = 120;
    for (int i = 0; i <= pieces; ++i)
        circle.points.push_back(pointOfTwiddle(std::polar(1.0, 2 * std::numbers::pi * i / pieces)));
    const std::vector<TwiddlePair> pairs = evenShareOf(twiddlesOf(trace));
    const bool hasWrongOnes = std::ranges::any_of(pairs, &TwiddlePair::isWrong);
    Series right{Glyph::Circle, theme.sideA, {}};
    Series used{Glyph::Cross, theme.sideB, {}};
    Content content;
    double reach = 1;
    for (const TwiddlePair& pair : pairs) {
        right.points.push_back(pointOfTwiddle(pair.right));
        if (!hasWrongOnes)
            continue;
        used.points.push_back(pointOfTwiddle(pair.used));
        reach = std::fmin(std::max({reach, std::abs(pair.used.real()), std::abs(pair.used.imag())}), 4);
        constexpr std::size_t mostArrows = 16;
        if (pairs.size() <= mostArrows && std::abs(pair.used - pair.right) > 0.2)
            content.arrows.push_back({right.points.back(), used.points.back(), theme.sideB});
    }
    content.series = {circle, right, used};
    QString title = "Twiddles";
    if (trace.source == StageTrace::Source::Fault)
        title += hasWrongOnes ? " at the fault" : ": all right";
    const Range range{-1.2 * reach, 1.2 * reach};
    return {.id = "twiddles",
            .title = title,
            .column = 1,
            .x = {"real part", range, Axis::Ticks::Whole},
            .y = {"imaginary part", range, Axis::Ticks::Whole},
            .squareCells = true,
            .content = [content](const Canvas&) { return content; }};
}

} // namespace ffti
