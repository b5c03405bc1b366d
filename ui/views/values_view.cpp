#include "ui/views/values_view.h"

#include "core/support/text.h"
#include "ui/plots/domain_fields.h"
#include "ui/session/session.h"
#include "ui/views/value_table.h"
#include "ui/views/view_controls.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <QTableView>
#include <QToolButton>

namespace ffti {

struct TableBlock {
    Index row = 0;
    Index column = 0;
    Index rows = 0;
    Index columns = 0;

    bool operator==(const TableBlock&) const = default;
};

namespace {

/// Qt's headers keep a record for every row and column, so a longer axis is listed a page at a time.
constexpr Index pageLength = 1 << 16;
constexpr Index maxCellsCopied = 1 << 22;

TableBlock pageAround(const ValueTable& table, Index row, Index column) {
    TableBlock page{row / pageLength * pageLength, column / pageLength * pageLength};
    page.rows = std::min(pageLength, table.rows() - page.row);
    page.columns = std::min(pageLength, table.columns() - page.column);
    return page;
}

QString tabSeparated(const ValueTable& table, const TableBlock& block, const std::stop_token& stop) {
    std::string text;
    for (Index row = 0; row < block.rows && !stop.stop_requested(); ++row)
        for (Index column = 0; column < block.columns; ++column)
            text += table.text(block.row + row, block.column + column) + (column + 1 < block.columns ? '\t' : '\n');
    return QString::fromStdString(text);
}

} // namespace

class ValuesView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const ValueTable& table() const { return table_; }
    const TableBlock& page() const { return page_; }

    void show(const ValueTable& table, const TableBlock& page, bool marksEdges) {
        if (table == table_ && page == page_ && marksEdges == marksEdges_)
            return;
        // The same page keeps its scroll position and its selection.
        const bool resets = page != page_;
        if (resets)
            beginResetModel();
        table_ = table;
        page_ = page;
        marksEdges_ = marksEdges;
        if (resets || page.rows == 0)
            return resets ? endResetModel() : void();
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
        emit headerDataChanged(Qt::Vertical, 0, rowCount({}) - 1);
    }

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(page_.rows); }
    int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(page_.columns); }

    QVariant data(const QModelIndex& cell, int role) const override {
        const Index row = page_.row + cell.row();
        const Index column = page_.column + cell.column();
        if (role == Qt::DisplayRole)
            return QString::fromStdString(table_.text(row, column));
        if (role == Qt::BackgroundRole && marksEdges_ && table_.isOnEdge(row, column)) {
            QColor tint = Theme::of(false).edge;
            tint.setAlpha(45);
            return tint;
        }
        return role == Qt::TextAlignmentRole ? QVariant(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole)
            return {};
        return orientation == Qt::Vertical ? table_.rowName(page_.row + section)
                                           : table_.columnName(page_.column + section);
    }

private:
    ValueTable table_;
    TableBlock page_;
    bool marksEdges_ = false;
};

ValuesView::ValuesView(Session& session)
    : session_(session), model_(new Model(this)), table_(new QTableView),
      array_(barChoice("valuesOf", "Which array is listed", {"Input", "Side A", "Side B", "A − B"})),
      form_(barChoice("valuesAs", "What is given of each value", {"Value", "Magnitude", "Decibels", "Phase (rad)"})),
      digits_(new QSpinBox), note_(plainLabel("valuesNote")), goTo_(new QLineEdit) {
    table_->setObjectName("valuesTable");
    table_->setModel(model_);
    table_->setSelectionMode(QAbstractItemView::ContiguousSelection);
    table_->setWordWrap(false);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->installEventFilter(this);
    connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& cell) {
        const ValueTable& table = model_->table();
        const TableBlock& page = model_->page();
        if (!following_ && cell.isValid())
            session_.setCursor(
                Cursor{table.domain(), table.positionAt(page.row + cell.row(), page.column + cell.column())}, true);
    });

    array_->onChosen([this](int index) {
        session_.changeView([index](ViewState& view) { view.table = static_cast<Table>(index); });
    });
    form_->onChosen([this](int index) {
        session_.changeView([index](ViewState& view) { view.valueForm = static_cast<ValueForm>(index); });
    });
    digits_->setObjectName("valuesDigits");
    digits_->setRange(0, std::numeric_limits<double>::max_digits10);
    digits_->setSpecialValueText("All digits");
    digits_->setSuffix(" digits");
    connect(digits_, &QSpinBox::valueChanged, this,
            [this](int digits) { session_.changeView([digits](ViewState& view) { view.digits = digits; }); });
    note_->setWordWrap(false);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    goTo_->setObjectName("goTo");
    goTo_->setPlaceholderText("Go to…");
    goTo_->setToolTip("An index for each axis, such as 3,5");
    goTo_->setFixedWidth(7 * fontMetrics().height());
    connect(goTo_, &QLineEdit::returnPressed, this, &ValuesView::goToTyped);
    QToolButton* copyAll = barButton("copyValues", "Copy all", "As tab-separated text. Ctrl+C copies the selection.");
    connect(copyAll, &QToolButton::clicked, this, [this] { copy(false); });
    QHBoxLayout* bar = addBarAndBody(*this, table_);
    bar->addWidget(array_);
    bar->addWidget(form_);
    bar->addWidget(digits_);
    bar->addWidget(note_, 1);
    bar->addWidget(goTo_);
    bar->addWidget(copyAll);
    for (const auto changed : {&Session::viewChanged, &Session::cursorChanged, &Session::stateChanged})
        connect(&session, changed, this, &ValuesView::refresh);
}

void ValuesView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ValuesView::refresh() {
    const QScopedValueRollback guard(following_, true);
    const ViewState& view = session_.view();
    array_->setCurrentIndex(static_cast<int>(view.table));
    form_->setCurrentIndex(static_cast<int>(view.valueForm));
    if (digits_->value() != view.digits)
        digits_->setValue(view.digits);
    // Hidden, it holds on to no arrays; out of date, it shows no numbers.
    if (!isVisible() || session_.state() != Session::State::Current) {
        note_->clear();
        return model_->show({}, {}, false);
    }
    const Comparison& comparison = *session_.comparison();
    const ValueTable table(session_.comparison(), view);
    const auto place = session_.cursor() ? table.placeOf(*session_.cursor()) : std::nullopt;
    const TableBlock page = pageAround(table, place ? place->first : 0, place ? place->second : 0);
    if (table != model_->table()) {
        const bool complex = view.valueForm == ValueForm::Parts &&
                             (table.domain() == Domain::Spectrum || !comparison.transform().isReal());
        const bool single =
            !table.isLine() && view.table != Table::Difference && table.rows() > 0 &&
            (view.table == Table::Input ? comparison.input->values
                                        : comparison.side(view.table == Table::A ? SideId::A : SideId::B).values())
                    .precision() == Precision::Single;
        const int allDigits = single ? 9 : 17;
        const QString widest = "-.e-10" + QString(view.digits > 0 ? view.digits : allDigits, '0');
        table_->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(widest) * (complex ? 2 : 1) +
                                                          16);
    }
    model_->show(table, page, view.showsEdges);

    const Transform& transform = comparison.transform();
    QString note =
        sizeText(storedShape(transform, table.domain())) + (table.domain() == Domain::Spectrum ? " bins" : " samples");
    if (view.showsEdges && table.domain() == Domain::Spectrum && transform.isReal())
        note += "; the Hermitian edges are tinted";
    if (page.rows < table.rows() || page.columns < table.columns())
        note += QString(". %1 are listed at a time: use Go to for others").arg(pageLength);
    note_->setText(table.rows() == 0 ? "There is no signal: the two results are compared with each other." : note);
    followCursor();
}

void ValuesView::followCursor() {
    const ValueTable& table = model_->table();
    const auto place = session_.cursor() ? table.placeOf(*session_.cursor()) : std::nullopt;
    const QModelIndex current = table_->currentIndex();
    if (!place)
        return;
    const QModelIndex cell = model_->index(static_cast<int>(place->first - model_->page().row),
                                           table.isLine() ? std::max(0, current.column())
                                                          : static_cast<int>(place->second - model_->page().column));
    if (cell != current) {
        table_->selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
        table_->scrollTo(cell);
    }
}

void ValuesView::goToTyped() {
    if (model_->table().rows() == 0)
        return;
    const Shape& shape = session_.comparison()->transform().shape;
    try {
        Position cell;
        const std::string typed = goTo_->text().remove('(').remove(')').toStdString();
        for (const auto piece : split(typed, ","))
            cell.push_back(parseInteger(piece, "each index"));
        for (std::size_t axis = 0; axis < std::min(cell.size(), shape.size()); ++axis)
            cell[axis] += cell[axis] < 0 ? shape[axis] : 0;
        if (!contains(shape, cell))
            throw Error("the shape {} has no cell {}: give an index from 0 for each axis", formatShape(shape), typed);
        session_.notify({});
        session_.reveal({model_->table().domain(), cell});
        table_->setFocus();
    } catch (const Error& error) {
        session_.notify(QString("Can't go there: %1.").arg(QString::fromUtf8(error.what())));
    }
}

void ValuesView::copy(bool selectionOnly) {
    const ValueTable& table = model_->table();
    TableBlock block{0, 0, table.rows(), table.columns()};
    if (selectionOnly) {
        QRect cells;
        for (const QItemSelectionRange& range : table_->selectionModel()->selection())
            cells |= QRect(range.left(), range.top(), range.width(), range.height());
        block = {model_->page().row + cells.top(), model_->page().column + cells.left(), cells.height(), cells.width()};
    }
    if (block.rows * block.columns > maxCellsCopied)
        return session_.notify(QString("That is %1 cells, and up to %2 can be copied: select fewer, or save a file.")
                                   .arg(block.rows * block.columns)
                                   .arg(maxCellsCopied));
    if (block.rows * block.columns == 0)
        return;
    copier_.run(
        [table, block](const Background::Job& job) {
            return [text = tabSeparated(table, block, job.stop)] { QGuiApplication::clipboard()->setText(text); };
        },
        [this](const QString& problem) { session_.notify("Nothing was copied: " + problem + '.'); });
}

bool ValuesView::eventFilter(QObject* /*watched*/, QEvent* event) {
    // On getting the focus, the table would make its first cell current, and so move the shared cursor.
    if (event->type() == QEvent::FocusIn && !table_->currentIndex().isValid())
        return true;
    // The window's own Ctrl+C copies the figure.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy))
        return false;
    if (event->type() == QEvent::KeyPress)
        copy(true);
    event->accept();
    return true;
}

} // namespace ffti
