#pragma once

#include "app/cli/command.h"
#include "ui/export/exported_figure.h"

namespace ffti {

/// The settings of the window's export dialog.
Options figureOptions();

/// A saved view's edits, changed as the options ask.
FigureEdits figureEditsFrom(const Arguments& arguments, FigureEdits saved);

FigureSettings figureSettingsFrom(const Arguments& arguments, const FigureEdits& edits = {});

} // namespace ffti
