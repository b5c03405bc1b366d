#pragma once

#include "ui/plots/field.h"

namespace ffti {

/// One quantity of a field: a heatmap with its colour bar, or a line. A half spectrum gets its Hermitian edges.
Panel fieldPanel(const FieldPtr& field, Source source, Quantity quantity);
Panel fieldPanel(const FieldPtr& field, Source source, Quantity quantity, const ColourBar& scale);

/// It can do without its colour bar where room is short.
bool isGreyPicture(const Panel& panel);

/// For a line: B over A in one plot.
Panel overlayPanel(const FieldPtr& field, Quantity quantity, const ColourBar& scale);
void addOverlayLegend(Figure& figure, const Scene& scene, const QStringList& panelIds);

/// Draws these on top of what the panel has.
void addRegions(Panel& panel, Regions regions);
void addSeries(Panel& panel, Series series);

void addEdgesToLegend(Figure& figure, const Scene& scene);
/// What the panels of this field need explained: edges, greyed phases, NaN and the like. Adds no entry twice.
void addToLegend(Figure& figure, const Field& field, bool showsPhase);

} // namespace ffti
