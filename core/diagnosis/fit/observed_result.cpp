#include "core/diagnosis/fit/observed_result.h"

#include "core/array/cells.h"
#include "core/array/operations.h"

#include <cmath>
#include <utility>

namespace ffti::causes {
namespace {

/// Most printers drop trailing zeros, so "28" among "-9.65685" is as sharp as its neighbours.
std::vector<double> unitsOf(const Dataset& dataset) {
    const Printing& printing = *dataset.printing;
    const auto printed = printing.lastDigit.values<double>();
    std::vector<double> units(printed.begin(), printed.end());
    constexpr int trustedDigits = 5;
    double finest = std::numeric_limits<double>::infinity();
    for (const double unit : units)
        finest = unit < finest ? unit : finest;
    for (Index cell = 0; cell < std::ssize(units); ++cell) {
        if (std::isnan(units[cell]) || printing.integers || (printing.digits < trustedDigits && units[cell] < 1))
            continue;
        const Complex value = dataset.values.at(cell);
        const double larger = std::max(std::abs(value.real()), std::abs(value.imag()));
        const double significant = std::pow(10, std::floor(std::log10(larger)) + 1 - printing.digits);
        units[cell] = std::min(units[cell], std::isfinite(significant) ? std::max(significant, finest) : finest);
    }
    return units;
}

bool same(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

/// What precedes the first ellipsis, which is all that can be placed if the size is unknown.
Dataset beforeFirstGap(Dataset dataset) {
    Index count = dataset.values.size();
    for (const Gap& gap : std::exchange(dataset.printing->gaps, {}))
        count = std::min(count, gap.before * stridesOf(dataset.values.shape())[gap.axis]);
    if (count == 0)
        throw Error("the observed values start after an ellipsis, so their place is unknown: print them whole");
    return withCellsMoved(dataset,
                          [&](const Array& array) { return resized(array.reshaped({array.size()}), {count}); });
}

std::vector<Dataset> gapPlacements(const Dataset& observed, const Transform& transform) {
    std::vector<Shape> shapes;
    for (const Shape& shape : {transform.outputShape(), transform.shape, transform.halfShape()})
        for (Shape variant :
             {shape, squeezed(shape), Shape{elementCount(shape)}, Shape(shape.rbegin(), shape.rend())}) {
            shapes.push_back(variant);
            if (!observed.values.isComplex() && transform.kind != Kind::C2R) {
                variant.back() *= 2;
                shapes.push_back(variant);
            }
        }
    const Index cells = elementCount(transform.outputShape());
    shapes.insert(shapes.end(), {{cells, 1}, {1, cells}, {cells, 2}});
    std::vector<Dataset> placements;
    for (auto shape = shapes.begin(); shape != shapes.end(); ++shape)
        if (std::find(shapes.begin(), shape, *shape) == shape)
            if (auto filled = withGapsFilled(observed, *shape))
                placements.push_back(std::move(*filled));
    if (placements.empty())
        placements.push_back(beforeFirstGap(observed));
    return placements;
}

} // namespace

ObservedResult::ObservedResult(Dataset dataset)
    : dataset_(std::move(dataset)), parts_(dataset_.values), shift_(dataset_.values.isComplex() ? 1 : 0) {
    if (dataset_.printing) {
        units_ = unitsOf(dataset_);
        hasMissing_ = dataset_.missingCount() > 0;
    }
    for (Index part = 0; hasMissing_ && part < parts_.size(); ++part)
        if (!std::isnan(unit(part)))
            known_.push_back(part);
    if (knownCount() == 0)
        throw Error("the observed result holds no values");
    fillStart_ = findFill();
    long double squares = 0;
    for (Index number = 0; isPrinted() && number < knownCount(); ++number)
        squares += std::pow(static_cast<long double>(unit(known(number))), 2);
    rmsUnit_ = static_cast<double>(std::sqrt(squares / knownCount()));
}

Index ObservedResult::findFill() const {
    Index start = knownCount();
    const std::array last{parts_[known(start - width())], parts_[known(start - 1)]};
    // A fill sets bytes or whole numbers. Any other repeated value is more likely a result.
    const bool blank = (last[0] == 0 && last[1] == 0) || !std::isfinite(last[0]);
    if (!blank && last[0] != last[1] && (last[1] != 0 || last[0] != std::floor(last[0])))
        return parts_.size();
    while (start > 0 && same(parts_[known(start - width())], last[0]) && same(parts_[known(start - 1)], last[1]))
        start -= width();
    const Index cells = (knownCount() - start) / width();
    return cells >= (blank ? 2 : 3) || (blank && start == 0) ? known(start) : parts_.size();
}

std::span<const Reading> ObservedResult::readings(const Form& form) const {
    static constexpr std::array parts{Reading::Parts};
    static constexpr std::array realPartsFirst{Reading::RealParts, Reading::Parts};
    static constexpr std::array pairsFirst{Reading::Parts, Reading::RealParts};
    static constexpr std::array zeroImaginary{Reading::ZeroImaginary};
    static constexpr std::array eitherForReals{Reading::Parts, Reading::ZeroImaginary};
    if (isComplex() == form.complex)
        return parts;
    if (form.complex)
        return parts_.size() == form.cells() ? realPartsFirst : pairsFirst;
    // Packed values are often read as complex ones, and so are two bare columns of text.
    if (!form.natural || (isPrinted() && form.shape.back() == 2))
        return eitherForReals;
    return zeroImaginary;
}

Index ObservedResult::extent(Reading reading) const {
    return reading == Reading::ZeroImaginary ? parts_.size() / 2 : bufferPart(reading, parts_.size());
}

Step ObservedResult::asBuffer(Reading reading) const {
    const Form form{{extent(reading)}, false};
    if (reading == Reading::Parts)
        return Step(form);
    return {form, [reading](Index part) {
                if (reading == Reading::ZeroImaginary)
                    return Source{2 * part};
                return part % 2 == 0 ? Source{part / 2} : Source{Source::unscored, 0};
            }};
}

std::vector<ObservedResult> placementsOf(const Dataset& observed, const Transform& transform) {
    if (hasGaps(observed)) {
        const std::vector<Dataset> filled = gapPlacements(observed, transform);
        return {filled.begin(), filled.end()};
    }
    Shape padded = transform.shape;
    padded.back() = 2 * halfLength(padded.back());
    std::vector<ObservedResult> placements;
    const bool inPlace = transform.kind == Kind::C2R && transform.placement == Placement::InPlace;
    if (inPlace && observed.values.size() == elementCount(padded))
        placements.emplace_back(withCellsMoved(
            observed, [&](const Array& array) { return resized(array.reshaped(padded), transform.shape); }));
    placements.emplace_back(observed);
    return placements;
}

} // namespace ffti::causes
