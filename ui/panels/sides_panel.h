#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/experiment.h"
#include "ui/panels/controls.h"

namespace ffti {

/// Chooses what A and B are, and plants mistakes on B.
class SidesPanel : public Section {
public:
    explicit SidesPanel(Session& session);

private:
    void showSide(SideId id);
    void showMistakes();
    void showExperiment();

    Session& session_;
    std::array<Choice*, 2> sides_{};
    Choice* mistake_;
    QLabel* cufftNote_;
    std::vector<PlantableMistake> plantable_;
};

} // namespace ffti
