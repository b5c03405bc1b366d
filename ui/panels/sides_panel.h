#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/experiment/experiment.h"
#include "ui/session/background.h"
#include "ui/widgets/controls.h"

class QCheckBox;
class QPlainTextEdit;
class QPushButton;

namespace ffti {

/// Chooses what A and B are and when they agree, and plants mistakes on B.
class SidesPanel : public Section {
public:
    explicit SidesPanel(Session& session);

private:
    void addOutsideRows();
    void useCode(const EngineSpec& spec, const Transform& computed);
    void showPrinted();
    void addCriteriaRows();
    void addLibraryRow();
    void showCriteria();
    void showSide(SideId id);
    void listMistakes();
    void showMistakes();
    void showExperiment();

    Session& session_;
    std::array<Choice*, 2> sides_{};
    Choice* mistake_;
    QLabel* cufftNote_;
    QPushButton* myCode_ = nullptr;
    QPlainTextEdit* printed_ = nullptr;
    LiveEdit* tolerance_ = nullptr;
    Choice* format_ = nullptr;
    QCheckBox* strict_ = nullptr;
    std::vector<PlantableMistake> plantable_;
    /// The transform that they are being listed for.
    std::optional<Transform> listedFor_;
    Background lister_{Background::Policy::NewestOnly, this};
};

} // namespace ffti
