#include "ui/window/main_window.h"

#include "ui/export/export_actions.h"
#include "ui/files/file_actions.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/lessons/lesson_file.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/panels/readout.h"
#include "ui/panels/sides_panel.h"
#include "ui/panels/signal_panel.h"
#include "ui/panels/slice_bar.h"
#include "ui/panels/steps_panel.h"
#include "ui/panels/transform_panel.h"
#include "ui/panels/verdict_panel.h"
#include "ui/session/session.h"
#include "ui/tools/tool_actions.h"
#include "ui/views/editor.h"
#include "ui/views/view_tabs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_view.h"
#include "ui/window/help.h"
#include "ui/window/manual.h"
#include "ui/window/notice.h"
#include "ui/window/view_actions.h"
#include "ui/window/welcome.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>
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
    addRoomActions(*view);
    lesson_ = new LessonPanel(session, *this, *lessons);
    lessonEditor_ = new LessonEditor(session, *this, *lessons, *lesson_);
    files_->recoverLessonsWith(std::bind_front(&LessonEditor::recover, lessonEditor_));
    files_->offerFilesTo([this](const QString& path) {
        const bool isLesson = isLessonPath(path);
        if (isLesson)
            lesson_->open(path);
        return isLesson;
    });
    rows->insertWidget(0, new Welcome(session, *findChild<QAction*>("paste"), *findChild<QAction*>("open"), *lessons));
    // Between the settings and a lesson, a narrow window would leave the plots a sliver.
    connect(lesson_, &QDockWidget::visibilityChanged, this, [this](bool visible) {
        if (isVisible() && width() < 80 * fontMetrics().height() && !presents_->isChecked())
            showsSidebar_->setChecked(!visible);
    });
    addToolActions(session, *this, *tools);
    help->addAction("&Manual", Qt::Key_F1, this, [this] { showManual(this); });
    help->addAction("&Keys", Qt::Key_Question, this, [this] { showKeys(this); });
    help->addAction("&About", this, [this] { showAbout(this); });
    keepHintsReadable();
    restoreLayout();
}

void MainWindow::open(const QStringList& paths) {
    files_->open(paths);
}

void MainWindow::offerRecovery() {
    files_->offerRecovery();
}

QWidget* MainWindow::createSidebar() {
    auto* sections = new QWidget;
    auto* column = new QVBoxLayout(sections);
    column->setContentsMargins(8, 4, 4, 4);
    column->setSpacing(10);
    column->addWidget(new SignalPanel(session_));
    column->addWidget(new StepsPanel(session_));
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

void MainWindow::addRoomActions(QMenu& viewMenu) {
    viewMenu.addSeparator();
    showsSidebar_ = viewMenu.addAction("Settings beside the plots", Qt::Key_F9);
    showsSidebar_->setObjectName("showSidebar");
    showsSidebar_->setIconText("Settings");
    showsSidebar_->setCheckable(true);
    showsSidebar_->setChecked(true);
    presents_ = viewMenu.addAction("Full screen, in large text", Qt::Key_F11);
    presents_->setCheckable(true);
    connect(presents_, &QAction::toggled, this, &MainWindow::setPresenting);

    // While the settings are away, a button says how to get them back.
    auto* corner = new QToolButton;
    corner->setDefaultAction(showsSidebar_);
    corner->setAutoRaise(true);
    menuBar()->setCornerWidget(corner);
    corner->hide();
    connect(showsSidebar_, &QAction::toggled, this, [this, corner](bool shown) {
        columns_->widget(0)->setVisible(shown);
        corner->setVisible(!shown);
    });
}

void MainWindow::setPresenting(bool presenting) {
    QFont large;
    if (presenting)
        large.setPixelSize(std::max(fontInfo().pixelSize(), screen()->size().height() / 45));
    setFont(large);
    showsSidebar_->setChecked(!presenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, presenting));
}

void MainWindow::fitScreen() {
    const QSize room = screen()->availableSize();
    // Less than all of it, for the title bar.
    resize((room * 0.8).expandedTo({1280, 720}).boundedTo(room - QSize(0, 2 * fontMetrics().height())));
}

void MainWindow::keepHintsReadable() {
    // Dark themes often leave this colour as it is for light ones.
    QColor hint = QApplication::palette().color(QPalette::WindowText);
    hint.setAlphaF(0.68F);
    QPalette hints;
    hints.setColor(QPalette::PlaceholderText, hint);
    setPalette(hints);
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ApplicationPaletteChange)
        keepHintsReadable();
    return QMainWindow::event(event);
}

QWidget* MainWindow::createViews(QMenu& viewMenu) {
    auto* tabs = new QTabBar;
    tabs->setObjectName("viewTabs");
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    // In a narrow window the switches give way, since they fold into a menu.
    tabs->setUsesScrollButtons(false);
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
        findChild<QWidget*>("notice")->raise();
        session_.changeView([&](ViewState& view) { view.view = views[index].id; });
    });
    connect(&session_, &Session::viewChanged, tabs, [=, this] {
        tabs->setCurrentIndex(
            static_cast<int>(std::ranges::find(views, session_.view().view, &ViewTab::id) - views.begin()));
    });

    QToolBar* bar = foldingBar();
    const auto* actions = new ViewActions(session_, *this, viewMenu, *bar);
    for (SceneView* view : stack->findChildren<SceneView*>())
        view->addActions(actions->plotActions());
    connect(&session_, &Session::viewFocusWanted, stack,
            [stack] { stack->currentWidget()->setFocus(Qt::ShortcutFocusReason); });
    auto* top = new QHBoxLayout;
    top->addWidget(tabs, 0, Qt::AlignBottom);
    top->addStretch(1);
    top->addWidget(bar);
    auto* area = new QWidget;
    QVBoxLayout* column = tightColumn(area);
    column->addLayout(top);
    column->addWidget(stack, 1);
    column->addWidget(new SliceBar(session_));
    new Notice(session_, *stack);
    return area;
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    fitScreen();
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
    closing_.begin();
    if (!lessonEditor_->mayClose(closing_) || !files_->mayClose(closing_))
        return event->ignore();
    closing_.finish();
    // A lesson's view is no preference.
    lesson_->close();
    presents_->setChecked(false);
    showsSidebar_->setChecked(true);
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/columns", columns_->saveState());
    ViewState view = session_.view();
    // Explore centres a picture's spectrum unasked.
    if (view.view == ViewId::Explore)
        view.centred = settings.value("view/centred").toBool();
    for (const auto& [key, member] : preferences)
        settings.setValue(key, view.*member);
    settings.setValue("view/realImaginary", view.parts == Parts::RealImaginary);
}

} // namespace ffti
