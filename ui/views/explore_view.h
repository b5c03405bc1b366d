#pragma once

#include "core/experiment/steps.h"
#include "ui/session/background.h"

#include <QWidget>

class QHBoxLayout;
class QToolBar;

namespace ffti {

class ExploreCanvas;
class Session;

/// The Explore figure, under the controls that add steps, choose a tool and pin a result.
class ExploreView : public QWidget {
public:
    explicit ExploreView(Session& session);

private:
    void addStepChoices(QHBoxLayout& bar);
    void addTools(QToolBar& bar);
    void addPinButtons(QToolBar& bar);
    void addSwitches(QToolBar& bar);
    void addStep(const SpectralStep& step);
    /// For a step that takes a while to make. The work's finish adds it.
    void addStepLater(Background::Work work);
    void addFilter(FilterKind kind);
    void addStepFromFile(Combination::Use use);

    Session& session_;
    ExploreCanvas* canvas_;
    Background background_{Background::Policy::InOrder, this};
};

} // namespace ffti
