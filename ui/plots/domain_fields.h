#pragma once

#include "core/teaching/symmetry.h"
#include "ui/plots/field.h"

// What the Symmetry and Memory figures share.
namespace ffti {

/// A domain of the view's side in the logical shape, so a half spectrum comes with the half that it implies.
Dataset wholeDomain(const Scene& scene, Domain domain);
FieldPtr wholeDomainField(const Scene& scene, Domain domain);

/// "Signal" or "Spectrum", with the side's label where that side computed it.
QString domainTitle(const Scene& scene, Domain domain, SideId side);

Symmetry symmetryOf(const Scene& scene);

/// "5×3"
QString sizeText(const Shape& shape);
QString positionText(const Position& position);

/// Lines between the cells in view, once they are large enough to count.
Series cellBorders(const Grid& grid, const Canvas& canvas, const QColor& colour);

/// Calls visit(cell, area) for each cell in view, if cells are at least `ems` wide and a line high.
void forEachLegibleCell(const Grid& grid, const Canvas& canvas, double ems,
                        const std::function<void(const Position&, const QRectF&)>& visit);

/// The grid's empty panel. A line becomes a strip of cells, from -0.5 to 0.5 high.
Panel cellPanel(const Grid& grid);

/// Black or white.
QColor inkOn(const QColor& colour);

} // namespace ffti
