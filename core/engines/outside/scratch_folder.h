#pragma once

#include "core/engines/outside/link.h"

#include <QTemporaryDir>

#include <filesystem>

namespace ffti {

/// A temporary folder that is removed even if this program is interrupted or killed.
class ScratchFolder {
public:
    /// Throws an Error if none can be made.
    ScratchFolder();

    std::filesystem::path path() const { return folder_.path().toStdString(); }

private:
    QTemporaryDir folder_;
    Transcript transcript_;
    /// It removes the folder if its link closes while it is alive, which happens only if we die.
    std::optional<Link> sweeper_;
};

} // namespace ffti
