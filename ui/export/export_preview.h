#pragma once

#include "ui/export/export_jobs.h"
#include "ui/session/background.h"

#include <QWidget>

namespace ffti {

/// Shows the page that an export would give, drawn off the GUI thread and scaled to fit.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    struct PanelName {
        QString id;
        /// Tells it from the other panels.
        QString name;
        /// Its own title, and the labels of x, y and the colour bar.
        std::array<QString, 4> texts;

        bool operator==(const PanelName&) const = default;
    };

    struct Drawn {
        QImage image;
        /// Why there is no image.
        QString failure;
        /// Smaller than the page's where that didn't fit.
        double fontPoints = 0;
        /// Those of the whole view, whichever was drawn.
        std::vector<PanelName> panels;
        QString heading;
    };

    ExportPreview();

    void draw(const ExportRequest& request);
    /// Shows the message in place of a page, and lets go of the last request's arrays.
    void clear(const QString& message);

    const Drawn& drawn() const { return drawn_; }
    /// Whether what is drawn is the latest request.
    bool isSettled() const { return !renderer_.isBusy(); }

signals:
    void finished();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QSize room() const;

    std::optional<ExportRequest> request_;
    Drawn drawn_;
    Background renderer_{Background::Policy::NewestOnly};
};

} // namespace ffti
