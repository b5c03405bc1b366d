#pragma once

#include "core/signals/signal_spec.h"
#include "ui/widgets/controls.h"

class QCheckBox;

namespace ffti {

class TermForm;

/// Chooses the input and shows it.
class SignalPanel : public Section {
public:
    explicit SignalPanel(Session& session);

private:
    void addWindowAndSegment();
    void addMoreRows();
    void chooseGenerator(Generator generator);
    void showExperiment();

    Session& session_;
    Choice* generator_;
    TermForm* term_;
    LiveEdit* formula_;
    QCheckBox* repaired_;
    Choice* window_ = nullptr;
    Choice* padding_ = nullptr;
    LiveEdit* segment_ = nullptr;
    LiveEdit* sampleRate_ = nullptr;
};

} // namespace ffti
