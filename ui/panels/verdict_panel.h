#pragma once

#include "core/diagnosis/diagnosis.h"
#include "ui/panels/findings.h"

#include <QFrame>
#include <QTimer>

class QBoxLayout;
class QProgressBar;
class QPushButton;
class QTextBrowser;

namespace ffti {

class Choice;
class Session;

/// Under the plots: the verdict with its proof and fix, and what can be done about it. Also progress and failures.
class VerdictPanel : public QFrame {
public:
    explicit VerdictPanel(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QPushButton* addButton(const QString& name, const QString& text, const QString& tip,
                           void (VerdictPanel::*action)());
    /// The diagnosis of the current experiment, once it has arrived.
    const Diagnosis* diagnosis() const;
    const Explanation* explanation() const;
    void listExplanations();
    void listFindings();
    void showState();
    void showButtons();
    /// Takes the height of the text, up to a share of the window's.
    void fitHeight();

    void toggleHighlight();
    void showFinding();
    void applyExplanation();
    void revertExplanation();
    void repair();
    void saveProbe();
    void showImpliedInput();
    void showDetails();
    void cancel();
    void retry();

    Session& session_;
    QTextBrowser* text_;
    QString html_;
    QBoxLayout* body_;
    QBoxLayout* buttons_;
    Choice* explanations_;
    Choice* findingChoice_;
    std::vector<Finding> findings_;
    Choice* fixFor_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QPushButton* retry_;
    QPushButton* showMe_;
    QPushButton* apply_;
    QPushButton* revert_;
    QPushButton* repair_;
    QPushButton* probe_;
    QPushButton* implied_;
    QPushButton* details_;
    QTimer progressDelay_;
};

} // namespace ffti
