#include "ui/files/import_transform.h"

#include "core/array/cells.h"
#include "core/array/half_spectrum.h"

namespace ffti {
namespace {

Shape halved(Shape shape, int axis) {
    shape[axis] = halfLength(shape[axis]);
    return shape;
}

bool showsSingle(const FoundArray& found) {
    return found.dataset.values.precision() == Precision::Single || found.storedType == "float32" ||
           found.storedType == "complex64";
}

/// Tells a full spectrum from a half spectrum in a buffer that is too large, by a sample of its bins.
bool mirrorsItself(const Array& values, const Transform& transform) {
    constexpr Index samples = 1024;
    std::vector<double> gaps;
    double largest = std::abs(values.at(0));
    for (Index offset = 0; offset < values.size(); offset += values.size() / samples | 1) {
        const Position partner = conjugatePartner(positionOf(offset, transform.shape), transform);
        const Complex value = values.at(offset);
        if (const double gap = std::abs(value - std::conj(values.at(offsetOf(partner, transform.shape))));
            !std::isnan(gap)) {
            gaps.push_back(gap);
            largest = std::max(largest, std::abs(value));
        }
    }
    // A tone's spectrum is mostly rounding noise, so the bins are judged against the largest.
    return std::ranges::all_of(gaps, [&](double gap) { return gap <= 1e-4 * largest; });
}

Transform forInput(const ImportItem& input, const std::vector<const ImportItem*>& results, const Experiment& current) {
    const Array& values = input.values();
    const Precision precision = showsSingle(input.found) ? Precision::Single : Precision::Double;
    if (input.isGenerator())
        return current.transform;
    for (const ImportItem* result : results)
        if (values.isComplex() && !result->values().isComplex() && isHalfOf(values.shape(), result->values().shape()) &&
            !(input.isSignal && current.transform.kind == Kind::C2R)) {
            Transform transform = Transform::of(Kind::C2R, result->values().shape(), precision);
            if (values.shape() != transform.halfShape() && values.rank() == transform.rank())
                std::ranges::reverse(transform.axes);
            return transform;
        }
    if (input.isSignal)
        return current.transform;
    // Another run of the same job keeps the user's choices.
    if (current.signal && std::holds_alternative<Dataset>(current.signal->source) &&
        values.shape() == current.transform.inputShape() && values.type() == current.transform.inputType())
        return current.transform;
    return Transform::of(values.isComplex() ? Kind::C2C : Kind::R2C, values.shape(), precision);
}

Transform forResults(const std::vector<const ImportItem*>& results) {
    const auto [smaller, larger] = std::minmax(results.front(), results.back(), [](const auto* a, const auto* b) {
        const auto weight = [](const ImportItem* item) {
            return std::tuple(item->values().isComplex(), !hasGaps(item->found.dataset), item->values().size(),
                              item->values().rank());
        };
        return weight(a) < weight(b);
    });
    const Array& values = larger->values();
    const Kind kind = !values.isComplex()                                   ? Kind::C2R
                      : isHalfOf(smaller->values().shape(), values.shape()) ? Kind::R2C
                                                                            : Kind::C2C;
    const bool single = showsSingle(smaller->found) && showsSingle(larger->found);
    return Transform::of(kind, values.shape(), single ? Precision::Single : Precision::Double);
}

} // namespace

bool isHalfOf(const Shape& half, const Shape& full) {
    const Axes axes = defaultAxes(full);
    const Shape usual = halved(full, axes.back());
    return elementCount(half) < elementCount(full) &&
           (half == usual || half == halved(full, axes.front()) || half == Shape{elementCount(usual)});
}

Transform suggestTransform(const ImportPlan& plan) {
    std::vector<const ImportItem*> results;
    const ImportItem* input = nullptr;
    for (const ImportItem& item : plan.items)
        if (item.isSide() && !item.values().empty())
            results.push_back(&item);
    for (const Role role : {Role::InputOfB, Role::InputOfA, Role::Input})
        if (const ImportItem* holder = plan.holderOf(role); holder && (holder->isSignal || !holder->values().empty()))
            input = holder;
    if (input == nullptr && !plan.current.signal && !results.empty() && !results.back()->source)
        return plan.current.transform;
    return input != nullptr  ? forInput(*input, results, plan.current)
           : results.empty() ? plan.transform
                             : forResults(results);
}

Storage suggestStorage(const FoundArray& result, const Transform& transform) {
    const Array& values = result.dataset.values;
    Storage storage;
    if (showsSingle(result) && transform.precision == Precision::Double)
        storage.precision = Precision::Single;
    if (transform.kind != Kind::R2C || !values.isComplex() || values.shape() == transform.outputShape())
        return storage;
    if (values.size() == elementCount(transform.shape) && mirrorsItself(values, transform))
        storage.layout = Layout::Full;
    else if (values.shape() != transform.shape && values.shape() == halved(transform.shape, transform.axes.front()))
        storage.layout = Layout::HalfFirst;
    return storage;
}

bool followStorage(ImportItem& item, const ImportPlan& plan) {
    const bool isSettled =
        !item.source && !item.isSignal && (item.storage != Storage{} || plan.transform == plan.current.transform);
    if (!item.isSide() || isSettled)
        return false;
    item.storage = suggestStorage(item.found, plan.transform);
    return true;
}

} // namespace ffti
