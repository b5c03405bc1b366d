#pragma once

#include "ui/export/command_line.h"
#include "ui/export/exported_figure.h"

namespace ffti {

struct Report {
    Scene scene;
    Assessment assessment;
    /// For its first figure. The title is the report's.
    FigureSettings settings;
    /// What reproduces the verdict; empty if only the saved experiment can.
    CommandWords command;
};

/// One page that needs no other file. It holds the saved experiment too, unless that is large and a command will do.
QByteArray reportHtml(const Report& report);

/// For a bug report.
QString reportMarkdown(const Report& report);

} // namespace ffti
