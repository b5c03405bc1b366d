#pragma once

#include "ui/plots/view_state.h"

#include <QWidget>

class QPlainTextEdit;
class QToolButton;

namespace ffti {

class Choice;
class Session;

/// The Memory figure, with the choice of layout above it and the plan call beside it.
class MemoryView : public QWidget {
public:
    explicit MemoryView(Session& session);

private:
    QWidget* createPlanPane();
    void change(const std::function<void(MemorySettings&)>& edit);
    void showSettings();

    Session& session_;
    /// Those that the two layout boxes offer.
    std::vector<Layout> layouts_;
    Choice* domain_;
    Choice* layout_;
    Choice* order_;
    Choice* readAs_;
    Choice* library_;
    QToolButton* planSwitch_;
    QPlainTextEdit* plan_;
    QWidget* planPane_;
};

} // namespace ffti
