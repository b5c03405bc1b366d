#pragma once

#include <QSize>
#include <QString>

class QWidget;

namespace ffti {

/// Shows a widget in a window of its own with a Close button, without blocking. The window takes it over.
void showDialog(QWidget* parent, const QString& title, QWidget* content, QSize size);

/// To that size, or less where it and its title bar would fill the screen.
void resizeWithinScreen(QWidget& dialog, QSize size);

} // namespace ffti
