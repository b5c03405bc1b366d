#pragma once

#include <QFrame>

class QMenu;

namespace ffti {

class Session;

/// Says what the opening example shows, and offers three ways on. It is there only while that example is.
class Welcome : public QFrame {
public:
    Welcome(Session& session, QAction& paste, QAction& open, QMenu& lessons);
};

} // namespace ffti
