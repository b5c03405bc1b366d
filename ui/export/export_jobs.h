#pragma once

#include "ui/export/report.h"
#include "ui/session/background.h"

class QWidget;

namespace ffti {

class Session;

/// All that an export needs, by value, so that another thread can make it while the session moves on.
struct ExportRequest {
    Scene scene;
    FigureSettings settings;
    /// Null if it hasn't arrived yet.
    AssessmentPtr assessment;

    /// Throws an Error unless the session's result belongs to its settings.
    static ExportRequest of(const Session& session, const FigureSettings& settings, bool dark);

    // These compute.
    Figure figure() const;
    Report report() const;
};

/// Makes exports off the GUI thread, one after another. Destroying it waits for them.
class ExportJobs : public QObject {
public:
    /// `tell` hears how each one ended, on the GUI thread.
    explicit ExportJobs(std::function<void(const QString&)> tell);

    void copyFigure(const ExportRequest& request);
    void copySummary(const ExportRequest& request);
    /// These ask for a file name first. The figure's own extension overrules the format.
    void saveFigure(QWidget& parent, const ExportRequest& request, FigureFormat format);
    void saveReport(QWidget& parent, const ExportRequest& request);

private:
    /// The last step of a job, on the GUI thread. It returns what to tell.
    using Finish = std::function<QString()>;

    void start(const QString& failure, std::function<Finish()> work);
    void save(QWidget& parent, const QString& stem, const QString& extension,
              std::function<void(const std::filesystem::path&)> write);

    std::function<void(const QString&)> tell_;
    Background jobs_{Background::Policy::InOrder};
};

} // namespace ffti
