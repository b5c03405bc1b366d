#include "ui/views/memory_view.h"

#include "core/teaching/plan_call.h"
#include "ui/plots/memory_figure.h"
#include "ui/session/session.h"
#include "ui/views/view_controls.h"
#include "ui/widgets/scene_view.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QToolButton>

namespace ffti {
namespace {

/// A layout's name, and what it is and who uses it.
std::pair<QString, QString> describe(Layout layout, Kind kind) {
    switch (layout) {
    case Layout::Natural:
        if (kind == Kind::C2R)
            return {"Dense", "Real rows with no padding, as an out-of-place transform has them"};
        return {"Interleaved", "re, im, re, im, …"};
    case Layout::Full:
        return {"Full (MATLAB)", "Every bin, as MATLAB and any C2C transform give them"};
    case Layout::Half:
        return {"Last axis halved", "cuFFT, FFTW and NumPy halve the last transformed axis"};
    case Layout::HalfFirst:
        return {"First halved (Julia)", "Julia and Fortran halve the first transformed axis"};
    case Layout::Split:
        return {"Split re and im", "All real parts, then all imaginary parts"};
    case Layout::Padded:
        return {"Padded, in place", "Each real row has room for its half spectrum: 2 (N/2 + 1) numbers"};
    case Layout::Pack:
        return {"Pack (IPP, OpenCV)", "R0 R1 I1 … R(N/2): also scipy.fftpack"};
    case Layout::Perm:
        return {"Perm (IPP, CMSIS)", "R0 R(N/2) R1 I1 …"};
    case Layout::Halfcomplex:
        break;
    }
    return {"Halfcomplex (R2HC)", "R0 R1 R2 … I2 I1: FFTW's R2HC and GSL's radix-2 routines"};
}

int indexIn(const std::vector<Layout>& layouts, Layout layout) {
    return static_cast<int>(std::ranges::find(layouts, layout) - layouts.begin());
}

void setItems(Choice& choice, const QStringList& items) {
    bool same = choice.count() == items.size();
    for (int i = 0; same && i < choice.count(); ++i)
        same = choice.itemText(i) == items[i];
    if (same)
        return;
    choice.clear();
    choice.addItems(items);
}

} // namespace

MemoryView::MemoryView(Session& session)
    : session_(session), domain_(barChoice("memoryDomain", "Which buffer is shown", {"Signal", "Spectrum"})),
      layout_(barChoice("memoryLayout", "How the buffer is laid out")),
      order_(barChoice("memoryOrder", "C and NumPy are row-major; MATLAB, Julia and Fortran are column-major",
                       {"Row-major", "Column-major"})),
      readAs_(new Choice("readAs", "Shows what a program sees that takes this buffer for another layout")),
      library_(barChoice("planLibrary", "Shows this library's call, and its layout in the figure")),
      planSwitch_(barButton("showPlan", "Plan call", "The code that allocates and plans this transform")),
      plan_(new QPlainTextEdit), planPane_(createPlanPane()) {
    auto* figure = new SceneView(session, memoryFigure);
    figure->setObjectName("memoryFigure");
    figure->redrawWithCursor();
    figure->setMinimumWidth(18 * fontMetrics().height());
    auto* body = new QSplitter;
    body->addWidget(figure);
    body->addWidget(planPane_);
    body->setChildrenCollapsible(false);
    body->setStretchFactor(0, 1);
    body->setSizes({40 * fontMetrics().height(), 19 * fontMetrics().height()});
    body->setFocusProxy(figure);
    QHBoxLayout* bar = addBarAndBody(*this, body);
    for (QWidget* control : {domain_, layout_, order_})
        bar->addWidget(control);
    readAs_->setMinimumContentsLength(12);
    readAs_->setMaximumWidth(18 * fontMetrics().height());
    bar->addWidget(readAs_, 100);
    bar->addStretch(1);
    bar->addWidget(sideChoice(session, "memorySide"));
    bar->addWidget(planSwitch_);

    domain_->onChosen([this](int index) {
        change([index](MemorySettings& memory) {
            if (std::exchange(memory.domain, static_cast<Domain>(index)) != static_cast<Domain>(index))
                memory.layout = memory.readAs = std::nullopt;
        });
    });
    layout_->onChosen([this](int index) { change([&](MemorySettings& memory) { memory.layout = layouts_[index]; }); });
    order_->onChosen(
        [this](int index) { change([index](MemorySettings& memory) { memory.order = static_cast<Order>(index); }); });
    readAs_->onChosen([this](int index) {
        change([&](MemorySettings& memory) {
            const auto count = std::ssize(layouts_);
            memory.readAs = index == 0 ? std::nullopt : std::optional(layouts_[(index - 1) % count]);
            memory.readOrder = index > count ? Order::ColumnMajor : Order::RowMajor;
        });
    });
    planSwitch_->setCheckable(true);
    connect(planSwitch_, &QToolButton::clicked, this,
            [this](bool on) { change([on](MemorySettings& memory) { memory.showsPlan = on; }); });
    connect(&session, &Session::viewChanged, this, &MemoryView::showSettings);
    connect(&session, &Session::comparisonChanged, this, &MemoryView::showSettings);
}

QWidget* MemoryView::createPlanPane() {
    for (const auto& entry : namesOf(Library{}))
        library_->addItem(QString::fromStdString(std::string(titleOf(entry.value))));
    library_->onChosen([this](int index) {
        change([library = static_cast<Library>(index)](MemorySettings& memory) {
            memory.library = library;
            memory.order = orderOf(library);
            memory.layout = memory.domain == Domain::Spectrum ? std::optional(spectrumLayoutOf(library)) : std::nullopt;
        });
    });
    plan_->setObjectName("planCall");
    plan_->setReadOnly(true);
    plan_->setLineWrapMode(QPlainTextEdit::NoWrap);
    QFont code("DejaVu Sans Mono");
    code.setStyleHint(QFont::Monospace);
    code.setPixelSize(fontInfo().pixelSize() * 7 / 8);
    plan_->setFont(code);
    QToolButton* copy = barButton("copyPlan", "Copy", "Copy the code");
    connect(copy, &QToolButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(plan_->toPlainText()); });
    auto* pane = new QWidget;
    QHBoxLayout* bar = addBarAndBody(*pane, plan_);
    bar->addWidget(library_);
    bar->addStretch(1);
    bar->addWidget(copy);
    return pane;
}

void MemoryView::change(const std::function<void(MemorySettings&)>& edit) {
    session_.changeView([&](ViewState& view) { edit(view.memory); });
}

void MemoryView::showSettings() {
    if (!session_.comparison())
        return;
    const Transform& transform = session_.comparison()->transform();
    const MemorySettings& memory = session_.view().memory;
    const MemoryMaps maps = memoryMapsOf(transform, memory);
    const Kind kind = maps.writer.transform().kind;
    const bool hasOrder = transform.rank() > 1;
    layouts_ = BufferMap::layoutsOf(maps.writer.transform());

    QStringList names;
    for (const Layout layout : layouts_)
        names.append(describe(layout, kind).first);
    QStringList readings{maps.reader ? "Read it correctly" : "Read this buffer as…"};
    for (const char* order : hasOrder ? std::vector{", row-major", ", column-major"} : std::vector{""})
        for (const QString& name : names)
            readings.append("Read as: " + name + order);
    setItems(*layout_, names);
    setItems(*readAs_, readings);
    for (int i = 0; i < layout_->count(); ++i)
        layout_->setItemData(i, describe(layouts_[i], kind).second, Qt::ToolTipRole);

    domain_->setCurrentIndex(static_cast<int>(memory.domain));
    layout_->setCurrentIndex(indexIn(layouts_, maps.writer.layout()));
    order_->setCurrentIndex(static_cast<int>(memory.order));
    order_->setVisible(hasOrder);
    const int orderStart = hasOrder && memory.readOrder == Order::ColumnMajor ? layout_->count() : 0;
    readAs_->setCurrentIndex(maps.reader ? 1 + orderStart + indexIn(layouts_, maps.reader->layout()) : 0);
    library_->setCurrentIndex(static_cast<int>(memory.library));
    planSwitch_->setChecked(memory.showsPlan);
    planPane_->setVisible(memory.showsPlan);
    if (const QString code = QString::fromStdString(planCall(transform, memory.library)); code != plan_->toPlainText())
        plan_->setPlainText(code);
}

} // namespace ffti
