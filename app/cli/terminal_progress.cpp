#include "app/cli/terminal_progress.h"

#include "core/support/stopwatch.h"

#include <unistd.h>

#include <memory>

namespace ffti {
namespace {

class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { std::fputs(wipe, stderr); }

    void show(double fraction, const std::string& stage) {
        if (sinceShown_.seconds() < 0.1)
            return;
        sinceShown_.lap();
        fmt::print(stderr, "{}{:3.0f}%  {:.70}", wipe, 100 * fraction, stage);
    }

private:
    static constexpr const char* wipe = "\r\033[K";
    Stopwatch sinceShown_;
};

} // namespace

Progress terminalProgress() {
    if (isatty(STDERR_FILENO) == 0)
        return {};
    return {.listener = [line = std::make_shared<ProgressLine>()](double fraction, const std::string& stage) {
        line->show(fraction, stage);
    }};
}

} // namespace ffti
