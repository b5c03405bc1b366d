#include "tests/ui/stress/monkey/monkey.h"

#include "core/io/write.h"
#include "tests/support/direct_dft.h"

#include <QAction>
#include <QApplication>
#include <QMenu>
#include <QTest>
#include <QToolButton>

// The pointer on the plots, and the tools of Explore and Stages. Most need a frame to aim at, and don't wait for the
// next one.
namespace ffti::test {
namespace {

using HitPart = FigureWidget::Hit::Part;

QPoint anywhereOn(Monkey& monkey, const QWidget& widget) {
    return {monkey.below(widget.width() + 1), monkey.below(widget.height() + 1)};
}

void turnWheel(QWidget& widget, QPoint point, int steps) {
    QWheelEvent wheel(point, widget.mapToGlobal(point), {}, {0, 120 * steps}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &wheel);
}

/// On whatever frame is there, however old.
bool useMouseBlindly(Monkey& monkey) {
    auto* view = monkey.anyUsable<FigureWidget>(monkey.window());
    if (view == nullptr)
        return false;
    const ViewState before = monkey.session().view();
    const QPoint start = anywhereOn(monkey, *view);
    if (monkey.oneIn(3))
        turnWheel(*view, start, 2 * monkey.below(5) - 2);
    else
        monkey.drag(*view, start, monkey.oneIn(2) ? start : anywhereOn(monkey, *view));
    return monkey.session().view() != before;
}

/// Whether the gesture, begun on that part of a panel, changed the view.
bool changesView(Monkey& monkey, HitPart part, const std::function<void(SceneView&, QPoint)>& gesture) {
    SceneView& view = monkey.openView(monkey.oneOf(std::array{ViewId::Compare, ViewId::Compare, ViewId::Explore,
                                                              ViewId::Stages, ViewId::Symmetry, ViewId::Memory}));
    const auto start = Monkey::pointOn(view, part, {}, monkey.random());
    if (!start)
        return false;
    ViewState before = monkey.session().view();
    gesture(view, *start);
    before.cursor = monkey.session().view().cursor;
    return monkey.session().view() != before;
}

bool zoomToBox(Monkey& monkey) {
    return changesView(monkey, HitPart::Plot, [&](SceneView& view, QPoint start) {
        monkey.drag(view, start, anywhereOn(monkey, view), Qt::ShiftModifier);
    });
}

bool scaleAndDrag(Monkey& monkey, HitPart part) {
    return changesView(monkey, part, [&](SceneView& view, QPoint start) {
        turnWheel(view, start, 1 + monkey.below(6));
        monkey.settle();
        monkey.drag(view, start, anywhereOn(monkey, view));
    });
}

bool dragAxis(Monkey& monkey) {
    return scaleAndDrag(monkey, monkey.oneIn(2) ? HitPart::XAxis : HitPart::YAxis);
}

bool dragColourBar(Monkey& monkey) {
    return scaleAndDrag(monkey, HitPart::ColourBar);
}

bool fillViewWithPanel(Monkey& monkey) {
    return changesView(monkey, HitPart::Plot,
                       [](SceneView& view, QPoint point) { QTest::mouseDClick(&view, Qt::LeftButton, {}, point); });
}

bool useContextMenu(Monkey& monkey) {
    return changesView(monkey, HitPart::Plot, [&](SceneView& view, QPoint point) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, view.mapToGlobal(point));
        QApplication::sendEvent(&view, &event);
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            QAction* action = monkey.oneOf(menu->actions());
            menu->close();
            action->trigger();
        }
    });
}

/// With that tool taken up, or none.
SceneView& exploreWith(Monkey& monkey, const QString& tool = {}) {
    monkey.session().changeView([](ViewState& view) { view.focus.clear(); });
    for (const char* name : {"segmentTool", "eraseTool", "restoreTool"})
        if (QAction* action = monkey.find<QToolButton>(name).defaultAction(); action->isChecked() != (tool == name))
            action->trigger();
    return monkey.openView(ViewId::Explore);
}

bool addStep(Monkey& monkey) {
    exploreWith(monkey);
    const std::size_t before = monkey.session().experiment().steps.size();
    const QString path = monkey.newPath(".npy");
    writeArray(path.toStdString(), randomArray(monkey.anyShape(), ElementType::Float64, monkey.random()));
    monkey.offerPath(path);
    monkey.chooseAny(&monkey.find<QWidget>(monkey.oneOf(QStringList{"addFilter", "addPhase", "addConvolution"})));
    monkey.finish();
    return monkey.session().experiment().steps.size() > before;
}

bool editStep(Monkey& monkey) {
    if (monkey.session().experiment().steps.empty())
        addStep(monkey);
    const Experiment before = monkey.session().experiment();
    if (before.steps.empty())
        return false;
    const QString step = QString("step%1").arg(1 + monkey.below(std::ssize(before.steps)));
    monkey.tryType(step + "Limit", monkey.oneOf(QStringList{"0", "0.3", "1e-300", "9", "x"}));
    monkey.tryClick(step + monkey.oneOf(QStringList{"Soft", "Swap", "Padded", "UnitSum", "Remove"}));
    return monkey.session().experiment() != before;
}

/// The ring on a filter's limit.
std::optional<QPoint> handleIn(const FigureWidget& view) {
    const FigureWidget::Frame& frame = *view.frame();
    for (std::size_t i = 0; i < frame.contents.size(); ++i)
        for (const Series& series : frame.contents[i].series) {
            if (series.glyph != Glyph::Ring || series.points.empty())
                continue;
            const QRectF plot = view.plotOf(frame.figure.panels[i].id);
            if (const QPointF point = toPixels(frame.figure.panels[i], plot, series.points.front());
                plot.contains(point))
                return point.toPoint();
        }
    return std::nullopt;
}

bool dragHandle(Monkey& monkey) {
    SceneView& view = exploreWith(monkey);
    if (!handleIn(view)) {
        monkey.chooseAny(&monkey.find<QWidget>("addFilter"));
        monkey.finish();
    }
    const Steps before = monkey.session().experiment().steps;
    if (const auto handle = handleIn(view))
        monkey.drag(view, *handle, anywhereOn(monkey, view));
    const Steps& after = monkey.session().experiment().steps;
    return after.size() == before.size() && after != before;
}

bool paintSpectrum(Monkey& monkey) {
    SceneView& view = exploreWith(monkey, monkey.oneIn(3) ? "restoreTool" : "eraseTool");
    monkey.tryType("brushWidth", monkey.oneOf(QStringList{"", "1", "3", "1e6", "0"}));
    if (monkey.oneIn(3))
        monkey.tryClick("brushTie");
    const Steps before = monkey.session().experiment().steps;
    if (const auto start = Monkey::pointOn(view, HitPart::Plot, "spectrum", monkey.random()))
        monkey.drag(view, *start, anywhereOn(monkey, view));
    const Steps& after = monkey.session().experiment().steps;
    return after != before && !after.empty() && std::holds_alternative<Brush>(after.back());
}

bool pickSegment(Monkey& monkey) {
    SceneView& view = exploreWith(monkey, "segmentTool");
    const auto before = monkey.session().experiment().signal;
    if (const auto start = Monkey::pointOn(
            view, HitPart::Plot, before && before->segment && monkey.oneIn(2) ? "source" : "signal", monkey.random()))
        monkey.drag(view, *start, anywhereOn(monkey, view));
    const auto& after = monkey.session().experiment().signal;
    return after != before && after && after->segment;
}

bool pinTheResult(Monkey& monkey) {
    exploreWith(monkey);
    const std::vector<Pin> before = monkey.session().experiment().pins;
    monkey.tryClick("pin");
    return monkey.session().experiment().pins != before;
}

bool walkTheStages(Monkey& monkey) {
    monkey.tryType("shape", monkey.oneOf(QStringList{"2", "8", "16", "4x32", "64"}));
    if (monkey.oneIn(2))
        monkey.chooseAny(&monkey.find<QWidget>("plant"));
    const SceneView& view = monkey.openView(ViewId::Stages);
    const std::vector<Panel>& panels = view.frame()->figure.panels;
    const bool isDrawn = !panels.empty() && panels.front().isDiagram;
    monkey.chooseAny(&monkey.find<QWidget>("stagesAlgorithm"));
    const auto before = monkey.session().cursor();
    for (const int key : {Qt::Key_Plus, Qt::Key_Down, Qt::Key_Down})
        monkey.pressKey(key);
    return isDrawn && monkey.session().cursor() != before;
}

} // namespace

std::vector<MonkeyAction> plotActions() {
    return {{"pointer", useMouseBlindly, 6}, {"box zoom", zoomToBox},          {"axis", dragAxis},
            {"colour bar", dragColourBar},   {"one panel", fillViewWithPanel}, {"context menu", useContextMenu},
            {"new step", addStep, 2},        {"step's settings", editStep, 2}, {"handle", dragHandle},
            {"brush", paintSpectrum, 2},     {"segment", pickSegment, 2},      {"pin", pinTheResult},
            {"stages", walkTheStages}};
}

} // namespace ffti::test
