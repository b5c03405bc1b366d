#pragma once

#include "core/experiment/guesses.h"
#include "ui/files/linked_files.h"
#include "ui/session/background.h"

#include <QAction>

namespace ffti {

class RecentFiles;
class Session;

/// Brings arrays into the session, and keeps them up with their files.
class Importer : public QObject {
public:
    enum class Review { Always, IfInDoubt };

    Importer(Session& session, QWidget& window, Background& background, RecentFiles& recent);
    ~Importer() override;

    void import(const std::vector<Origin>& origins, Review review, const ReadOptions& options = {});
    /// The same dialog, for the arrays that the experiment has.
    void editRoles();
    void reloadAll();
    void setWatching(bool watching);

    /// Gives up the reads that are under way. It is enabled while there is one.
    QAction* stopAction() { return &stopAction_; }
    const LinkedFiles& links() const { return links_; }

private:
    void showDialog(const ImportPlan& plan);
    void suggestRoles(const std::vector<ImportItem>& items, Review review);
    void apply(ImportPlan plan);
    OpenChoices choicesLeftOpenBy(const ImportPlan& plan) const;
    void remarkOnUnused(const ImportPlan& plan);
    /// Tries the other ways of making the open choices. Its change is undone with the step of that gesture.
    void settle(int gesture);
    void askHexType(const std::vector<Origin>& origins, const QString& problem);
    void reportFailure(const std::vector<Origin>& origins, const QString& problem);
    void reload(const QStringList& paths);
    void updateWatch();
    /// Says what is being read, if that takes long enough to wonder.
    void beginReading(const QString& what);
    void endReading();

    Session& session_;
    QWidget& window_;
    Background& background_;
    RecentFiles& recent_;
    LinkedFiles links_;
    FileWatcher watcher_;
    bool isWatching_ = false;
    QTimer slowRead_;
    QString beingRead_;
    std::stop_source stop_;
    QAction stopAction_{"S&top reading"};
    /// The transform as we last guessed it. Any other is the user's choice.
    std::optional<Transform> guessed_;
    OpenChoices open_;
    Background settler_;
};

} // namespace ffti
