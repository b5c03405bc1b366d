#include "app/commands/commands.h"

#include "app/cli/routine_options.h"
#include "core/engines/engine.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {
namespace {

ExitStatus info(const Arguments& arguments) {
    QJsonArray engines;
    std::string text = fmt::format("FFT Inspector {}, Qt {}\n", FFTI_VERSION, qVersion());
    for (const EngineSpec& builtIn : builtInEngines()) {
        const EngineSpec id = onHost(arguments, builtIn);
        const EngineStatus status = engine(id).status();
        QJsonObject entry{{"id", QString::fromStdString(id.id)},
                          {"available", status.available},
                          {"detail", QString::fromStdString(status.detail)}};
        text += fmt::format("{:<10} {}{}\n", id.id, status.available ? "" : "can't run: ", status.detail);
        if (!status.library.empty()) {
            entry["library"] = QString::fromStdString(status.library);
            text += fmt::format("{:<10} from {}\n", "", status.library);
        }
        engines.append(entry);
    }
    if (arguments.json())
        printJson({{"version", FFTI_VERSION}, {"qt", qVersion()}, {"engines", engines}});
    else
        fmt::print("{}", text);
    return ExitStatus::Done;
}

} // namespace

Command infoCommand() {
    return {.name = "info",
            .summary = "List the engines with their versions and GPU, or why one can't run.",
            .usage = "[--host HOST] [--json]",
            .example = "--json",
            .options = {{"host", "[USER@]HOST", "List those of that machine, through your ssh"},
                        {"remote-program", "PATH", "FFT Inspector on that host, if it isn't on PATH there"}},
            .run = info};
}

} // namespace ffti
