#pragma once

#include "core/array/transform.h"

namespace ffti::test {

/// Every kind, direction and norm, over even, odd and degenerate sizes, batches, and axes in any order.
inline std::vector<Transform> variedTransforms() {
    const std::vector<std::pair<Shape, Axes>> geometries{{{8}, {0}},
                                                         {{7}, {0}},
                                                         {{2}, {0}},
                                                         {{1}, {0}},
                                                         {{4, 6}, {0, 1}},
                                                         {{5, 7}, {0, 1}},
                                                         {{6, 5}, {1, 0}},
                                                         {{3, 6}, {1}},
                                                         {{5, 4}, {0}},
                                                         {{5, 1}, {1}},
                                                         {{5, 1}, {0, 1}},
                                                         {{1, 6}, {0}},
                                                         {{2, 3}, {0, 1}},
                                                         {{3, 4, 6}, {1}},
                                                         {{3, 4, 5}, {0, 1, 2}},
                                                         {{3, 5, 4}, {2, 0, 1}},
                                                         {{3, 4, 6}, {0, 2}},
                                                         {{4, 3, 5}, {1, 2}},
                                                         {{4, 6, 3}, {0, 1}},
                                                         {{4, 3, 1}, {0, 2}},
                                                         {{2, 3, 8}, {2}},
                                                         {{6, 3, 2}, {0}},
                                                         {{2, 3, 4, 5}, {2, 3}},
                                                         {{2, 4, 3, 6}, {1, 3}},
                                                         {{4, 2, 1, 3, 2}, {0, 4}}};
    std::vector<Transform> transforms;
    for (const auto& [shape, axes] : geometries)
        for (const Norm norm : {Norm::None, Norm::Backward, Norm::Ortho, Norm::Forward}) {
            transforms.push_back({Kind::C2C, shape, axes, Direction::Forward, norm});
            transforms.push_back({Kind::C2C, shape, axes, Direction::Inverse, norm});
            transforms.push_back({Kind::R2C, shape, axes, Direction::Forward, norm});
            transforms.push_back({Kind::C2R, shape, axes, Direction::Forward, norm});
        }
    return transforms;
}

} // namespace ffti::test
