#pragma once

#include "ui/figure/figure.h"

namespace ffti {

/// What each panel shows on its canvas. This is the costly part of a figure, so keep it off the GUI thread.
std::vector<Content> contentsOf(const Figure& figure, const std::vector<Canvas>& canvases);

/// The entries of the figure's legend that explain something in those contents.
std::vector<LegendEntry> legendFor(const Figure& figure, const std::vector<Content>& contents);

} // namespace ffti
