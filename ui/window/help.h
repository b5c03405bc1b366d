#pragma once

class QWidget;

namespace ffti {

/// Every shortcut of the window's menus, and what the mouse does.
void showKeys(QWidget* window);
void showAbout(QWidget* window);

} // namespace ffti
