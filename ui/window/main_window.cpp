#include "ui/window/main_window.h"

#include "ui/export/export_actions.h"
#include "ui/files/file_actions.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/panels/readout.h"
#include "ui/panels/sides_panel.h"
#include "ui/panels/signal_panel.h"
#include "ui/panels/slice_bar.h"
#include "ui/panels/transform_panel.h"
#include "ui/panels/verdict_panel.h"
#include "ui/session/session.h"
#include "ui/tools/tool_actions.h"
#include "ui/views/editor.h"
#include "ui/views/view_tabs.h"
#include "ui/window/help.h"
#include "ui/window/view_actions.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>
#include <QUndoStack>

namespace ffti {
namespace {

/// The view's switches that are kept from one run to the next.
constexpr std::array<std::pair<const char*, bool ViewState::*>, 4> preferences{
    {{"view/decibels", &ViewState::decibels},
     {"view/centred", &ViewState::centred},
     {"view/edges", &ViewState::showsEdges},
     {"view/input", &ViewState::showsInput}}};

QVBoxLayout* tightColumn(QWidget* widget) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(0);
    return column;
}

} // namespace

MainWindow::MainWindow(Session& session) : session_(session), columns_(new QSplitter) {
    setWindowTitle("FFT Inspector");
    QMenu* file = menuBar()->addMenu("&File");
    QMenu* edit = menuBar()->addMenu("&Edit");
    QMenu* view = menuBar()->addMenu("&View");
    QMenu* lessons = menuBar()->addMenu("&Lessons");
    QMenu* tools = menuBar()->addMenu("&Tools");
    QMenu* help = menuBar()->addMenu("&Help");

    auto* results = new QWidget;
    QVBoxLayout* rows = tightColumn(results);
    rows->addWidget(createViews(*view), 1);
    rows->addWidget(new VerdictPanel(session));
    columns_->addWidget(createSidebar());
    columns_->addWidget(results);
    columns_->setStretchFactor(1, 1);
    setCentralWidget(new QWidget);
    QVBoxLayout* column = tightColumn(centralWidget());
    column->addWidget(columns_, 1);
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Sunken);
    column->addWidget(rule);
    column->addWidget(new Readout(session));

    edit->addAction(session.history().createUndoAction(this));
    edit->actions().back()->setShortcuts(QKeySequence::Undo);
    edit->addAction(session.history().createRedoAction(this));
    edit->actions().back()->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    edit->addSeparator();
    files_ = new FileActions(session, *this, *file, *edit);
    addExportActions(session, *this, *file, *edit);
    file->addSeparator();
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
    addResultAsInputActions(session, *edit);
    new LessonPanel(session, *this, *lessons);
    addToolActions(session, *this, *tools);
    help->addAction("&Keys", Qt::Key_Question, this, [this] { showKeys(this); });
    help->addAction("&About", this, [this] { showAbout(this); });
    restoreLayout();
}

void MainWindow::open(const QStringList& paths) {
    files_->open(paths);
}

QWidget* MainWindow::createSidebar() {
    auto* sections = new QWidget;
    auto* column = new QVBoxLayout(sections);
    column->setContentsMargins(8, 4, 4, 4);
    column->setSpacing(10);
    column->addWidget(new SignalPanel(session_));
    column->addWidget(new TransformPanel(session_));
    column->addWidget(new SidesPanel(session_));
    column->addStretch(1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(sections);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setMinimumWidth(15 * fontMetrics().height());
    return scroller;
}

QWidget* MainWindow::createNotice() {
    QLabel* notice = plainLabel("notice");
    notice->setStyleSheet("QLabel { background: #ffe9b3; color: #3d2c00; padding: 5px 8px; }");
    notice->setToolTip("Esc dismisses this");
    notice->hide();
    connect(&session_, &Session::notified, notice, [notice](const QString& message) {
        notice->setText(message);
        notice->setVisible(!message.isEmpty());
    });
    return notice;
}

QWidget* MainWindow::createViews(QMenu& viewMenu) {
    auto* tabs = new QTabBar;
    tabs->setObjectName("viewTabs");
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setFocusPolicy(Qt::NoFocus);
    auto* stack = new QStackedWidget;
    const std::vector<ViewTab> views = createViewTabs(session_);
    for (const ViewTab& view : views) {
        const int index = tabs->addTab(view.title);
        tabs->setTabToolTip(index, view.tip);
        stack->addWidget(view.widget);
        viewMenu.addAction(view.title + " view", QKeySequence(QString("Ctrl+%1").arg(index + 1)), tabs,
                           [=] { tabs->setCurrentIndex(index); });
    }
    viewMenu.addSeparator();
    connect(tabs, &QTabBar::currentChanged, this, [=, this](int index) {
        stack->setCurrentIndex(index);
        views[index].widget->setFocus();
        session_.changeView([&](ViewState& view) { view.view = views[index].id; });
    });
    connect(&session_, &Session::viewChanged, tabs, [=, this] {
        tabs->setCurrentIndex(
            static_cast<int>(std::ranges::find(views, session_.view().view, &ViewTab::id) - views.begin()));
    });

    auto* bar = new QToolBar;
    new ViewActions(session_, *this, viewMenu, *bar);
    auto* top = new QHBoxLayout;
    top->addWidget(tabs, 0, Qt::AlignBottom);
    top->addStretch(1);
    top->addWidget(bar);
    auto* area = new QWidget;
    QVBoxLayout* column = tightColumn(area);
    column->addLayout(top);
    column->addWidget(createNotice());
    column->addWidget(stack, 1);
    column->addWidget(new SliceBar(session_));
    return area;
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    resize(1280, 720);
    columns_->setSizes({16 * fontMetrics().height(), 1000});
    restoreGeometry(settings.value("window/geometry").toByteArray());
    columns_->restoreState(settings.value("window/columns").toByteArray());
    session_.changeView([&](ViewState& view) {
        for (const auto& [key, member] : preferences)
            view.*member = settings.value(key, view.*member).toBool();
        view.parts = settings.value("view/realImaginary").toBool() ? Parts::RealImaginary : view.parts;
    });
    findChild<QWidget*>("compareView")->setFocus();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!files_->mayClose())
        return event->ignore();
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/columns", columns_->saveState());
    for (const auto& [key, member] : preferences)
        settings.setValue(key, session_.view().*member);
    settings.setValue("view/realImaginary", session_.view().parts == Parts::RealImaginary);
}

} // namespace ffti
