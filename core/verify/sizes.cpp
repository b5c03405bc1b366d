#include "core/tools/shape_list.h"
#include "core/verify/inquiries.h"

namespace ffti {
namespace {

bool hasPrimeFactorAbove(const Transform& transform, Index limit) {
    return std::ranges::any_of(transform.axes, [&](int axis) {
        Index length = transform.shape[axis];
        for (Index factor = 2; factor <= limit; ++factor)
            while (length % factor == 0)
                length /= factor;
        return length > 1;
    });
}

struct SizeRule {
    /// Completes "It fails at just those of the sizes tried ...".
    std::string words;
    std::function<bool(const Transform&)> holds;
};

std::vector<SizeRule> sizeRules(const Shape& smallestFailing) {
    const auto isOdd = [](const Transform& transform) { return transform.shape[transform.halvedAxis()] % 2 == 1; };
    const auto isOblong = [](const Transform& transform) {
        return std::ranges::min(transform.shape) != std::ranges::max(transform.shape);
    };
    const auto isLarge = [least = elementCount(smallestFailing)](const Transform& transform) {
        return elementCount(transform.shape) >= least;
    };
    std::vector<SizeRule> rules{{"from " + formatShape(smallestFailing) + " on", isLarge},
                                {"that aren't square", isOblong},
                                {"that aren't powers of two", isNoPowerOfTwo},
                                {"whose last length is odd", isOdd},
                                {"whose last length is even", std::not_fn(isOdd)}};
    for (const Index prime : {3, 5, 7})
        rules.push_back({fmt::format("with a prime factor above {}", prime),
                         [prime](const Transform& transform) { return hasPrimeFactorAbove(transform, prime); }});
    return rules;
}

} // namespace

bool isNoPowerOfTwo(const Transform& transform) {
    return hasPrimeFactorAbove(transform, 2);
}

std::vector<Shape> defaultVerifyShapes(int rank) {
    if (rank == 1)
        return parseShapeList("2..9, 12, 15..17, 30, 32, 64, 97, 100, 128, 243, 256, 512, 1000, 1009, 2^10..2^12");
    if (rank == 2)
        return parseShapeList(
            "2x2, 2x4, 3x3, 4x2, 3x5, 4x4, 5x4, 4x7, 6x10, 8x8, 7x11, 8x16, 16x8, 15x15, 16x16, 17x31, "
            "32x64, 64x64");
    if (rank == 3)
        return parseShapeList(
            "2x2x2, 3x3x3, 2x4x8, 3x4x5, 4x4x4, 8x4x2, 5x7x6, 8x8x8, 6x10x15, 7x11x13, 8x16x32, 16x16x16");
    throw Error("there are usual sizes for 1 to 3 axes, and not for {}: list the shapes", rank);
}

std::optional<Warning> adviceOnSizes(const std::vector<SizeFinding>& sizes) {
    // Almost anything is right at 2.
    constexpr Index fewestCells = 4;
    Index othersFailing = 0;
    bool anyIsRight = false;
    for (const SizeFinding& size : sizes) {
        if (size.symptom == Symptom::NotTried)
            continue;
        if (size.fails() != isNoPowerOfTwo(size.transform))
            return std::nullopt;
        if (size.fails())
            ++othersFailing;
        else if (size.transform.length() >= fewestCells)
            anyIsRight = true;
    }
    if (!anyIsRight || othersFailing < 2)
        return std::nullopt;
    return Warning{"powers-of-two", "It is right only at powers of two. If it isn't meant for other sizes, leave them "
                                    "out of the list, as in 2^1..2^12."};
}

std::optional<Observation> patternOfSizes(const std::vector<SizeFinding>& sizes) {
    // With fewer on either side, almost any rule would fit.
    constexpr Index fewest = 2;
    if (std::ranges::count_if(sizes, &SizeFinding::fails) < fewest ||
        std::ranges::count(sizes, Symptom::None, &SizeFinding::symptom) < fewest)
        return std::nullopt;
    for (const SizeRule& rule : sizeRules(std::ranges::find_if(sizes, &SizeFinding::fails)->transform.shape)) {
        const auto follows = [&](const SizeFinding& size) {
            return size.symptom == Symptom::NotTried || size.fails() == rule.holds(size.transform);
        };
        if (std::ranges::all_of(sizes, follows))
            return Observation{"sizes", fmt::format("Of the sizes tried, it fails at just those {}.", rule.words)};
    }
    return std::nullopt;
}

} // namespace ffti
