#pragma once

class QMenu;
class QWidget;

namespace ffti {

class Session;

/// Exporting a figure and saving a report, and copying a figure or a summary.
void addExportActions(Session& session, QWidget& window, QMenu& fileMenu, QMenu& editMenu);

} // namespace ffti
