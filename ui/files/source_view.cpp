#include "ui/files/source_view.h"

#include <QFontDatabase>

#include <algorithm>

namespace ffti {

SourceView::SourceView() {
    setObjectName("importSource");
    setAccessibleName("The text, with its data highlighted");
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFocusPolicy(Qt::NoFocus);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setTabStopDistance(8 * fontMetrics().horizontalAdvance('0'));
}

void SourceView::setSource(const SourceText& source) {
    if (source.text == shown_.text && source.numbers == shown_.numbers)
        return;
    shown_ = source;
    const std::string_view text = source.text ? std::string_view(*source.text) : "";
    QColor tint = palette().color(QPalette::Highlight);
    tint.setAlpha(80);
    QTextCharFormat asData;
    asData.setBackground(tint);
    QTextCharFormat other;
    other.setForeground(palette().placeholderText());

    clear();
    QTextCursor cursor(document());
    Index end = 0;
    const auto writeUpTo = [&](Index offset, const QTextCharFormat& format) {
        cursor.insertText(QString::fromUtf8(text.data() + end, offset - end), format);
        end = offset;
    };
    auto numbers = source.numbers;
    std::ranges::sort(numbers);
    int firstData = 0;
    cursor.beginEditBlock();
    for (const auto& [offset, length] : numbers) {
        if (offset < end) // A value that repeats is listed each time.
            continue;
        writeUpTo(offset, other);
        if (offset == numbers.front().first)
            firstData = cursor.position();
        writeUpTo(offset + length, asData);
    }
    writeUpTo(std::ssize(text), other);
    cursor.endEditBlock();
    cursor.setPosition(firstData);
    setTextCursor(cursor);
    centerCursor();
}

} // namespace ffti
