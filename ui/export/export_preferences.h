#pragma once

#include "ui/export/exported_figure.h"

namespace ffti {

/// The export dialog's settings that last from one run to the next.
struct ExportPreferences {
    /// It overrules the three after it.
    std::optional<Preset> preset = Preset::TwoColumn;
    QSizeF millimetres{160, 100};
    int dpi = 300;
    double fontPoints = 8;
    QString title;
    bool wholeWindow = false;
    bool caption = false;
    bool marksCursor = false;
    bool dark = false;

    static ExportPreferences load();
    void save() const;

    FigureSettings settingsFor(const FigureEdits& edits) const;
};

} // namespace ffti
