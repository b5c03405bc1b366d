#include "ui/figure/text.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QTextLayout>

#include <cmath>

namespace ffti {
namespace {

QStringList linesOf(const QString& paragraph, const QFont& font, double width) {
    if (QFontMetricsF(font).horizontalAdvance(paragraph) <= width)
        return {paragraph.trimmed()};
    QStringList lines;
    QTextLayout layout(paragraph, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines.append(paragraph.mid(line.textStart(), line.textLength()).trimmed());
    }
    layout.endLayout();
    return lines;
}

} // namespace

QString withoutFoundry(const QString& family) {
    return family.section(" [", 0, 0);
}

QStringList fontFamilies() {
    QStringList families;
    for (const QString& family : QFontDatabase::families())
        families.append(withoutFoundry(family));
    families.removeDuplicates();
    return families;
}

QFont figureFont(double pixelSize, const QString& family) {
    QFont font(family.isEmpty() ? "DejaVu Sans" : withoutFoundry(family));
    font.setPixelSize(std::max(1, static_cast<int>(std::lround(pixelSize))));
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QString shortNumber(double value, int digits) {
    const double size = std::abs(value);
    QString text = QString::number(
        value + 0.0, 'g', size >= 1 && size < 1e5 ? std::max(digits, static_cast<int>(std::log10(size)) + 1) : digits);
    if (std::isfinite(value) && value != 0 && (size >= 1e5 || size < 1e-3)) {
        const QStringList parts = QString::number(value, 'e', digits - 1).split('e');
        text = QString::number(parts[0].toDouble(), 'g', digits) + 'e' + QString::number(parts[1].toInt());
    }
    return text.replace('-', QChar(0x2212));
}

WrappedText wrapText(const QString& text, const QFont& font, double width, int mostLines) {
    QStringList lines;
    // "k = 3" isn't broken across lines.
    for (const QString& paragraph : QString(text).replace(" = ", "\u00a0=\u00a0").split('\n', Qt::SkipEmptyParts))
        lines += linesOf(paragraph, font, width);
    const bool isShortened = lines.size() > mostLines;
    if (isShortened) {
        const QString rest = lines.mid(mostLines - 1).join(' ');
        lines.resize(mostLines);
        lines.back() = QFontMetricsF(font).elidedText(rest, Qt::ElideMiddle, width);
    }
    return {lines.join('\n').replace(QChar::Nbsp, ' '), isShortened};
}

} // namespace ffti
