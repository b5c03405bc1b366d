#pragma once

#include "ui/tools/tool_dialog.h"
#include "ui/tools/tool_fields.h"

namespace ffti {

/// `verify`. It starts from the main window's transform, and from side B if that isn't built in.
class VerifyDialog final : public ToolDialog {
public:
    VerifyDialog(Session& session, QWidget& window);

private:
    Work work() const override;
    void setUpCode(Session& session);

    EngineChoice* engine_;
    QLineEdit* sizes_;
    Choice* rank_;
    Choice* precision_;
    PatternFields pattern_;
    QLineEdit* tolerance_;
};

} // namespace ffti
