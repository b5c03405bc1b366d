#include "ui/files/code_watcher.h"

#include "ui/session/session.h"

namespace ffti {

CodeWatcher::CodeWatcher(Session& session)
    : session_(session), watcher_([this](const QStringList& rebuilt) {
          for (const QString& path : rebuilt)
              stamps_[path] = stampOf(path);
          session_.rerun();
      }) {
    // A module's file is known only once it has run.
    connect(&session, &Session::stateChanged, this, &CodeWatcher::followSides);
    followSides();
}

void CodeWatcher::followSides() {
    QMap<QString, FileStamp> watched;
    for (const Side* side : {&session_.experiment().a, &session_.experiment().b}) {
        if (!side->runsOneThat(isUsersCode))
            continue;
        for (const std::string& file : engine(*side->engine()).files()) {
            const QString path = QString::fromStdString(file);
            watched[path] = stamps_.value(path, stampOf(path));
        }
    }
    stamps_ = watched;
    watcher_.watch(watched);
}

} // namespace ffti
