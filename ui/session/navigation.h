#pragma once

#include "ui/plots/view_state.h"

// What the keys, the menus and the mouse do to the shared zoom and cursor.
namespace ffti {

class Session;

/// Zooms the panel's domain so that the panel shows these ranges, or as near as its extent allows.
void zoomTo(Session& session, const Panel& panel, Range x, Range y);
/// The cursor's domain, or the result's: about the cursor if that is in view, else about the middle.
void zoomBy(Session& session, double factor);
/// Shows everything of both domains, with automatic colour limits.
void fitView(Session& session);
/// Narrows the colour limits from what `current` has by that many steps, or widens them.
void changeContrast(Session& session, const Axis& current, double steps);

/// By displayed rows and columns.
void moveCursor(Session& session, Index rows, Index columns);
void goToWorstCell(Session& session);
void goToPartner(Session& session);
/// Outlines the cells in the Compare view, and goes to the first.
void showHighlight(Session& session, const Highlight& highlight);

/// Opens the Explore view as suits a picture, or else a recording.
void explore(Session& session, bool isPicture);

} // namespace ffti
