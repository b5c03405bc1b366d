#include "ui/tools/tool_fields.h"

#include "core/tools/shape_list.h"
#include "ui/session/session.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <QCheckBox>
#include <QFormLayout>

namespace ffti {
namespace {

/// Its place among the kinds.
constexpr int inverseC2c = 3;

int placeOfKind(const Transform& transform) {
    if (transform.kind == Kind::C2C && transform.isInverse())
        return inverseC2c;
    return static_cast<int>(transform.kind);
}

QVariant keyOf(const EngineSpec& spec) {
    return QString::fromStdString(nameOf(spec));
}

} // namespace

QLineEdit* addField(QFormLayout& form, const QString& label, const std::string& text, const QString& tip,
                    const QString& ifEmpty) {
    auto* field = new QLineEdit(QString::fromStdString(text));
    field->setObjectName(label.toLower());
    field->setToolTip(tip);
    field->setPlaceholderText(ifEmpty);
    form.addRow(label, field);
    return field;
}

Choice* addChoice(QFormLayout& form, const QString& label, const QStringList& items, int chosen) {
    auto* choice = new Choice(label.toLower(), {}, items);
    choice->setCurrentIndex(chosen);
    form.addRow(label, choice);
    return choice;
}

std::string textOf(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

EngineChoice::EngineChoice(QFormLayout& form, const Session& session, QString none)
    : Choice("engine", {}), session_(session), none_(std::move(none)) {
    form.addRow("Engine", this);
    connect(&session, &Session::enginesChanged, this, &EngineChoice::list);
    list();
}

std::optional<EngineSpec> EngineChoice::chosen() const {
    for (const EngineSpec& spec : session_.engineList())
        if (keyOf(spec) == currentData())
            return spec;
    return std::nullopt;
}

void EngineChoice::choose(const EngineSpec& spec) {
    setCurrentIndex(std::max(0, findData(keyOf(spec))));
}

void EngineChoice::list() {
    const QVariant before = currentData();
    clear();
    if (!none_.isEmpty())
        addItem(none_);
    for (const EngineSpec& spec : session_.engineList())
        addItem(QString::fromStdString(titleOf(spec)), keyOf(spec));
    setCurrentIndex(std::max(0, findData(before)));
}

PatternFields::PatternFields(QFormLayout& form, const Transform& first)
    : kind_(addChoice(form, "Kind", {"C2C", "R2C", "C2R", "Inverse C2C"}, placeOfKind(first))),
      axes_(addField(form, "Axes",
                     first.axes == allAxes(first.rank()) ? "" : fmt::format("{}", fmt::join(first.axes, ",")),
                     "The axes transformed, such as 0,1, or -1 for the last. The others are a batch.", "all")),
      norm_(addChoice(form, "Norm", QString::fromStdString(allNames<Norm>(",")).split(','),
                      static_cast<int>(first.norm))),
      inPlace_(new QCheckBox("In place")) {
    inPlace_->setChecked(first.placement == Placement::InPlace);
    form.addRow({}, inPlace_);
}

void PatternFields::showKindOf(const Transform& transform) {
    kind_->setCurrentIndex(placeOfKind(transform));
}

Transform PatternFields::pattern() const {
    const bool inverse = kind_->currentIndex() == inverseC2c;
    return {.kind = inverse ? Kind::C2C : static_cast<Kind>(kind_->currentIndex()),
            .axes = parseAxisList(textOf(axes_)),
            .direction = inverse ? Direction::Inverse : Direction::Forward,
            .norm = static_cast<Norm>(norm_->currentIndex()),
            .placement = inPlace_->isChecked() ? Placement::InPlace : Placement::OutOfPlace};
}

} // namespace ffti
