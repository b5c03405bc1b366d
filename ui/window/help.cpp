#include "ui/window/help.h"

#include "ui/widgets/dialogs.h"

#include <QAction>
#include <QCoreApplication>
#include <QMenu>
#include <QMenuBar>
#include <QTextBrowser>

namespace ffti {
namespace {

QString row(const QString& key, const QString& meaning) {
    return QString("<tr><td style='padding-right:18px'><b>%1</b></td><td>%2</td></tr>")
        .arg(key.toHtmlEscaped(), meaning.toHtmlEscaped());
}

QString shortcutRows(const QWidget& menu) {
    QString rows;
    for (const QAction* action : menu.actions())
        if (action->menu() != nullptr)
            rows += shortcutRows(*action->menu());
        else if (!action->shortcut().isEmpty())
            rows += row(action->shortcut().toString(QKeySequence::NativeText), action->text().remove('&'));
    return rows;
}

void showPage(QWidget* window, const QString& title, const QString& html, QSize size) {
    auto* page = new QTextBrowser;
    page->setHtml(html);
    showDialog(window, title, page, size);
}

} // namespace

void showKeys(QWidget* window) {
    showPage(window, "Keys",
             "<table>" +
                 row("Scroll", "Zoom; on an axis, that way alone; on the colour bar of A and B, change the contrast") +
                 row("Drag", "Pan; on an axis, that way alone; on the colour bar of A and B, shift its limits") +
                 row("Shift+drag", "Zoom to a box") + row("Click", "Pin the cursor") +
                 row("Double-click", "Fill the view with a panel, and back; beside the plots, fit") +
                 row("Arrows", "Move the cursor; with Shift, by ten") + row("Hold X", "Flip A and B") +
                 shortcutRows(*window->findChild<QMenuBar*>()) + "</table>",
             {540, 640});
}

void showAbout(QWidget* window) {
    showPage(window, "About FFT Inspector",
             QString("<h3>FFT Inspector %1</h3><p>Shows where two FFT results differ, and says why.</p>"
                     "<p>Free software under the GNU General Public License, version 3 or later, with no warranty. "
                     "The cuFFT worker is a separate program under the MIT licence.</p><p>Built on FFTW, QCustomPlot "
                     "and Qt %2.</p>")
                 .arg(QCoreApplication::applicationVersion(), qVersion()),
             {420, 260});
}

} // namespace ffti
