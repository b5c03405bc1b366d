#pragma once

#include "core/experiment/steps.h"
#include "ui/widgets/controls.h"

namespace ffti {

/// The experiment's steps, each with its settings and a button that removes it. It is hidden while there are none.
class StepsPanel : public Section {
public:
    explicit StepsPanel(Session& session);

private:
    void refresh();
    void rebuild();
    void addHeading(QFormLayout& rows, std::size_t step);
    void addFilterRows(QFormLayout& rows, std::size_t step, const Filter& filter);
    void addLimitRow(QFormLayout& rows, std::size_t step, std::size_t limit, const QString& label);
    void addCombinationRows(QFormLayout& rows, std::size_t step, const Combination& combination);

    Session& session_;
    /// What the rows were made for.
    std::string structure_;
    QWidget* rows_ = nullptr;
    /// Each brings one control up to date.
    std::vector<std::function<void()>> updates_;
};

} // namespace ffti
