#include "ui/files/import_roles.h"

#include "core/array/cells.h"
#include "ui/files/import_transform.h"

#include <QRegularExpression>

#include <numeric>

namespace ffti {
namespace {

/// By convention x is a signal and X its spectrum.
bool isNamedAsInput(const ImportItem& item) {
    static const QRegularExpression name("(?<![A-Za-z])(x|(?i:in|input|sig|signal))(?![A-Za-z])");
    const std::string& whole = item.found.dataset.name;
    return QString::fromStdString(whole.substr(whole.rfind(':') + 1)).contains(name);
}

bool isNamedAsResult(const ImportItem& item) {
    static const QRegularExpression name("(?<![A-Za-z])(X|Y|(?i:out|output|result|fft|dft|spectrum))(?![A-Za-z])");
    const std::string& whole = item.found.dataset.name;
    return QString::fromStdString(whole.substr(whole.rfind(':') + 1)).contains(name);
}

bool isComplete(const ImportItem& item) {
    return !hasGaps(item.found.dataset) && item.found.dataset.missingCount() == 0;
}

bool isNear(Complex a, Complex b) {
    return std::abs(a - b) < 1e-3 * std::abs(a);
}

/// Bin 0 is the sum of the input's first batch item, unscaled or orthonormal. With 1/N, the two could as well be the
/// other way round.
bool startsWithSumOf(const Array& spectrum, const Array& input) {
    Index count = std::min<Index>(input.size(), 1);
    for (const int axis : defaultAxes(input.shape()))
        count *= input.shape()[axis];
    const Complex sum = input.visit([&](auto values) {
        return std::accumulate(values.begin(), values.begin() + count, Complex(),
                               [](Complex total, auto value) { return total + elementCast<Complex>(value); });
    });
    return isNear(sum, spectrum.at(0)) || isNear(sum / std::sqrt(static_cast<double>(count)), spectrum.at(0));
}

/// Whether the transform could have given so many values of that kind.
bool fits(const FoundArray& found, const Transform& transform) {
    const Array& values = found.dataset.values;
    const Index count = elementCount(transform.outputShape());
    if (transform.kind == Kind::C2R)
        return !values.isComplex() &&
               (values.size() == count || values.size() == 2 * elementCount(transform.halfShape()));
    return values.isComplex() ? values.size() == count || suggestStorage(found, transform).layout != Layout::Natural
                              : values.size() == 2 * count;
}

/// The input among several new arrays, if there is one.
ImportItem* inputAmong(const std::vector<ImportItem*>& arrays) {
    for (ImportItem* item : arrays)
        if (isNamedAsInput(*item) && isComplete(*item))
            return item;
    for (ImportItem* item : arrays)
        for (const ImportItem* other : arrays) {
            const Array& a = item->values();
            const Array& b = other->values();
            const bool spectrumOfReal =
                !a.isComplex() && (b.isComplex() || fits(other->found, Transform::of(Kind::R2C, a.shape())));
            if (item != other && isComplete(*item) &&
                (spectrumOfReal || (b.isComplex() && a.size() == b.size() && startsWithSumOf(b, a))))
                return item;
        }
    return arrays.size() > 2 && isComplete(*arrays.front()) ? arrays.front() : nullptr;
}

void dropOld(ImportPlan& plan) {
    for (ImportItem& item : plan.items)
        if (!item.source)
            item.role = Role::Unused;
}

void suggestForSeveral(ImportPlan& plan, std::vector<ImportItem*> arrays, ImportItem* signal) {
    ImportItem* input = inputAmong(arrays);
    std::erase(arrays, input);
    // Of a workspace's many variables, those that have a result's size come first.
    if (input != nullptr) {
        const Array& values = input->values();
        const Transform transform = Transform::of(values.isComplex() ? Kind::C2C : Kind::R2C, values.shape());
        const auto isOther = [&](const ImportItem* item) {
            return !fits(item->found, transform) && !isHalfOf(values.shape(), item->values().shape());
        };
        if (!std::ranges::all_of(arrays, isOther))
            std::erase_if(arrays, isOther);
    } else if (signal != nullptr && !signal->isGenerator() && fits(arrays.front()->found, plan.transform)) {
        input = signal;
    }
    dropOld(plan);
    if (input != nullptr)
        input->role = Role::Input;
    arrays[0]->role = arrays.size() == 1 ? Role::SideB : Role::SideA;
    if (arrays.size() > 1)
        arrays[1]->role = Role::SideB;
}

/// One array that follows another, which was taken for an input since it came alone. False if that still holds.
bool reconsiderInput(ImportItem& array, ImportItem& earlier) {
    const Array& now = array.values();
    const Array& before = earlier.values();
    const bool sameSize = now.size() == before.size();
    const bool looksLikeResult = before.isComplex() || isNamedAsResult(earlier);
    const bool isItsInput = startsWithSumOf(before, now) && !startsWithSumOf(now, before);
    const bool isNamedSo = isNamedAsInput(array) && !isNamedAsInput(earlier) && looksLikeResult;
    const bool isRealOfComplex = before.isComplex() && !now.isComplex() && sameSize && !isNamedAsInput(earlier);
    if (isComplete(array) && (isItsInput || isNamedSo || isRealOfComplex)) {
        array.role = Role::Input;
        earlier.role = Role::SideB;
        return true;
    }
    if (!before.isComplex() || !now.isComplex())
        return false;
    const bool areHalfAndFull = isHalfOf(now.shape(), before.shape()) || isHalfOf(before.shape(), now.shape());
    if (areHalfAndFull || (sameSize && isNear(now.at(0), before.at(0)) && !startsWithSumOf(now, before))) {
        array.role = Role::SideB;
        earlier.role = Role::SideA;
    }
    return array.role != Role::Unused;
}

bool isResultOf(const ImportItem& array, const ImportItem* signal, const Transform& transform) {
    if (!isComplete(array))
        return true;
    if (isNamedAsInput(array))
        return false;
    if (fits(array.found, transform))
        return true;
    if (signal == nullptr || signal->isGenerator())
        return false;
    // People often print only the first values, or read a whole buffer that is too large.
    const Array& values = array.values();
    const Array& input = signal->values();
    if (isNamedAsResult(array) || startsWithSumOf(values, input))
        return true;
    return values.isComplex() ? values.size() <= input.size() && (!input.isComplex() || array.found.dataset.printing)
                              : input.isComplex() && isHalfOf(input.shape(), values.shape());
}

void suggestForOne(ImportPlan& plan, ImportItem& array, ImportItem* signal) {
    const ImportItem* a = plan.holderOf(Role::SideA);
    const ImportItem* b = plan.holderOf(Role::SideB);
    if (signal != nullptr && !signal->isGenerator() && !a && !b && reconsiderInput(array, *signal))
        return;
    if (isResultOf(array, signal, plan.transform)) {
        // A result in another form is from another library, and stands beside B. One in the same form is a new try.
        const bool besideB = b != nullptr && b->values().shape() != array.values().shape() &&
                             (a == nullptr || a->values().shape() == array.values().shape());
        plan.assign(&array - plan.items.data(), besideB ? Role::SideA : Role::SideB);
        return;
    }
    const bool resultsAwaitedIt = signal == nullptr ? array.values().size() == elementCount(plan.transform.shape)
                                                    : signal->isGenerator() && b != nullptr && !isComplete(*b);
    if (!resultsAwaitedIt)
        dropOld(plan);
    plan.assign(&array - plan.items.data(), Role::Input);
}

} // namespace

void suggestAll(ImportPlan& plan) {
    std::vector<ImportItem*> arrays;
    ImportItem* signal = nullptr;
    for (ImportItem& item : plan.items) {
        if (item.source && item.values().size() > 1)
            arrays.push_back(&item);
        if (item.isSignal)
            signal = &item;
    }
    // A recording's channels are parts of one signal, and no result of each other.
    if (!arrays.empty() && arrays.front()->found.key == "channel1")
        arrays.resize(1);
    if (arrays.size() > 1) {
        suggestForSeveral(plan, arrays, signal);
    } else if (!arrays.empty()) {
        suggestForOne(plan, *arrays.front(), signal);
    } else {
        dropOld(plan);
        plan.items.front().role = Role::Input;
    }
    plan.transform = suggestTransform(plan);
    for (ImportItem& item : plan.items)
        followStorage(item, plan);
}

} // namespace ffti
