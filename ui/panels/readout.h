#pragma once

#include <QWidget>

class QLabel;

namespace ffti {

class Session;

/// The exact values under the cursor, and how long each side took.
class Readout : public QWidget {
public:
    explicit Readout(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Session& session_;
    QLabel* values_;
    QLabel* timing_;
};

} // namespace ffti
