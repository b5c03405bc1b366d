#pragma once

#include "ui/plots/field.h"

namespace ffti {

/// One panel's share of a field.
struct Layer {
    FieldPtr field;
    Source source;
    Quantity quantity;
    ColourBar scale;

    const Theme& theme() const { return field->scene.theme; }
    bool isSide() const { return source == Source::A || source == Source::B; }
    QColor nanColour() const { return field->hasMissing(source) ? theme().missing : theme().notANumber; }
};

/// For the colour bar: it says what a pixel shows of its cells, such as "RMS (dB)".
QString reducedLabelOf(const Layer& layer);
Content heatmapOf(const Layer& layer, const Canvas& canvas);

/// Stems where there is room, else a line that spans each pixel's least and greatest value. `shown` is the y axis.
Content lineOf(const Layer& layer, const Canvas& canvas, Range shown);

} // namespace ffti
