#include "app/commands/commands.h"

#include "core/engines/outside/serve.h"

#include <fcntl.h>
#include <unistd.h>

namespace ffti {
namespace {

ExitStatus serveOnStandardStreams(const Arguments& /*arguments*/) {
    // Whatever a library prints must stay out of the replies.
    const int replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    serve(STDIN_FILENO, replies);
    return ExitStatus::Done;
}

} // namespace

Command serveCommand() {
    return {.name = "serve",
            .summary = "Offer this machine's engines on standard input and output. --host starts it through ssh.",
            .usage = "[--help]",
            .example = "< /dev/null",
            .run = serveOnStandardStreams};
}

} // namespace ffti
