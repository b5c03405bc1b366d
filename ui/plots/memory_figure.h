#pragma once

#include "core/teaching/buffer_map.h"
#include "ui/plots/scene.h"

namespace ffti {

/// The buffer that the settings describe, and what it is mistaken for.
struct MemoryMaps {
    BufferMap writer;
    std::optional<BufferMap> reader;
};
MemoryMaps memoryMapsOf(const Transform& transform, const MemorySettings& settings);

/// The offset of each cell, the flat buffer around the cursor, and what a mistaken reader sees.
Figure memoryFigure(const Scene& scene);

} // namespace ffti
