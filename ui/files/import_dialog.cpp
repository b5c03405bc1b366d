#include "ui/files/import_dialog.h"

#include "core/io/describe.h"
#include "ui/files/array_preview.h"
#include "ui/files/column_form.h"
#include "ui/files/import_forms.h"
#include "ui/files/import_transform.h"
#include "ui/files/source_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/kind_choices.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QTreeWidget>

namespace ffti {
namespace {

enum Column { NameColumn, SummaryColumn, RoleColumn };

std::string summaryOf(const ImportItem& item) {
    if (item.isGenerator())
        return "the present signal, generated";
    if (!item.source)
        return fmt::format("{} {}, already loaded", formatShape(item.values().shape()), nameOf(item.values().type()));
    return item.problem.empty() ? describe(item.found) : "can't be read this way";
}

bool holdsValues(ColumnRole role) {
    return role != ColumnRole::Indices && role != ColumnRole::Coordinate && role != ColumnRole::Skip;
}

/// Whether the roles chosen for an array take in a column that was guessed to be another array.
bool takesColumnOf(const ImportItem& item, const ImportItem& other) {
    if (!other.source || !other.source->options.columns.empty() || other.source->origin != item.source->origin ||
        other.found.table.number != item.found.table.number)
        return false;
    const std::vector<ColumnRole>& chosen = item.source->options.columns;
    const std::vector<ColumnRole>& guessed = other.found.table.roles;
    for (std::size_t column = 0; column < std::min(chosen.size(), guessed.size()); ++column)
        if (holdsValues(chosen[column]) && holdsValues(guessed[column]))
            return true;
    return false;
}

/// The message of the Error that the call throws, if it does.
std::string problemWith(const std::function<void()>& call) {
    try {
        call();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace

ImportDialog::ImportDialog(ImportPlan plan, Background& background, QWidget* parent)
    : QDialog(parent), plan_(std::move(plan)), background_(background),
      sourceTitle_(new QLabel("The text, with what was taken as data highlighted")), source_(new SourceView),
      columns_(new ColumnForm([this] { editColumns(); })), preview_(new ArrayPreview), notes_(new QPlainTextEdit),
      reading_(new ReadingForm([this] { editReading(); })), storage_(new StorageForm([this] { editStorage(); })),
      outcome_(plainLabel("importOutcome")) {
    setObjectName("importDialog");
    setWindowTitle(plan_.hasNewArrays() ? "Import" : "Arrays and roles");
    notes_->setObjectName("importNotes");
    notes_->setReadOnly(true);
    notes_->setFocusPolicy(Qt::NoFocus);
    notes_->setFrameShape(QFrame::NoFrame);
    notes_->viewport()->setBackgroundRole(QPalette::Window);
    notes_->setFixedHeight(9 * fontMetrics().lineSpacing() / 2);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    import_ = buttons->addButton(plan_.hasNewArrays() ? "&Import" : "&Apply", QDialogButtonBox::AcceptRole);
    import_->setObjectName("import");
    // Or Enter would cancel, once a problem has disabled Import and moved the focus on.
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* right = new QVBoxLayout;
    right->addWidget(reading_);
    right->addWidget(storage_);
    right->addStretch();
    auto* middle = new QHBoxLayout;
    middle->addLayout(makePreviews(), 1);
    middle->addLayout(right);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(outcome_, 1);
    bottom->addWidget(buttons);
    auto* all = new QVBoxLayout(this);
    all->addWidget(makeList());
    all->addLayout(middle, 1);
    all->addLayout(makeTransformRow());
    all->addLayout(bottom);
    resizeWithinScreen(*this, {1040, 620});

    suggest();
    select();
    import_->setDefault(true);
    import_->setFocus();
}

ImportDialog::~ImportDialog() {
    stop_.request_stop();
}

QLayout* ImportDialog::makePreviews() {
    auto* grid = new QGridLayout;
    grid->addWidget(sourceTitle_, 0, 0);
    grid->addWidget(source_, 1, 0);
    grid->addWidget(new QLabel("First values"), 0, 1);
    grid->addWidget(preview_, 1, 1);
    grid->addWidget(columns_, 2, 0, 1, 2);
    grid->addWidget(notes_, 3, 0, 1, 2);
    grid->setRowStretch(1, 1);
    return grid;
}

QWidget* ImportDialog::makeList() {
    list_ = new QTreeWidget;
    list_->setObjectName("arrays");
    list_->setHeaderLabels({"Array", "Understood as", "Role"});
    list_->setRootIsDecorated(false);
    for (std::size_t index = 0; index < plan_.items.size(); ++index) {
        const ImportItem& item = plan_.items[index];
        auto* row = new QTreeWidgetItem(list_, {QString::fromStdString(item.found.dataset.name).simplified()});
        auto* role =
            roles_.emplace_back(new Choice(QString("role%1").arg(index), "What this array is to the comparison"));
        role->setAccessibleName("Role of " + row->text(NameColumn));
        role->addItems({"Not used", "Input"});
        if (!item.isGenerator())
            role->addItems({"Side A", "Side B", "Side A's own input", "Side B's own input"});
        connect(role, &QComboBox::activated, this, [this, index, row](int choice) {
            plan_.assign(index, static_cast<Role>(choice));
            list_->setCurrentItem(row);
            suggest();
        });
        list_->setItemWidget(row, RoleColumn, role);
        row->setSizeHint(RoleColumn, role->sizeHint());
    }
    QHeaderView* header = list_->header();
    header->setStretchLastSection(false);
    header->resizeSection(NameColumn, 30 * fontMetrics().averageCharWidth());
    header->setSectionResizeMode(SummaryColumn, QHeaderView::Stretch);
    header->resizeSection(RoleColumn, 24 * fontMetrics().averageCharWidth());
    const int rowsShown = std::min(list_->topLevelItemCount(), 4);
    list_->setFixedHeight(header->sizeHint().height() + rowsShown * list_->sizeHintForRow(0) + 2 * list_->frameWidth());
    // A result has more to check than an input has.
    const auto result =
        std::ranges::find_if(plan_.items, [](const auto& item) { return item.source && item.isSide(); });
    list_->setCurrentItem(
        list_->topLevelItem(result == plan_.items.end() ? 0 : static_cast<int>(result - plan_.items.begin())));
    connect(list_, &QTreeWidget::currentItemChanged, this, &ImportDialog::select);
    return list_;
}

QLayout* ImportDialog::makeTransformRow() {
    kind_ = new QComboBox;
    kind_->setObjectName("importKind");
    kind_->setToolTip("The transform that you intend. The window has its other settings.");
    for (const KindChoice& choice : kindChoices)
        kind_->addItem(choice.title);
    connect(kind_, &QComboBox::activated, this, &ImportDialog::editTransform);
    shape_ = new QLineEdit;
    shape_->setObjectName("importShape");
    shape_->setToolTip("The logical size, slowest axis first: for R2C and C2R, that of the real side");
    connect(shape_, &QLineEdit::textEdited, this, &ImportDialog::editTransform);

    auto* row = new QHBoxLayout;
    for (const auto& [text, field] : {std::pair<const char*, QWidget*>{"&Transform", kind_}, {"of si&ze", shape_}}) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        row->addWidget(label);
        row->addWidget(field);
    }
    row->addStretch(1);
    return row;
}

std::size_t ImportDialog::selected() const {
    return std::max(0, list_->currentIndex().row());
}

void ImportDialog::select() {
    const ImportItem& item = plan_.items[selected()];
    reading_->display(item.source ? item.source->options : ReadOptions{}, item.found);
    storage_->display(item.storage);
    typos_.erase(reading_);
    typos_.erase(storage_);
    refresh();
}

void ImportDialog::editReading() {
    typos_[reading_] = problemWith([this] {
        ReadOptions& options = plan_.items[selected()].source->options;
        options = reading_->appliedTo(options);
        stale_.insert(selected());
    });
    readNextEdit();
    refresh();
}

void ImportDialog::editColumns() {
    ImportItem& item = plan_.items[selected()];
    item.source->options.columns = columns_->roles();
    item.source->options.table = item.found.table.number;
    for (ImportItem& other : plan_.items)
        if (&other != &item && takesColumnOf(item, other))
            other.role = Role::Unused;
    editReading();
}

/// One read at a time, so that typing a shape doesn't queue a read of a large file for each key.
void ImportDialog::readNextEdit() {
    if (isReading_ || stale_.empty())
        return;
    isReading_ = true;
    const std::size_t index = stale_.extract(stale_.begin()).value();
    const auto finish = [this, index, alive = QPointer(this)](const std::optional<FoundArray>& found,
                                                              const QString& problem) {
        if (!alive)
            return;
        ImportItem& item = plan_.items[index];
        item.problem = problem.toStdString();
        if (found) {
            const std::string name = item.found.dataset.name;
            item.found = *found;
            item.found.dataset.name = name;
        }
        isReading_ = false;
        readNextEdit();
        suggest();
        if (!isReading_ && std::exchange(acceptWhenRead_, false) && isVisible())
            accept();
    };
    background_.run([finish, source = *plan_.items[index].source, stop = stop_.get_token()](
                        const Background::Job&) { return [finish, found = source.read(stop)] { finish(found, {}); }; },
                    [finish](const QString& problem) { finish({}, problem); });
}

void ImportDialog::editStorage() {
    storageChosen_.insert(selected());
    typos_[storage_] = problemWith([this] { plan_.items[selected()].storage = storage_->storage(); });
    refresh();
}

void ImportDialog::editTransform() {
    plan_.isTransformChosen = true;
    Transform& transform = plan_.transform;
    transform.kind = kindChoices.at(kind_->currentIndex()).kind;
    transform.direction = kindChoices.at(kind_->currentIndex()).direction;
    typos_[shape_] = problemWith([&] {
        const Shape shape = parseShape(shape_->text().toStdString());
        if (rankOf(shape) != transform.rank())
            transform.axes = defaultAxes(shape);
        transform.shape = shape;
    });
    suggest();
}

void ImportDialog::suggest() {
    if (!plan_.isTransformChosen) {
        const Transform& transform = plan_.transform = suggestTransform(plan_);
        kind_->setCurrentIndex(kindChoiceOf(transform));
        shape_->setText(QString::fromStdString(formatShape(transform.shape)));
    }
    for (std::size_t index = 0; index < plan_.items.size(); ++index)
        if (!storageChosen_.contains(index) && followStorage(plan_.items[index], plan_) && index == selected())
            storage_->display(plan_.items[index].storage);
    refresh();
}

void ImportDialog::refresh() {
    for (std::size_t index = 0; index < plan_.items.size(); ++index) {
        roles_[index]->setCurrentIndex(static_cast<int>(plan_.items[index].role));
        list_->topLevelItem(static_cast<int>(index))
            ->setText(SummaryColumn, QString::fromStdString(summaryOf(plan_.items[index])));
    }
    const ImportItem& item = plan_.items[selected()];
    reading_->setEnabled(item.source.has_value());
    storage_->setVisible(item.isSide());
    sourceTitle_->setVisible(item.found.source.text != nullptr);
    source_->setVisible(item.found.source.text != nullptr);
    source_->setSource(item.problem.empty() ? item.found.source : SourceText{item.found.source.text});
    const SourceTable& table = item.found.table;
    const bool hasChosenRoles = item.source && item.source->options.columns.size() == table.names.size();
    columns_->display(table.names, hasChosenRoles ? item.source->options.columns : table.roles);
    preview_->setDataset(item.problem.empty() ? item.found.dataset : Dataset{});
    notes_->setPlainText(item.role == Role::Unused ? QString::fromStdString(item.problem) : QString());
    for (const ReadNote& note : item.problem.empty() ? item.found.notes : std::vector<ReadNote>{})
        notes_->appendPlainText(QString::fromStdString(worded(note, controlOf)));
    notes_->moveCursor(QTextCursor::Start);

    std::string outcome = "Reading…";
    std::string problem = isReading_ ? "" : problemWith([&] { outcome = plan_.outcome(); });
    for (const auto& [form, typo] : typos_)
        if (!typo.empty())
            problem = typo;
    outcome_->setText(QString::fromStdString(problem.empty() ? outcome : "⚠ " + problem));
    import_->setEnabled(problem.empty());
}

void ImportDialog::accept() {
    if (isReading_)
        acceptWhenRead_ = true;
    else if (import_->isEnabled())
        QDialog::accept();
}

} // namespace ffti
