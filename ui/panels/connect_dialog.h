#pragma once

class QWidget;

namespace ffti {

class Session;

/// Asks for a host, without blocking. Once that answers, its engines join the session's, and one becomes side B.
void askToConnect(Session& session, QWidget& parent);

} // namespace ffti
