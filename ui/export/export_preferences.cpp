#include "ui/export/export_preferences.h"

#include <QSettings>

namespace ffti {
namespace {

constexpr std::array<std::pair<const char*, bool ExportPreferences::*>, 4> switches{
    {{"wholeWindow", &ExportPreferences::wholeWindow},
     {"caption", &ExportPreferences::caption},
     {"cursor", &ExportPreferences::marksCursor},
     {"dark", &ExportPreferences::dark}}};

std::optional<Preset> presetNamed(const QVariant& stored) {
    for (const auto& [value, name] : namesOf(Preset{}))
        if (stored.toString().toStdString() == name)
            return value;
    return std::nullopt;
}

} // namespace

ExportPreferences ExportPreferences::load() {
    QSettings stored;
    stored.beginGroup("export");
    ExportPreferences loaded;
    if (stored.contains("preset"))
        loaded.preset = presetNamed(stored.value("preset"));
    loaded.millimetres = stored.value("millimetres", loaded.millimetres).toSizeF();
    loaded.dpi = stored.value("dpi", loaded.dpi).toInt();
    loaded.fontPoints = stored.value("fontPoints", loaded.fontPoints).toDouble();
    loaded.title = stored.value("title").toString();
    for (const auto& [key, member] : switches)
        loaded.*member = stored.value(key).toBool();
    return loaded;
}

void ExportPreferences::save() const {
    QSettings stored;
    stored.beginGroup("export");
    stored.setValue("preset", QString::fromStdString(preset ? nameOf(*preset) : "custom"));
    stored.setValue("millimetres", millimetres);
    stored.setValue("dpi", dpi);
    stored.setValue("fontPoints", fontPoints);
    stored.setValue("title", title);
    for (const auto& [key, member] : switches)
        stored.setValue(key, this->*member);
}

FigureSettings ExportPreferences::settingsFor(const FigureEdits& edits) const {
    FigureSettings settings{.title = title,
                            .caption = caption,
                            .marksCursor = marksCursor,
                            .wholeWindow = wholeWindow && edits.panels.isEmpty()};
    settings.page = preset ? pageOf(*preset, settings, edits) : Page::ofMillimetres(millimetres, dpi, fontPoints);
    settings.page.fontFamily = edits.fontFamily;
    return settings;
}

} // namespace ffti
