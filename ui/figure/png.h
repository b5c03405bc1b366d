#pragma once

#include <QImage>

namespace ffti {

/// Encodes an RGB32 image on all processors, several times as fast as QImageWriter does on one. The bytes don't
/// depend on how many processors there are.
QByteArray encodePng(const QImage& image, int dpi);

} // namespace ffti
