#pragma once

#include "ui/plots/memory_figure.h"

namespace ffti {

/// The flat buffer as a row of cells: all of a short one, else the stretch that holds the cursor's cell.
/// With a reader, a second row says what it takes each number for. Adds their colours to the legend.
std::vector<Panel> bufferStrips(const Scene& scene, const MemoryMaps& maps, std::vector<LegendEntry>& legend);

/// The colour that stands for a place in the buffer, in the strip and on the grid.
QRgb offsetColour(const BufferMap& map, Index number);

} // namespace ffti
