#pragma once

class QMenu;
class QWidget;

namespace ffti {

class Session;

/// Verify, the basis check and the size sweep. Each has one window, made when it is first asked for.
void addToolActions(Session& session, QWidget& window, QMenu& menu);

} // namespace ffti
