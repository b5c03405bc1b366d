#include "core/diagnosis/fit/input_changes.h"

#include "core/diagnosis/fit/implied.h"

#include <cmath>

namespace ffti::causes {
namespace {

constexpr Index mostChangedSamples = 8;
/// How many times its RMS a number's noise may be.
constexpr double noiseMargin = 8;

double sizeOf(Complex value) {
    return std::abs(value.real()) + std::abs(value.imag());
}

} // namespace

double Quantisation::operator()(double value, Index which) const {
    const double step = steps[which];
    if (step == 0)
        return value;
    return step * (cuts ? std::trunc(value / step) : std::nearbyint(value / step));
}

InputChanges::InputChanges(const Trial& trial)
    : trial_(trial), given_{&trial.planInput()}, implied_{trial.impliedInput()},
      form_(inputForm(trial.program().plan())), scale_(impliedScale(trial)),
      noise_(noiseMargin * impliedNoise(trial, scale_)) {}

/// Fits implied = scale (given + offset).
std::optional<Complex> InputChanges::constantOffset() const {
    using Wide = std::complex<long double>;
    const Index cells = form_.cells();
    const Index stride = cells / 4096 | 1;
    Wide givenMean;
    Wide impliedMean;
    long double count = 0;
    for (Index cell = 0; cell < cells; cell += stride, ++count) {
        givenMean += givenAt(cell);
        impliedMean += impliedAt(cell);
    }
    givenMean /= count;
    impliedMean /= count;
    long double along = 0;
    long double spread = 0;
    for (Index cell = 0; cell < cells; cell += stride) {
        const Wide given = Wide(givenAt(cell)) - givenMean;
        const Wide implied = Wide(impliedAt(cell)) - impliedMean;
        along += given.real() * implied.real() + given.imag() * implied.imag();
        spread += std::norm(given);
    }
    const auto fitted = static_cast<double>(along / spread);
    // Where the variation is lost in the noise, it says nothing of the scale.
    const double doubt = noiseMargin * impliedNoise(trial_, 1) / static_cast<double>(std::sqrt(spread));
    const double scale = std::abs(fitted - 1) < 1e-3 + doubt ? 1 : fitted;
    const Complex offset = Complex(impliedMean) / scale - Complex(givenMean);
    const double noise = noiseMargin * impliedNoise(trial_, scale);
    if (!std::isnormal(scale) || !(sizeOf(offset) > noise / std::sqrt(count)))
        return std::nullopt;
    for (Index cell = 0; cell < cells; cell += cells / 16 | 1)
        if (sizeOf(impliedAt(cell) / scale - givenAt(cell) - offset) > noise)
            return std::nullopt;
    return offset;
}

std::optional<Index> InputChanges::shortCopy() const {
    if (!std::isnormal(scale_))
        return std::nullopt;
    Index kept = form_.cells();
    Index lost = 0;
    for (; kept > 0 && sizeOf(impliedAt(kept - 1) / scale_) <= noise_; --kept)
        lost += sizeOf(givenAt(kept - 1)) > 2 * noise_ ? 1 : 0;
    return kept > 1 && lost > 1 ? std::optional(kept) : std::nullopt;
}

std::optional<Slip> InputChanges::slip() const {
    const Index cells = form_.cells();
    if (trial_.knownShare() < 1 || trial_.program().length() > 0)
        return std::nullopt;
    const double noise = noiseMargin * impliedNoise(trial_, 1);
    const auto holds = [&](Index cell, Index from) { return sizeOf(impliedAt(cell) - givenAt(from)) <= noise; };
    Index first = 0;
    while (first < cells && holds(first, first))
        ++first;
    constexpr Index fewestMoved = 3;
    for (const Index step : {1, -1}) {
        Index cell = first;
        while (first + step >= 0 && cell + 1 < cells && holds(cell, cell + step))
            ++cell;
        if (cell + 1 == cells && cells - first >= fewestMoved)
            return Slip{first, step, impliedAt(cells - 1)};
    }
    return std::nullopt;
}

std::vector<SampleChange> InputChanges::changedSamples() const {
    if (!std::isnormal(scale_))
        return {};
    const bool whole = trial_.knownShare() == 1;
    const Index most =
        std::clamp<Index>(std::min(form_.cells() / 6, trial_.program().plan().length() / 3), 1, mostChangedSamples);
    std::vector<SampleChange> changes;
    Index unchanged = 0;
    for (Index cell = 0; cell < form_.cells(); ++cell) {
        const Complex change = impliedAt(cell) / scale_ - givenAt(cell);
        if (sizeOf(change) <= noise_)
            unchanged += sizeOf(givenAt(cell)) > noise_ ? 1 : 0;
        else if (whole || changes.empty())
            changes.push_back({cell, change});
        else if (sizeOf(change) > 1.001 * sizeOf(changes[0].by))
            changes[0] = {cell, change};
        if (std::ssize(changes) > most)
            return {};
    }
    if (whole)
        return unchanged >= std::ssize(changes) ? changes : std::vector<SampleChange>();
    // Unknown bins smear a change over its neighbours, and only the peak of one can be read.
    const auto change = changes.empty() ? std::nullopt : changeFittedAt(changes[0].cell);
    if (!change)
        return {};
    return {{changes[0].cell, *change}};
}

/// Least squares over the known bins, for the real and the imaginary part of one sample's change.
std::optional<Complex> InputChanges::changeFittedAt(Index cell) const {
    const Parts& seen = *trial_.observedResult();
    const Parts& meant = trial_.run()->result;
    std::array<Parts, 2> responses;
    for (Index which = 0; which < form_.width(); ++which) {
        PartsBuilder impulse(form_, 0);
        impulse[cell * form_.width() + which] = 1;
        const Parts input = impulse.finish();
        responses[which] = trial_.problem().transformer().run(trial_.program().plan(), {&input}).result;
    }
    std::array<double, 2> squares{};
    std::array<double, 2> products{};
    double crossed = 0;
    for (Index part = 0; part < seen.size(); ++part) {
        if (!std::isfinite(seen[part]))
            continue;
        const std::array response{responses[0][part], form_.complex ? responses[1][part] : 0};
        for (const Index which : {0, 1}) {
            squares[which] += response[which] * response[which];
            products[which] += response[which] * (seen[part] - meant[part]);
        }
        crossed += response[0] * response[1];
    }
    const double determinant = squares[0] * squares[1] - crossed * crossed;
    if (determinant > 1e-6 * squares[0] * squares[0])
        return Complex(products[0] * squares[1] - products[1] * crossed,
                       products[1] * squares[0] - products[0] * crossed) /
               determinant;
    return squares[0] > 0 ? std::optional<Complex>(products[0] / squares[0]) : std::nullopt;
}

/// The largest step whose multiples the implied numbers are. 0 if they didn't change.
std::optional<double> InputChanges::stepOf(Index which, bool cuts) const {
    const double noise = noiseMargin * impliedNoise(trial_, 1);
    std::vector<std::pair<double, double>> samples;
    std::vector<double> levels{0};
    double largestChange = 0;
    for (Index cell = 0; cell < form_.cells(); cell += form_.cells() / 2048 | 1) {
        const Index part = cell * form_.width() + which;
        samples.emplace_back(given_[part], implied_[part]);
        levels.push_back(std::abs(implied_[part]));
        largestChange = std::max(largestChange, std::abs(implied_[part] - given_[part]));
    }
    if (largestChange <= noise)
        return 0;
    std::ranges::sort(levels);
    double gap = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < levels.size(); ++i)
        if (levels[i] - levels[i - 1] > 2 * noise)
            gap = std::min(gap, levels[i] - levels[i - 1]);
    std::ranges::sort(samples, {}, [](const auto& sample) { return std::abs(sample.second); });

    // The smallest gap between two levels is a whole number of steps. From the small levels up, each refines it.
    const double leastStep = std::max((cuts ? 1 : 2) * (largestChange - noise), 4 * noise);
    constexpr int mostStepsInGap = 256;
    for (int count = 1; count <= mostStepsInGap && std::isfinite(gap) && gap / count + noise >= leastStep; ++count) {
        double step = gap / count;
        long double products = 0;
        long double squares = 0;
        for (const auto& [given, implied] : samples) {
            const double multiple = std::nearbyint(implied / step);
            products += multiple * implied;
            squares += multiple * multiple;
            if (squares > count * count)
                step = static_cast<double>(products / squares);
        }
        if (std::abs(step - 1) < noise)
            step = 1;
        const Quantisation quantised{{step, step}, cuts};
        if (std::ranges::all_of(
                samples, [&](const auto& each) { return std::abs(quantised(each.first, 0) - each.second) <= noise; }))
            return step;
    }
    return std::nullopt;
}

std::optional<Quantisation> InputChanges::quantisation() const {
    if (trial_.knownShare() < 1 || trial_.program().length() > 0 || !trial_.problem().hasInput())
        return std::nullopt;
    for (const bool cuts : {false, true}) {
        const auto real = stepOf(0, cuts);
        const auto imaginary = real && form_.complex ? stepOf(1, cuts) : 0.0;
        if (real && imaginary && *real + *imaginary > 0)
            return Quantisation{{*real, *imaginary}, cuts};
    }
    return std::nullopt;
}

} // namespace ffti::causes
