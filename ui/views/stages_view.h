#pragma once

#include <QWidget>

namespace ffti {

class Session;

/// The Stages figure, with the choice of algorithm above it.
class StagesView : public QWidget {
public:
    explicit StagesView(Session& session);
};

} // namespace ffti
