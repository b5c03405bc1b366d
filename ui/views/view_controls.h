#pragma once

#include "ui/widgets/controls.h"

class QHBoxLayout;
class QToolButton;

// What the bars above the views are made of.
namespace ffti {

/// Gives the view a column with an empty bar on top and the body below, and returns the bar.
QHBoxLayout* addBarAndBody(QWidget& view, QWidget* body);

QToolButton* barButton(const QString& name, const QString& text, const QString& tip);

/// As wide as its longest entry, where there is room.
Choice* barChoice(const QString& name, const QString& tip, const QStringList& items = {});

/// Chooses, and follows, the side whose result is shown.
Choice* sideChoice(Session& session, const QString& name);

} // namespace ffti
