#pragma once

#include "app/cli/command.h"
#include "ui/export/exported_figure.h"

namespace ffti {

/// The settings of the window's export dialog.
Options figureOptions();

FigureSettings figureSettingsFrom(const Arguments& arguments);

} // namespace ffti
