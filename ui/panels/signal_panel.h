#pragma once

#include "core/signals/signal_spec.h"
#include "ui/widgets/controls.h"

class QCheckBox;

namespace ffti {

/// Chooses the input and shows it.
class SignalPanel : public Section {
public:
    explicit SignalPanel(Session& session);

private:
    /// The most options that any generator has.
    static constexpr int optionRows = 3;

    void addMoreRows();
    void chooseGenerator(Generator generator);
    void setOption(int row, const std::string& typed);
    const SignalSpec* spec() const;
    void showExperiment();

    Session& session_;
    Choice* generator_;
    std::array<LiveEdit*, optionRows> options_{};
    std::array<QLabel*, optionRows> optionLabels_{};
    LiveEdit* formula_;
    QCheckBox* repaired_;
    Choice* window_ = nullptr;
    Choice* padding_ = nullptr;
    LiveEdit* sampleRate_ = nullptr;
};

} // namespace ffti
