#include "core/libraries/code/one_based.h"

#include "core/array/half_spectrum.h"

#include <fmt/ranges.h>

namespace ffti::libraries {

std::string OneBasedLanguage::indexed(std::string_view array, const Subscript& subscript, int rank) const {
    return fmt::format(fmt::runtime(indexing), array, subscriptText(subscript, rank, whole));
}

std::string OneBasedLanguage::assigned(std::string_view target, std::string_view value) const {
    return fmt::format(fmt::runtime(assignment), target, value) + "\n";
}

Subscript OneBasedLanguage::negatedIndices(const Axes& axes, const Shape& shape) const {
    Subscript subscript;
    for (const int axis : axes) {
        const std::string rest = fmt::format(fmt::runtime(descending), shape[axis], 2);
        subscript[axis] = fmt::format(fmt::runtime(list), fmt::format("1{}{}", listSeparator, rest));
    }
    return subscript;
}

std::string OneBasedLanguage::repair(const Transform& transform) const {
    const int halved = transform.halvedAxis();
    const std::vector<Index> edgeIndices = countedFromOne(hermitianEdges(transform));
    const std::string edgeList =
        fmt::format(fmt::runtime(list), fmt::format("{}", fmt::join(edgeIndices, listSeparator)));
    const std::string edges = indexed("x", {{halved, edgeList}}, transform.rank());

    Subscript partners = negatedIndices(mirroredAxes(transform), transform.shape);
    if (partners.empty())
        return assigned(edges, fmt::format(fmt::runtime(realPart), edges));
    partners[halved] = edgeList;
    const std::string mirrored = fmt::format(fmt::runtime(conjugate), indexed("x", partners, transform.rank()));
    return assigned(edges, fmt::format("({} + {}) / 2", edges, mirrored));
}

std::string OneBasedLanguage::mirror(const Transform& transform) const {
    const int halved = transform.halvedAxis();
    const Index length = transform.shape[halved];
    const Index stored = halfLength(length);
    if (stored == length)
        return {};
    Subscript partners = negatedIndices(mirroredAxes(transform), transform.shape);
    partners[halved] = fmt::format(fmt::runtime(descending), length - stored + 1, 2);
    return assigned(indexed("y", {{halved, fmt::format("{}:{}", stored + 1, length)}}, transform.rank()),
                    fmt::format(fmt::runtime(conjugate), indexed("y", partners, transform.rank())));
}

} // namespace ffti::libraries
