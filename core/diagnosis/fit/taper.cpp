#include "core/diagnosis/fit/taper.h"

#include <cmath>

namespace ffti::causes {
namespace {

/// The weights along one axis, and how far each may be off.
struct Curve {
    std::vector<double> weights;
    std::vector<double> doubts;

    Index length() const { return std::ssize(weights); }

    double peak() const {
        double largest = 0;
        for (Index i = 0; i < length(); ++i)
            largest = std::fmax(largest, std::abs(weights[i]) - doubts[i]);
        return largest;
    }

    /// The indices whose weight is known well.
    std::vector<Index> known() const {
        const double limit = 0.03 * peak();
        std::vector<Index> indices;
        for (Index i = 0; i < length(); ++i)
            if (doubts[i] < limit)
                indices.push_back(i);
        return indices;
    }
};

/// Against its own range, it bends no more than `sharpestBend`, but for the few corners of a triangle or a trapezium.
bool isSmooth(const Curve& curve, double sharpestBend) {
    constexpr double sharpestCorner = 16;
    constexpr Index mostCorners = 4;
    const std::vector<Index> known = curve.known();
    const auto length = static_cast<double>(curve.length());
    const auto weightAt = [&](Index i) { return curve.weights[i]; };
    const auto [lowest, highest] = std::ranges::minmax(known, {}, weightAt);
    const double range = weightAt(highest) - weightAt(lowest);
    Index corners = 0;
    for (std::size_t i = 1; i + 1 < known.size(); ++i) {
        const double before = static_cast<double>(known[i] - known[i - 1]) / length;
        const double after = static_cast<double>(known[i + 1] - known[i]) / length;
        const double between = (weightAt(known[i - 1]) * after + weightAt(known[i + 1]) * before) / (before + after);
        const double doubt = curve.doubts[known[i - 1]] + curve.doubts[known[i]] + curve.doubts[known[i + 1]];
        const double bend = (std::abs(weightAt(known[i]) - between) - doubt) / range;
        if (bend > sharpestCorner * before * after / (before + after))
            return false;
        corners += bend > sharpestBend * before * after / 2 ? 1 : 0;
    }
    // A flat-top window dips a little below 0.
    const bool keepsSign = weightAt(lowest) * weightAt(highest) > -0.1 * std::pow(curve.peak(), 2);
    return keepsSign && corners <= mostCorners && 3 * std::ssize(known) >= curve.length();
}

/// Symmetric about its middle, either as a periodic or as a symmetric window is, and highest there.
bool isWindow(const Curve& curve) {
    const std::vector<Index> known = curve.known();
    const auto mirrorsAbout = [&](Index twiceMiddle) {
        Index pairs = 0;
        for (const Index i : known) {
            const Index mirror = twiceMiddle - i;
            if (mirror <= i || mirror >= curve.length())
                continue;
            if (std::abs(curve.weights[i] - curve.weights[mirror]) > curve.doubts[i] + curve.doubts[mirror])
                return false;
            ++pairs;
        }
        return pairs > 0;
    };
    const bool falls = std::abs(curve.weights[known.front()]) < 0.98 * curve.peak();
    return falls && (mirrorsAbout(curve.length()) || mirrorsAbout(curve.length() - 1));
}

bool isConstant(const Curve& curve) {
    const double peak = curve.peak();
    return std::ranges::all_of(curve.known(),
                               [&](Index i) { return std::abs(curve.weights[i]) + curve.doubts[i] > 0.999 * peak; });
}

class TaperFit {
public:
    TaperFit(const View& plain, const View& tapered, const Form& form, double noise)
        : plain_(plain), tapered_(tapered), form_(form), indexer_(form.shape), noise_(noise) {
        // The lines through a cell that is large on both sides tell the most.
        constexpr Index mostSamples = 4096;
        double largest = 0;
        for (Index cell = 0; cell < form.cells(); cell += form.cells() / mostSamples | 1) {
            const double size =
                std::sqrt(std::abs(plainAt(cell))) * std::sqrt(std::abs(tapered.cell(cell, form.complex)));
            if (size > largest) {
                largest = size;
                pivot_ = cell;
            }
        }
    }

    /// The ratios along the line through the pivot. Nothing if one of them isn't real.
    std::optional<Curve> lineAlong(int axis) const {
        Curve curve;
        Coordinates at = indexer_.cell(pivot_);
        for (at[axis] = 0; at[axis] < indexer_.lengths[axis]; ++at[axis]) {
            const Complex plain = plainAt(indexer_.offset(at));
            const double doubt = noise_ / std::abs(plain);
            const Complex ratio = std::isfinite(doubt) ? tapered_.cell(indexer_.offset(at), form_.complex) / plain : 0;
            if (!(std::abs(ratio.imag()) <= doubt))
                return std::nullopt;
            curve.weights.push_back(ratio.real());
            curve.doubts.push_back(doubt);
        }
        return curve;
    }

    /// Where the signal itself is smooth, so is its ratio to almost anything that is made of it.
    bool isRoughAlong(int axis) const {
        const Index stride = stridesOf(form_.shape)[axis];
        const Index start = pivot_ - indexer_.cell(pivot_)[axis] * stride;
        const double unit = std::abs(plainAt(pivot_));
        double steps = 0;
        double bends = 0;
        for (Index i = 1; i + 1 < indexer_.lengths[axis]; ++i) {
            const Index cell = start + i * stride;
            steps += std::norm((plainAt(cell) - plainAt(cell - stride)) / unit);
            bends += std::norm((plainAt(cell + stride) - 2.0 * plainAt(cell) + plainAt(cell - stride)) / unit);
        }
        return bends > steps / 2;
    }

    /// Least squares for one axis's weights, given the others'. Returns how far they moved.
    double refine(Taper& taper, int axis) const {
        const double unit = 1 / std::abs(plainAt(pivot_));
        std::vector<double> products(indexer_.lengths[axis]);
        std::vector<double> squares(products.size());
        Coordinates at{};
        for (Index cell = 0; cell < form_.cells(); ++cell, indexer_.advance(at)) {
            double others = unit;
            for (int other = 0; other < indexer_.rank; ++other)
                if (other != axis && !taper.weights[other].empty())
                    others *= taper.weights[other][at[other]];
            for (Index part = cell * form_.width(); part < (cell + 1) * form_.width(); ++part) {
                const double plain = plain_[part] * others;
                products[at[axis]] += plain * tapered_[part] * unit;
                squares[at[axis]] += plain * plain;
            }
        }
        double moved = 0;
        for (std::size_t i = 0; i < products.size(); ++i) {
            const double weight = squares[i] > 0 ? products[i] / squares[i] : 0;
            moved += std::abs(weight - taper.weights[axis][i]) * squares[i];
            taper.weights[axis][i] = weight;
        }
        return moved;
    }

    double ratioAtPivot() const { return (tapered_.cell(pivot_, form_.complex) / plainAt(pivot_)).real(); }

private:
    Complex plainAt(Index cell) const { return plain_.cell(cell, form_.complex); }

    View plain_;
    View tapered_;
    Form form_;
    Indexer indexer_;
    double noise_;
    Index pivot_ = 0;
};

} // namespace

std::optional<Taper> smoothTaperBetween(const View& plain, const View& tapered, const Form& form, AxisSet axes,
                                        double noise) {
    const TaperFit fit(plain, tapered, form, noise);
    if (!std::isnormal(fit.ratioAtPivot()))
        return std::nullopt;
    Taper taper;
    Axes tapering;
    for (const int axis : axesIn(axes)) {
        const auto curve = fit.lineAlong(axis);
        if (!curve || curve->known().empty())
            return std::nullopt;
        if (isConstant(*curve))
            continue;
        // The sharpest usual window, the flat top, has a second derivative of 100. Without symmetry, less is allowed.
        const bool window = isWindow(*curve) && isSmooth(*curve, 150);
        const bool longAndRough = curve->length() >= shortestSmoothTaper && fit.isRoughAlong(axis);
        if (!window && !(longAndRough && isSmooth(*curve, 50)))
            return std::nullopt;
        taper.weights[axis] = curve->weights;
        // Each line holds the pivot's ratio, and their product must hold it once.
        for (double& weight : taper.weights[axis])
            weight /= tapering.empty() ? 1 : fit.ratioAtPivot();
        tapering.push_back(axis);
    }
    if (tapering.empty())
        return std::nullopt;
    // One line is noisy where the signal is small. On a large array, a round over all cells settles that.
    constexpr Index largestIterated = 1 << 16;
    const int rounds = tapering.size() > 1 && form.cells() <= largestIterated ? 30 : 1;
    for (int round = 0; round < rounds; ++round) {
        double moved = 0;
        for (const int axis : tapering)
            moved += fit.refine(taper, axis);
        if (moved < 1e-15)
            break;
    }
    return taper;
}

} // namespace ffti::causes
