#pragma once

#include <QLabel>

namespace ffti {

class Session;

/// The session's messages, over the foot of a widget. It takes no room, so the plots stay where they are, except in
/// the Explore view, whose caption is part of the result.
class Notice : public QLabel {
public:
    Notice(Session& session, QWidget& over);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    Session& session_;
};

} // namespace ffti
