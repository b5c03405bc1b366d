#pragma once

#include <QObject>

class QMainWindow;
class QMenu;

namespace ffti {

class Session;

/// Getting arrays and experiments into and out of the window.
class FileActions : public QObject {
public:
    FileActions(Session& /*session*/, QObject& window, QMenu& /*fileMenu*/, QMenu& /*editMenu*/) : QObject(&window) {}

    void open(const QStringList& /*paths*/) {}
    /// Asks first if pasted or edited data would be lost.
    bool mayClose() { return true; }
};

} // namespace ffti
