#include "ui/window/manual.h"

#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolBar>

namespace ffti {
namespace {

/// As sites that show Markdown make it, so that the same links work there.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Qt's Markdown gives headings no anchors, and sets neither them nor code off from the text.
void finishParagraphs(QTextBrowser& browser) {
    const int line = browser.fontMetrics().height();
    QTextCursor cursor(browser.document());
    cursor.beginEditBlock();
    for (QTextBlock block = browser.document()->begin(); block.isValid(); block = block.next()) {
        cursor.setPosition(block.position());
        QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(QTextFormat::BlockCodeFence))
            format.setBackground(QColor(128, 128, 128, 32));
        if (format.headingLevel() > 0) {
            format.setTopMargin(line);
            format.setBottomMargin(line / 2.0);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
        cursor.setBlockFormat(format);
    }
    cursor.endEditBlock();
}

void finishTables(const QTextDocument& page) {
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr)
            continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setCellPadding(4);
        format.setTopMargin(8);
        table->setFormat(format);
    }
}

} // namespace

void showManual(QWidget* window) {
    auto* browser = new QTextBrowser;
    browser->setObjectName("manual");
    browser->setOpenExternalLinks(true);
    browser->document()->setDocumentMargin(16);
    QObject::connect(browser, &QTextBrowser::sourceChanged, browser, [browser](const QUrl& page) {
        finishParagraphs(*browser);
        finishTables(*browser->document());
        browser->scrollToAnchor(page.fragment());
    });
    const auto showContents = [browser] { browser->setSource(QUrl("qrc:/docs/README.md")); };

    auto* bar = new QToolBar;
    QAction* back = bar->addAction("Back", browser, &QTextBrowser::backward);
    back->setEnabled(false);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
    bar->addAction("Contents", browser, showContents);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(bar);
    column->addWidget(browser);
    showContents();
    // The pictures are 900 pixels wide.
    showDialog(window, "FFT Inspector manual", content, {990, 700});
    browser->setFocus();
}

} // namespace ffti
