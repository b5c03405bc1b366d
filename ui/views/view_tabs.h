#pragma once

#include "ui/plots/view_state.h"

class QWidget;

namespace ffti {

class Session;

struct ViewTab {
    ViewId id;
    QString title;
    QString tip;
    QWidget* widget;
};

/// The widgets have no parent yet. Each is named after its view, such as "compareView".
std::vector<ViewTab> createViewTabs(Session& session);

} // namespace ffti
