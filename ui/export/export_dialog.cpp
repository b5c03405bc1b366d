#include "ui/export/export_dialog.h"

#include "ui/export/export_preview.h"
#include "ui/export/panel_table.h"
#include "ui/export/plot_settings_bar.h"
#include "ui/figure/text.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace ffti {
namespace {

// The entries of the content list, before those of the panels.
constexpr int allPanelsEntry = 0;
constexpr int wholeWindowEntry = 1;
constexpr int firstPanelEntry = 2;
/// After the presets.
constexpr auto customEntry = static_cast<int>(namesOf(Preset{}).size());

} // namespace

ExportDialog::ExportDialog(Session& session, QWidget& window)
    : QDialog(&window), session_(session), panels_(new PanelTable([this](const FigureEdits& edited) {
          changeEdits([&](FigureEdits& edits) { edits = edited; });
      })),
      facts_(plainLabel("exportFacts")), message_(plainLabel("exportMessage")), preview_(new ExportPreview),
      jobs_([this](const QString& outcome) { message_->setText(outcome); }) {
    setObjectName("exportDialog");
    setWindowTitle("Export a figure");
    resizeWithinScreen(*this, {1100, 680});

    auto* sidebar = new QWidget;
    sidebar->setFixedWidth(20 * fontMetrics().height());
    auto* form = new QFormLayout(sidebar);
    form->setContentsMargins({});
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addContentRows(*form);
    addPageRows(*form);
    addStyleRows(*form);
    addEditRows(*form);
    form->addRow(facts_);
    auto* top = new QHBoxLayout;
    top->addWidget(sidebar);
    auto* figure = new QVBoxLayout;
    figure->addLayout(createPlotSettingsBar(session));
    figure->addWidget(preview_, 1);
    figure->addWidget(panels_);
    top->addLayout(figure, 1);
    auto* whole = new QVBoxLayout(this);
    whole->addLayout(top, 1);
    whole->addLayout(createButtons());

    connect(preview_, &ExportPreview::finished, this, &ExportDialog::acceptPreview);
    connect(&session, &Session::viewChanged, this, &ExportDialog::followWindowView);
    for (const auto changed : {&Session::viewChanged, &Session::stateChanged, &Session::comparisonChanged})
        connect(&session, changed, this, &ExportDialog::refresh);
    connect(&session, &Session::cursorChanged, this, [this] {
        if (preferences_.marksCursor || static_cast<ViewId>(view_->currentIndex()) != ViewId::Compare)
            refresh();
    });
}

void ExportDialog::addContentRows(QFormLayout& form) {
    auto* view = new Choice("exportView", "The view to draw", {"Compare", "Symmetry", "Memory", "Stages", "Explore"});
    view->onChosen([this](int) {
        changeEdits([](FigureEdits& edits) { edits.panels.clear(); });
        refresh();
    });
    auto* content = new Choice("exportContent", "The whole window adds the input and the verdict to the view",
                               {"All its panels", "The whole window"});
    content->setPlaceholderText("The ticked panels");
    content->setCurrentIndex(preferences_.wholeWindow ? wholeWindowEntry : allPanelsEntry);
    content->onChosen([this](int index) {
        preferences_.wholeWindow = index == wholeWindowEntry;
        changeEdits([&](FigureEdits& edits) { edits.panels = content_->itemData(index).toStringList(); });
        refresh();
    });
    form.addRow("&View", view_ = view);
    form.addRow("S&how", content_ = content);
}

void ExportDialog::addPageRows(QFormLayout& form) {
    auto* preset = new Choice("exportPreset", "Sets the size, the resolution and the font",
                              {"One column", "Two columns", "Slide", "Custom"});
    preset->setCurrentIndex(preferences_.preset ? static_cast<int>(*preferences_.preset) : customEntry);
    preset->onChosen([this](int index) {
        preferences_.preset = index == customEntry ? std::nullopt : std::optional(static_cast<Preset>(index));
        refresh();
    });
    form.addRow("&Preset", preset_ = preset);
    form.addRow("&Width", width_ = createPageField("exportWidth", {10, 2000}, 1, " mm"));
    form.addRow("H&eight", height_ = createPageField("exportHeight", {10, 2000}, 1, " mm"));
    form.addRow("&Resolution", dpi_ = createPageField("exportDpi", {24, 2400}, 0, " dpi"));
    form.addRow("&Font size", fontSize_ = createPageField("exportFontSize", {3, 72}, 1, " pt"));
    dpi_->setToolTip("In PDF and SVG, that of the heatmaps; text and lines are vectors");
}

QDoubleSpinBox* ExportDialog::createPageField(const QString& name, Range range, int decimals, const QString& unit) {
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setDecimals(decimals);
    field->setRange(range.low, range.high);
    field->setSuffix(unit);
    connect(field, &QDoubleSpinBox::valueChanged, this, [this] {
        preferences_.preset.reset();
        preferences_.millimetres = {width_->value(), height_->value()};
        preferences_.dpi = qRound(dpi_->value());
        preferences_.fontPoints = fontSize_->value();
        preset_->setCurrentIndex(customEntry);
        refresh();
    });
    return field;
}

void ExportDialog::addStyleRows(QFormLayout& form) {
    auto* title = new QLineEdit(preferences_.title);
    title->setObjectName("exportTitle");
    connect(title, &QLineEdit::textEdited, this, [this](const QString& text) {
        preferences_.title = text;
        refresh();
    });
    form.addRow("&Title", title);
    limits_ = new QLineEdit;
    limits_->setObjectName("exportLimits");
    limits_->setPlaceholderText("as in the window, or -40:0");
    limits_->setToolTip("LOW:HIGH, for the magnitudes or values of A and B, in their displayed unit");
    connect(limits_, &QLineEdit::textEdited, this, &ExportDialog::refresh);
    form.addRow("Colour &limits", limits_);
    const auto addSwitch = [&](const char* name, const char* text, bool ExportPreferences::*member) {
        auto* box = new QCheckBox(text);
        box->setObjectName(name);
        box->setChecked(preferences_.*member);
        connect(box, &QCheckBox::toggled, this, [this, member](bool on) {
            preferences_.*member = on;
            refresh();
        });
        form.addRow(box);
    };
    addSwitch("exportCaption", "C&aption: transform, engines and error", &ExportPreferences::caption);
    addSwitch("exportCursor", "&Mark the cursor", &ExportPreferences::marksCursor);
    addSwitch("exportDark", "&Dark background", &ExportPreferences::dark);
}

void ExportDialog::addEditRows(QFormLayout& form) {
    const auto addSwitch = [&](const char* name, const char* text, bool FigureEdits::*member) {
        auto* box = new QCheckBox(text);
        box->setObjectName(name);
        connect(box, &QCheckBox::clicked, this,
                [this, member](bool on) { changeEdits([&](FigureEdits& edits) { edits.*member = on; }); });
        form.addRow(box);
        return box;
    };
    letters_ = addSwitch("exportLetters", "Letter the panels: (a), (&b), …", &FigureEdits::letters);
    legend_ = addSwitch("exportLegend", "Le&gend", &FigureEdits::legend);
    auto* font = new Choice("exportFont", "The font family", QStringList{"The usual"} + fontFamilies());
    font->onChosen([this, font](int index) {
        changeEdits([&](FigureEdits& edits) { edits.fontFamily = index == 0 ? "" : font->itemText(index); });
    });
    form.addRow("Fo&nt", font_ = font);
}

const FigureEdits& ExportDialog::edits() const {
    return session_.view().figure;
}

void ExportDialog::changeEdits(const std::function<void(FigureEdits&)>& change) {
    session_.changeView([&](ViewState& view) { change(view.figure); });
}

QLayout* ExportDialog::createButtons() {
    auto* row = new QHBoxLayout;
    row->addWidget(message_, 1);
    const auto addButton = [&](const QString& name, const QString& text, const std::function<void()>& action) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        // Enter ends the typing of a number, and shouldn't also save.
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, action);
        row->addWidget(button);
        return button;
    };
    outputs_.push_back(addButton("exportCopy", "&Copy", [this] { jobs_.copyFigure(request()); }));
    outputs_.back()->setToolTip("As an image, to paste into a document or a message");
    for (const auto& entry : namesOf(FigureFormat{})) {
        const QString name = QString::fromStdString(nameOf(entry.value)).toUpper();
        outputs_.push_back(addButton("exportSave" + name, "Save " + name + "…",
                                     [this, format = entry.value] { jobs_.saveFigure(*this, request(), format); }));
    }
    addButton("exportClose", "Close", [this] { reject(); });
    return row;
}

void ExportDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    message_->clear();
    followWindowView();
    refresh();
}

void ExportDialog::hideEvent(QHideEvent* event) {
    QDialog::hideEvent(event);
    preview_->clear({});
}

ExportRequest ExportDialog::request() const {
    ExportRequest request = ExportRequest::of(session_, preferences_.settingsFor(edits()), preferences_.dark);
    request.scene.view.view = static_cast<ViewId>(view_->currentIndex());
    if (const QString limits = limits_->text().trimmed(); !limits.isEmpty())
        request.scene.view.colourLimits = parseRange(limits.toStdString(), "the colour limits");
    return request;
}

void ExportDialog::followWindowView() {
    const ViewId shown = session_.view().view;
    if (std::exchange(windowView_, shown) == shown)
        return;
    view_->setCurrentIndex(static_cast<int>(shown == ViewId::Values ? ViewId::Compare : shown));
}

void ExportDialog::refresh() {
    if (!isVisible())
        return;
    preferences_.save();
    showPage(preferences_.settingsFor(edits()).page);
    letters_->setChecked(edits().letters);
    legend_->setChecked(edits().legend);
    font_->setCurrentIndex(std::max(0, font_->findText(withoutFoundry(edits().fontFamily))));
    bool ready = true;
    try {
        preview_->draw(request());
    } catch (const Error& error) {
        preview_->clear(QString("No figure: %1.").arg(error.what()));
        ready = false;
    }
    for (QPushButton* button : outputs_)
        button->setEnabled(ready);
}

void ExportDialog::showPage(const Page& page) {
    const QSizeF size = preferences_.preset ? page.millimetres() : preferences_.millimetres;
    for (const auto& [field, value] : {std::pair(width_, size.width()), std::pair(height_, size.height()),
                                       std::pair(dpi_, 1.0 * page.dpi), std::pair(fontSize_, page.fontPoints)}) {
        const QSignalBlocker silence(field);
        // Setting the same value again would reformat what is being typed.
        if (field->value() != value)
            field->setValue(value);
    }
    facts_->setText(QString("%1 × %2 pixels.").arg(page.pixels.width()).arg(page.pixels.height()));
}

void ExportDialog::acceptPreview() {
    const ExportPreview::Drawn& drawn = preview_->drawn();
    const Page page = preferences_.settingsFor(edits()).page;
    showPage(page);
    if (drawn.failure.isEmpty() && drawn.fontPoints < 0.99 * page.fontPoints)
        facts_->setText(facts_->text() +
                        QString(" The text is set at %1 pt, to fit.").arg(drawn.fontPoints, 0, 'f', 1));

    // With no panels there is no figure at all, and the choice waits for the next.
    if (drawn.panels.empty())
        return;
    QStringList ids;
    QStringList names;
    for (const ExportPreview::PanelName& panel : drawn.panels) {
        ids.append(panel.id);
        names.append(panel.name);
    }
    if (std::exchange(listed_, ids + names) != ids + names) {
        content_->model()->removeRows(firstPanelEntry, content_->count() - firstPanelEntry);
        for (const ExportPreview::PanelName& panel : drawn.panels)
            content_->addItem(panel.name, QStringList{panel.id});
    }
    // The window may have changed to settings without a chosen panel.
    changeEdits(
        [&](FigureEdits& edits) { edits.panels.removeIf([&](const QString& id) { return !ids.contains(id); }); });
    if (edits().panels.isEmpty())
        content_->setCurrentIndex(preferences_.wholeWindow ? wholeWindowEntry : allPanelsEntry);
    else
        content_->setCurrentIndex(content_->findData(edits().panels));
    std::vector<ExportPreview::PanelName> rows = drawn.panels;
    if (!drawn.heading.isEmpty())
        rows.insert(rows.begin(), {.id = headingId, .texts = {drawn.heading}});
    panels_->display(rows, edits());
}

} // namespace ffti
