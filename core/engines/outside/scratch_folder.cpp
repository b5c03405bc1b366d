#include "core/engines/outside/scratch_folder.h"

namespace ffti {

ScratchFolder::ScratchFolder() {
    if (!folder_.isValid())
        throw Error("no temporary folder can be made: {}", folder_.errorString().toStdString());
    // It shares our process group, and so has to sit out the signals that end us.
    constexpr auto script = R"(trap '' HUP INT QUIT TERM; read -r _; command -p rm -rf -- "$0")";
    sweeper_.emplace(
        Link::Launch{.words = {"/bin/sh", "-c", script, path()}, .dataOn = {STDIN_FILENO}, .isolated = false},
        transcript_);
}

} // namespace ffti
