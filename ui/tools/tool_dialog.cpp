#include "ui/tools/tool_dialog.h"

#include "core/support/stopwatch.h"
#include "ui/session/session.h"
#include "ui/tools/tool_plot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QFormLayout>
#include <QHideEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

namespace ffti {

// As a plain window, it can go behind the main one when a case is opened there.
ToolDialog::ToolDialog(Session& session, QWidget& window, const QString& name, const QString& title,
                       const QString& purpose)
    : QDialog(&window, Qt::Window), session_(session), settings_(new QFormLayout), buttons_(new QHBoxLayout),
      progress_(new QProgressBar), message_(plainLabel("message")), readout_(plainLabel("readout")),
      plot_(new ToolPlot), report_(new QPlainTextEdit) {
    setObjectName(name);
    setWindowTitle(title);
    resizeWithinScreen(*this, {1120, 660});

    QLabel* introduction = plainLabel("purpose");
    introduction->setText(purpose);
    auto* sidebar = new QWidget;
    sidebar->setFixedWidth(19 * fontMetrics().height());
    auto* column = new QVBoxLayout(sidebar);
    column->setContentsMargins({});
    column->addWidget(introduction);
    column->addLayout(settings_);
    column->addWidget(progress_);
    column->addWidget(message_);
    column->addStretch();
    auto* top = new QHBoxLayout;
    top->addWidget(sidebar);
    auto* results = new QVBoxLayout;
    results->addWidget(plot_, 5);
    results->addWidget(report_, 2);
    report_->setObjectName("report");
    report_->setReadOnly(true);
    report_->hide();
    top->addLayout(results, 1);
    auto* whole = new QVBoxLayout(this);
    whole->addLayout(top, 1);
    whole->addWidget(readout_);
    whole->addLayout(buttons_);
    plot_->setMinimumSize(420, 320);
    readout_->setAlignment(Qt::AlignRight);
    // A readout that wrapped would resize the plot under the pointer.
    readout_->setWordWrap(false);
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    buttons_->addStretch();
    addButton("run", "&Run", [this] { run(); })->setDefault(true);
    cancel_ = addButton("cancel", "Cancel", [this] { cancel(); });
    saveButtons_ = {addButton("saveCsv", "Save &CSV…", [this] { save("csv", "CSV (*.csv)"); }),
                    addButton("saveFigure", "Save &figure…", [this] { save("png", "Figures (*.png *.pdf *.svg)"); })};
    auto* close = new QPushButton("Close");
    close->setAutoDefault(false);
    buttons_->addWidget(close);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);

    connect(plot_, &ToolPlot::clicked, this, &ToolDialog::openCase);
    connect(plot_, &ToolPlot::pointedAt, this, [this](std::optional<std::size_t> item) {
        readout_->setText(item ? QString::fromStdString(result_->describe(*item))
                               : "Click on the plot to open that case in the main window.");
    });
    setRunning(false, {});
}

QPushButton* ToolDialog::addButton(const QString& name, const QString& text, const std::function<void()>& action) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    int beforeStretch = 0;
    while (buttons_->itemAt(beforeStretch)->spacerItem() == nullptr)
        ++beforeStretch;
    buttons_->insertWidget(beforeStretch, button);
    connect(button, &QPushButton::clicked, this, action);
    return button;
}

void ToolDialog::addReport() {
    report_->show();
    saveButtons_.push_back(
        addButton("saveCase", "Save the c&ase…", [this] { save("fftexp", "Experiments (*.fftexp)"); }));
    setRunning(false, {});
}

void ToolDialog::present() {
    show();
    raise();
    activateWindow();
    if (!result_ && !cancel_->isEnabled())
        run();
}

void ToolDialog::hideEvent(QHideEvent* event) {
    // Being minimised is no reason to stop.
    if (!event->spontaneous() && cancel_->isEnabled())
        cancel();
    QDialog::hideEvent(event);
}

void ToolDialog::run() {
    try {
        start(work());
    } catch (const Error& error) {
        jobs_.cancel();
        setRunning(false, QString("Not run: %1.").arg(error.what()));
    }
}

void ToolDialog::start(const Work& job) {
    setRunning(true, {});
    const auto measure = [this, job](const Background::Job& running) {
        Stopwatch sinceShown;
        const auto listener = [&](double fraction, const std::string& stage) {
            if (fraction > 0 && sinceShown.seconds() < 0.05)
                return;
            sinceShown.lap();
            running.post([this, fraction, stage] { showProgress(fraction, QString::fromStdString(stage)); });
        };
        const ToolResult result = job({running.stop, listener});
        return [this, result, drawn = std::make_shared<const ToolFigure>(result.figure(Theme::of(false)))] {
            result_ = result;
            plot_->setResult(result, drawn);
            report_->setPlainText(QString::fromStdString(result.report));
            setRunning(false, {});
        };
    };
    jobs_.run(measure, [this](const QString& problem) { setRunning(false, QString("Not run: %1.").arg(problem)); });
}

void ToolDialog::cancel() {
    jobs_.cancel();
    setRunning(false, "Cancelled.");
}

void ToolDialog::setRunning(bool running, const QString& message) {
    progress_->setValue(0);
    progress_->setVisible(running);
    cancel_->setEnabled(running);
    plot_->setStale(running);
    for (QPushButton* button : saveButtons_)
        button->setEnabled(result_ && !running);
    message_->setText(result_ && !message.isEmpty() ? message + " The plot shows the earlier result." : message);
}

void ToolDialog::showProgress(double fraction, const QString& stage) {
    progress_->setValue(static_cast<int>(100 * fraction));
    message_->setText(stage);
}

void ToolDialog::openCase(std::size_t item) {
    Experiment experiment = result_->experiment(item);
    // A sweep from a file may have run on another machine's GPU.
    const EngineSpec* named = experiment.b.engine();
    const bool standsIn = named != nullptr && (session_.isOff(*named) || isRecord(*named));
    const QString title = standsIn ? QString::fromStdString(titleOf(*named)) : QString();
    if (standsIn)
        experiment.b.source = engines::reference;
    session_.replace("Open a case of " + windowTitle().toLower(), experiment, {});
    parentWidget()->raise();
    parentWidget()->activateWindow();
    if (standsIn)
        session_.notify(title + " can't run here, so this case shows the reference in its place.");
    message_->setText(
        QString("The main window shows %1.").arg(QString::fromStdString(experiment.transform.describe())));
}

void ToolDialog::save(const QString& extension, const QString& filter) {
    auto* chooser = new QFileDialog(this, "Save", {}, filter);
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setDefaultSuffix(extension);
    chooser->selectFile(objectName() + '.' + extension);
    connect(chooser, &QFileDialog::fileSelected, this, [this](const QString& path) {
        saves_.run(
            [this, path, result = *result_, theme = plot_->theme()](const Background::Job&) {
                result.save(path.toStdString(), {}, theme);
                return [this, path] { message_->setText(QString("Saved %1.").arg(path)); };
            },
            [this](const QString& problem) { message_->setText(QString("Not saved: %1.").arg(problem)); });
    });
    chooser->open();
}

} // namespace ffti
