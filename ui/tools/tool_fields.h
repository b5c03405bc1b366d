#pragma once

#include "core/engines/engine_spec.h"
#include "ui/widgets/controls.h"

class QCheckBox;

// The settings that several tools have.
namespace ffti {

QLineEdit* addField(QFormLayout& form, const QString& label, const std::string& text, const QString& tip,
                    const QString& ifEmpty = {});
Choice* addChoice(QFormLayout& form, const QString& label, const QStringList& items, int chosen);
std::string textOf(const QLineEdit* field);

/// Follows the session's list of engines. `none` is the text of a first entry, which stands for none in particular.
class EngineChoice : public Choice {
public:
    EngineChoice(QFormLayout& form, const Session& session, QString none = {});

    std::optional<EngineSpec> chosen() const;
    void choose(const EngineSpec& spec);

private:
    void list();

    const Session& session_;
    QString none_;
};

/// The settings of a transform, but for its shape and precision.
class PatternFields {
public:
    PatternFields(QFormLayout& form, const Transform& first);

    Transform pattern() const;
    void showKindOf(const Transform& transform);

private:
    Choice* kind_;
    QLineEdit* axes_;
    Choice* norm_;
    QCheckBox* inPlace_;
};

} // namespace ffti
