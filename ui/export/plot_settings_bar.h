#pragma once

class QLayout;

namespace ffti {

class Session;

/// A row of controls for how the plots are drawn. They are settings of the view, so the window changes with them.
QLayout* createPlotSettingsBar(Session& session);

} // namespace ffti
