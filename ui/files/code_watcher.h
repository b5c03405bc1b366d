#pragma once

#include "ui/files/file_watcher.h"

namespace ffti {

class Session;

/// Runs a side that is the user's code again once its library, program or script has been rebuilt.
class CodeWatcher : public QObject {
public:
    explicit CodeWatcher(Session& session);

private:
    void followSides();

    Session& session_;
    QMap<QString, FileStamp> stamps_;
    FileWatcher watcher_;
};

} // namespace ffti
