#include "app/commands/commands.h"
#include "app/open_window.h"

#include <QApplication>

#include <algorithm>
#include <csignal>

namespace ffti {
namespace {

std::vector<Command> allCommands() {
    return {
        infoCommand(),  readCommand(),  runEngineCommand(), compareCommand(), diagnoseCommand(), exportCommand(),
        checkCommand(), sweepCommand(), verifyCommand(),    serveCommand(),   lessonsCommand(),
    };
}

void printOverview(const std::vector<Command>& commands) {
    fmt::print("Usage: fft-inspector [FILE...]            open the window, on arrays, an experiment or a lesson\n"
               "       fft-inspector SUBCOMMAND [--help]  work without a display\n\n"
               "Shows where two FFT results differ, and says why.\n\nSubcommands:\n");
    for (const Command& command : commands)
        fmt::print("  {:<10}{}\n", command.name, command.summary);
    fmt::print("\nExit status: 0 done or agree, 1 differ, 2 error.\n");
}

ExitStatus dispatch(char* program, const std::vector<std::string>& words) {
    const std::vector<Command> commands = allCommands();
    const std::string first = words.empty() ? "" : words.front();
    if (first == "--help" || first == "-h" || first == "help") {
        printOverview(commands);
        return ExitStatus::Done;
    }
    if (first == "--version") {
        fmt::print("FFT Inspector {}\n", FFTI_VERSION);
        return ExitStatus::Done;
    }
    // Qt gets none of the arguments: it would take --title and --style for its own.
    int count = 1;
    QCoreApplication::setApplicationName("fft-inspector");
    QCoreApplication::setOrganizationName("fft-inspector");
    QCoreApplication::setApplicationVersion(FFTI_VERSION);
    const auto command = std::ranges::find(commands, first, &Command::name);
    if (command == commands.end())
        return openWindow(program, words);

    // Qt's remarks about the locale or the missing desktop would spoil the one line of an error.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type == QtFatalMsg)
            printProblem(message.toStdString());
    });
    std::unique_ptr<QCoreApplication> application;
    if (command->draws) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        application = std::make_unique<QApplication>(count, &program);
    } else {
        application = std::make_unique<QCoreApplication>(count, &program);
    }
    const ExitStatus status = runCommand(*command, {words.begin() + 1, words.end()});
    if (std::fflush(stdout) != 0)
        throw Error("standard output can't be written to");
    return status;
}

} // namespace
} // namespace ffti

int main(int argc, char** argv) {
    using namespace ffti;
    // A file-size limit then fails the write, which leaves the old file whole and gives a message.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(dispatch(argv[0], {argv + 1, argv + argc}));
    } catch (const std::bad_alloc&) {
        printProblem("out of memory: choose a smaller size");
    } catch (const std::exception& error) {
        printProblem(error.what());
    }
    return static_cast<int>(ExitStatus::Error);
}
