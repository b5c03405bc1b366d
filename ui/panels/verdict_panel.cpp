#include "ui/panels/verdict_panel.h"

#include "core/experiment/assessment_text.h"
#include "core/experiment/evidence.h"
#include "core/io/write.h"
#include "core/libraries/fft_library.h"
#include "ui/panels/verdict_html.h"
#include "ui/plots/compare_figure.h"
#include "ui/session/navigation.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/figure_widget.h"
#include "ui/widgets/file_dialogs.h"

#include <QBoxLayout>
#include <QEvent>
#include <QProgressBar>
#include <QPushButton>
#include <QTextBrowser>

#include <cmath>

namespace ffti {

VerdictPanel::VerdictPanel(Session& session)
    : session_(session), text_(new QTextBrowser), body_(new QVBoxLayout(this)), buttons_(new QHBoxLayout),
      explanations_(new Choice("explanations", "The explanations that fit, best first")),
      findingChoice_(new Choice("findings", "What Show me points at")),
      fixFor_(new Choice("fixFor", "Whose terms the fix is given in")), progress_(new QProgressBar) {
    text_->setObjectName("verdict");
    text_->setFrameShape(QFrame::NoFrame);
    text_->viewport()->setAutoFillBackground(false);
    text_->setFocusPolicy(Qt::ClickFocus);
    text_->setFixedHeight(fontMetrics().height() + 12);
    findingChoice_->setMinimumContentsLength(16);
    findingChoice_->onChosen([this](int) { showFinding(); });
    explanations_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    explanations_->onChosen([this](int) {
        session_.changeView([](ViewState& view) { view.highlight.reset(); });
        listFindings();
        showState();
    });
    for (const FftLibrary& library : allLibraries())
        fixFor_->addItem("Fix for " + QString::fromStdString(library.title), QString::fromStdString(library.id));
    fixFor_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    fixFor_->onChosen([this](int index) {
        session_.edit("Change the fix's library",
                      [index](Experiment& experiment) { experiment.fixFor = allLibraries().at(index).id; });
    });
    progress_->setObjectName("progress");

    buttons_->addWidget(progress_, 10);
    cancel_ = addButton("cancel", "Cancel", "Stop, and go back to the result shown (Esc)", &VerdictPanel::cancel);
    retry_ = addButton("retry", "Try again", "Compute the same settings once more", &VerdictPanel::retry);
    buttons_->addWidget(explanations_);
    showMe_ = addButton("showMe", "Show me", "Point at the evidence in the plots", &VerdictPanel::toggleHighlight);
    showMe_->setCheckable(true);
    buttons_->addWidget(findingChoice_, 3);
    apply_ = addButton("apply", "Apply", "Undo this mistake on that side, and watch the difference fall",
                       &VerdictPanel::applyExplanation);
    revert_ =
        addButton("revert", "Show as observed", "Take the correction away again", &VerdictPanel::revertExplanation);
    repair_ = addButton("repair", "Repair and run again", "Make the input's edges Hermitian", &VerdictPanel::repair);
    probe_ = addButton("saveProbe", "Save probe…",
                       "An input that tells these explanations apart, or tests this one: run it through your own code",
                       &VerdictPanel::saveProbe);
    implied_ = addButton("impliedInput", "Implied input…", "The input that would have given this result",
                         &VerdictPanel::showImpliedInput);
    buttons_->addStretch(1);
    buttons_->addWidget(fixFor_);
    details_ =
        addButton("details", "Details…", "The whole diagnosis, with what was ruled out and tried, as text to copy",
                  &VerdictPanel::showDetails);
    QSizePolicy keepsItsPlace = details_->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    details_->setSizePolicy(keepsItsPlace);
    body_->setContentsMargins(4, 0, 6, 2);
    body_->setSpacing(2);
    body_->addWidget(text_, 1);
    body_->addLayout(buttons_);

    progressDelay_.setInterval(150);
    progressDelay_.setSingleShot(true);
    connect(&progressDelay_, &QTimer::timeout, this, &VerdictPanel::showState);
    connect(&session, &Session::stateChanged, this, [this] {
        if (session_.state() != Session::State::Computing)
            progressDelay_.stop();
        else if (progress_->isHidden() && (!progressDelay_.isActive() || session_.isDragging()))
            progressDelay_.start();
        showState();
    });
    connect(&session, &Session::progressed, this, [this](double fraction, const QString& stage) {
        progress_->setValue(static_cast<int>(100 * fraction));
        progress_->setFormat(stage + "…");
    });
    connect(&session, &Session::assessmentChanged, this, &VerdictPanel::listExplanations);
    connect(&session, &Session::viewChanged, this, &VerdictPanel::showButtons);
    showState();
}

void VerdictPanel::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

void VerdictPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &VerdictPanel::showState, Qt::QueuedConnection);
    QFrame::changeEvent(event);
}

void VerdictPanel::fitHeight() {
    // While a verdict is awaited the height stays, so that the plots don't jump at every change.
    if (diagnosis() == nullptr && session_.state() != Session::State::Failed)
        return;
    int buttonsWidth = 0;
    for (int i = 0; i < buttons_->count(); ++i)
        if (const QLayoutItem* item = buttons_->itemAt(i); !item->isEmpty())
            buttonsWidth += item->sizeHint().width() + buttons_->spacing();
    const bool isOneRow = buttonsWidth < width() / 3;
    body_->setDirection(isOneRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    const QMargins margins = body_->contentsMargins();
    const std::unique_ptr<QTextDocument> page(text_->document()->clone());
    page->setTextWidth(width() - margins.left() - margins.right() - (isOneRow ? buttonsWidth + body_->spacing() : 0));
    const int most = std::max(window()->height() / 5, 3 * fontMetrics().lineSpacing());
    text_->setFixedHeight(std::min(static_cast<int>(std::ceil(page->size().height())), most));
}

QPushButton* VerdictPanel::addButton(const QString& name, const QString& text, const QString& tip,
                                     void (VerdictPanel::*action)()) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, action);
    buttons_->addWidget(button);
    return button;
}

const Diagnosis* VerdictPanel::diagnosis() const {
    return session_.state() == Session::State::Current && session_.assessment() ? &session_.assessment()->diagnosis
                                                                                : nullptr;
}

const Explanation* VerdictPanel::explanation() const {
    const int index = explanations_->currentIndex();
    return diagnosis() != nullptr && index >= 0 && index < std::ssize(diagnosis()->explanations)
               ? &diagnosis()->explanations[index]
               : nullptr;
}

void VerdictPanel::listFindings() {
    findings_.clear();
    findingChoice_->clear();
    if (diagnosis() == nullptr)
        return;
    findings_ = findingsOf(*session_.comparison(), *diagnosis(), explanation());
    for (const Finding& finding : findings_)
        findingChoice_->addItem(QString::fromStdString(finding.highlight.label));
}

void VerdictPanel::listExplanations() {
    explanations_->clear();
    if (const auto& assessment = session_.assessment())
        for (const Explanation& entry : assessment->diagnosis.explanations)
            explanations_->addItem(QString("%1. %2%3")
                                       .arg(explanations_->count() + 1)
                                       .arg(QString::fromStdString(causesOf(entry)), entry.tied ? " (tied)" : ""));
    listFindings();
    showState();
}

void VerdictPanel::showState() {
    const bool dark = palette().color(QPalette::Window).lightness() < 128;
    const bool busy = session_.state() == Session::State::Computing && !progressDelay_.isActive();
    progress_->setVisible(busy);
    cancel_->setVisible(busy);
    retry_->setVisible(session_.state() == Session::State::Failed);
    QString html;
    if (session_.state() == Session::State::Failed)
        html = failureHtml(session_.failure(), dark);
    else if (session_.state() == Session::State::Current)
        html = verdictHtml(*session_.comparison(), session_.assessment().get(), explanation(), dark);
    else if (busy)
        html = QString::fromStdString("Computing " + session_.experiment().transform.describe() + "…");
    // It stays the same throughout a drag, and laying it out would delay each frame.
    if (std::exchange(html_, html) != html)
        text_->setHtml(html);
    showButtons();
    fitHeight();
}

void VerdictPanel::showButtons() {
    const Experiment& experiment = session_.experiment();
    const bool current = session_.state() == Session::State::Current;
    const bool corrected = !experiment.a.undone.empty() || !experiment.b.undone.empty();
    const auto* hermitian = current && session_.comparison()->hermitian ? &*session_.comparison()->hermitian : nullptr;
    explanations_->setVisible(explanation() != nullptr && explanations_->count() > 1);
    showMe_->setVisible(diagnosis() != nullptr && !findings_.empty());
    findingChoice_->setVisible(diagnosis() != nullptr && findings_.size() > 1);
    showMe_->setChecked(session_.view().highlight != nullptr);
    const bool canUndo = explanation() != nullptr && explanation()->canUndo;
    apply_->setVisible(canUndo && !corrected);
    revert_->setVisible(corrected && session_.state() != Session::State::Computing);
    repair_->setVisible(hermitian != nullptr && !hermitian->holds());
    probe_->setVisible(diagnosis() != nullptr && diagnosis()->probe);
    implied_->setVisible(diagnosis() != nullptr && !diagnosis()->impliedInput.empty());
    fixFor_->setVisible(explanation() != nullptr);
    if (explanation() != nullptr)
        fixFor_->setCurrentIndex(
            fixFor_->findData(QString::fromStdString(fixLibraryOf(experiment, session_.assessment()->suspect))));
    details_->setVisible(diagnosis() != nullptr);
}

void VerdictPanel::toggleHighlight() {
    if (session_.view().highlight)
        session_.changeView([](ViewState& view) { view.highlight.reset(); });
    else
        showFinding();
}

void VerdictPanel::showFinding() {
    if (diagnosis() == nullptr || findings_.empty())
        return;
    const Finding& finding = findings_.at(findingChoice_->currentIndex());
    if (!finding.isStage)
        return showHighlight(session_, finding.highlight);
    session_.changeView([](ViewState& view) {
        view.view = ViewId::Stages;
        view.diagramZoom = wholeView;
        view.focus.clear();
        view.highlight.reset();
    });
    // Nothing is left to switch off again.
    showMe_->setChecked(false);
}

void VerdictPanel::applyExplanation() {
    session_.edit("Apply the explanation", [this](Experiment& experiment) {
        experiment.side(session_.assessment()->suspect).undone = explanation()->chain;
    });
}

void VerdictPanel::revertExplanation() {
    session_.edit("Show as observed", [](Experiment& experiment) { experiment.a.undone = experiment.b.undone = {}; });
}

void VerdictPanel::repair() {
    session_.edit("Repair the input", [](Experiment& experiment) { experiment.signal->repaired = true; });
}

void VerdictPanel::saveProbe() {
    askFileToSave(*window(), "Save the probe", "probe",
                  {"NumPy (*.npy)", "MATLAB (*.mat)", "CSV (*.csv)", "Raw (*.f32 *.f64 *.cf32 *.cf64)"},
                  [this, probe = diagnosis()->probe->input](const QString& path) {
                      try {
                          writeArray(path.toStdString(), probe);
                      } catch (const Error& error) {
                          session_.notify(QString("The probe wasn't saved: %1.").arg(QString::fromUtf8(error.what())));
                      }
                  });
}

void VerdictPanel::showImpliedInput() {
    auto* figure = new FigureWidget;
    figure->setSource([scene = session_.scene({}), implied = diagnosis()->impliedInput](const Theme& theme) mutable {
        scene.theme = theme;
        return impliedInputFigure(scene, implied);
    });
    showDialog(this, "The input that would have given this result", figure, {960, 520});
}

void VerdictPanel::showDetails() {
    auto* text = new QTextBrowser;
    text->setPlainText(
        QString::fromStdString(captionOf(*session_.comparison()) + "\n\n" + assessmentText(*session_.assessment())));
    showDialog(this, "Diagnosis", text, {720, 440});
}

void VerdictPanel::retry() {
    session_.retry();
}

void VerdictPanel::cancel() {
    session_.cancel();
}

} // namespace ffti
