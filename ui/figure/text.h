#pragma once

#include <QFont>
#include <QString>

namespace ffti {

/// Qt adds " [foundry]" to some families, and no other program knows them by such a name.
QString withoutFoundry(const QString& family);
/// Those that are installed, as fontconfig names them.
QStringList fontFamilies();

/// With no family it is DejaVu Sans, so that a figure is the same on every desktop.
QFont figureFont(double pixelSize, const QString& family = {});

/// Short and with a true minus sign: "−0.25", "3e−7".
QString shortNumber(double value, int digits);

struct WrappedText {
    /// Its lines are joined by newlines.
    QString text;
    bool isShortened = false;
};

/// Breaks at spaces, and within a word only if it is wider than a line. If that takes too many lines, the last one
/// loses its middle.
WrappedText wrapText(const QString& text, const QFont& font, double width, int mostLines);

} // namespace ffti
