#pragma once

#include "ui/figure/figure.h"

namespace ffti {

/// The figure with its pictures in the rows and columns that make them largest in a room, which is measured in font
/// sizes. The last takes what the others leave. A figure with other panels stays as it is.
Figure arrangedFor(QSizeF room, const Figure& figure);

} // namespace ffti
