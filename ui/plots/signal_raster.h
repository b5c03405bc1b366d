#pragma once

#include "ui/plots/layer.h"

// A real signal that changes with every frame is reduced and coloured in one pass. The general way keeps 20 bytes for
// each pixel, and takes longer than the transform that made the signal.
namespace ffti {

/// For one finite, real array, where so few cells share a pixel that a pyramid wouldn't help.
bool suitsSignalRaster(const Layer& layer, const PixelRun& rows, const PixelRun& columns);

/// Each pixel shows its cell of largest magnitude.
QImage signalRasterOf(const Layer& layer, const PixelRun& rows, const PixelRun& columns);

} // namespace ffti
