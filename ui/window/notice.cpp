#include "ui/window/notice.h"

#include "ui/session/session.h"

#include <QEvent>

namespace ffti {

Notice::Notice(Session& session, QWidget& over) : QLabel(&over), session_(session) {
    setObjectName("notice");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setStyleSheet("QLabel { background: #ffe9b3; color: #3d2c00; padding: 4px 8px; }");
    setToolTip("Esc dismisses this");
    hide();
    over.installEventFilter(this);
    connect(&session, &Session::notified, this, [this](const QString& message) {
        setText(message);
        setVisible(!message.isEmpty());
        place();
    });
    connect(&session, &Session::viewChanged, this, &Notice::place);
    // One follows each drag.
    connect(&session, &Session::assessmentChanged, this, &Notice::place);
}

bool Notice::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void Notice::place() {
    const QSize room = parentWidget()->size();
    const int height = heightForWidth(room.width());
    setGeometry(0, room.height() - height, room.width(), height);
    raise();
    // The plots must not move under the hand.
    if (session_.isDragging())
        return;
    const bool takesRoom = !isHidden() && session_.view().view == ViewId::Explore;
    parentWidget()->setContentsMargins(0, 0, 0, takesRoom ? height : 0);
}

} // namespace ffti
