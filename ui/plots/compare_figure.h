#pragma once

#include "ui/plots/scene.h"

namespace ffti {

/// A highlight that doesn't is about all cells alike, and frames the panels of B / A.
bool pointsAtCells(const Highlight& highlight);
/// Whether its outlines would hide much of a plot of the result.
bool isCrowded(const Highlight& highlight, Index resultCells);

/// A, B and their difference. The panels of a side that is `awaited` say so instead of showing data.
Figure compareFigure(const Scene& scene, std::optional<SideId> awaited = {});

/// The input alone, small enough for a sidebar.
Figure inputFigure(const Scene& scene);

/// The input that would have given an unexplained result, beside the real one.
Figure impliedInputFigure(const Scene& scene, const Array& implied);

} // namespace ffti
