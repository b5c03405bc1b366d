#pragma once

class QMenu;
class QWidget;

namespace ffti {

class Background;
class Session;

// Each adds a submenu for the arrays on screen: the input, side A and side B.
void addSaveArrayMenu(QMenu& menu, Session& session, Background& background, QWidget& window);
void addCopyArrayMenu(QMenu& menu, Session& session, Background& background);

} // namespace ffti
