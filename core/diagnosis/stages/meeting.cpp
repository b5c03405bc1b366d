#include "core/diagnosis/stages/meeting.h"

#include <cmath>
#include <optional>

namespace ffti::stages {
namespace {

/// How many times its RMS a value's noise may be.
constexpr double meetingMargin = 6;

/// Least squares for `outgoing = twiddle * incoming`, over the groups.
struct Ratio {
    Complex products;
    double incoming = 0;
    std::vector<std::pair<Complex, Complex>> pairs;

    void add(Complex in, Complex out) {
        products += out * std::conj(in);
        incoming += std::norm(in);
        pairs.emplace_back(in, out);
    }
    bool isMetBy(Complex twiddle, double slack) const {
        return std::ranges::all_of(
            pairs, [&](const auto& pair) { return std::abs(pair.second - twiddle * pair.first) <= slack; });
    }
};

/// For radix 2 in time, (a' + b') / 2 = a proves the butterfly, and (a' - b') / 2b is its twiddle.
std::optional<Line> twiddlesBetween(const StagedFft& fft, const Stage& stage, const Line& before, const Line& after,
                                    double slack) {
    std::vector<Ratio> ratios(stage.twiddles.size());
    for (Index group = 0; group < std::ssize(before); group += stage.size)
        for (Index k = 0; k < stage.span(); ++k) {
            std::array<Complex, 4> in;
            std::array<Complex, 4> out;
            for (Index j = 0; j < stage.radix; ++j) {
                in[j] = before[group + k + j * stage.span()];
                out[j] = after[group + k + j * stage.span()];
            }
            if (decimatesInTime(fft.algorithm))
                fft.combine(out, stage.radix, true);
            else
                fft.combine(in, stage.radix, false);
            if (!(std::abs(out[0] - in[0]) <= slack))
                return std::nullopt;
            for (Index j = 1; j < stage.radix; ++j)
                ratios[stage.twiddleIndex(k, j)].add(in[j], out[j]);
        }
    Line twiddles = stage.twiddles;
    for (std::size_t i = 0; i < twiddles.size(); ++i) {
        const Ratio& ratio = ratios[i];
        if (ratio.isMetBy(twiddles[i], slack))
            continue;
        twiddles[i] = ratio.products / ratio.incoming;
        if (!ratio.isMetBy(twiddles[i], slack))
            return std::nullopt;
        // With one group any value is some multiple of another, so only a twiddle's size shows it to be one.
        const bool hasSizeOne = std::abs(std::abs(twiddles[i]) - 1) <= slack / std::sqrt(ratio.incoming);
        if (ratio.pairs.size() == 1 && !hasSizeOne)
            return std::nullopt;
    }
    return twiddles;
}

} // namespace

std::vector<MeasuredStage> measureTwiddles(const StagedFft& right, const Line& input, const Line& result,
                                           double noise) {
    std::vector<Line> before{right.loaded(input)};
    for (std::size_t stage = 0; stage + 1 < right.stages.size(); ++stage) {
        before.push_back(before.back());
        right.run(right.stages[stage], before.back());
    }
    std::vector<MeasuredStage> found;
    Line after = right.leftFor(result);
    for (std::size_t stage = right.stages.size(); stage-- > 0;) {
        const Stage& tried = right.stages[stage];
        auto twiddles = twiddlesBetween(right, tried, before[stage], after, meetingMargin * noise);
        if (twiddles && *twiddles != tried.twiddles)
            found.push_back({stage, std::move(*twiddles)});
        right.undo(tried, after);
        noise /= std::sqrt(static_cast<double>(tried.radix));
    }
    return found;
}

} // namespace ffti::stages
