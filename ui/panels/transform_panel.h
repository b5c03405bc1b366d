#pragma once

#include "ui/widgets/controls.h"

class QCheckBox;

namespace ffti {

class TransformPanel : public Section {
public:
    explicit TransformPanel(Session& session);

private:
    void addMoreRows();
    void showExperiment();

    Session& session_;
    Choice* kind_;
    LiveEdit* shape_;
    Choice* precision_;
    QLabel* sizes_;
    Choice* like_ = nullptr;
    LiveEdit* axes_ = nullptr;
    Choice* norm_ = nullptr;
    QCheckBox* inPlace_ = nullptr;
};

} // namespace ffti
