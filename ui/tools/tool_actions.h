#pragma once

class QMenu;
class QWidget;

namespace ffti {

class Session;

inline void addToolActions(Session& /*session*/, QWidget& /*window*/, QMenu& /*menu*/) {}

} // namespace ffti
