#include "app/open_window.h"

#include "core/experiment/edits.h"
#include "ui/session/session.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QFileInfo>
#include <QIcon>

namespace ffti {

ExitStatus openWindow(char* program, const std::vector<std::string>& files) {
    QStringList paths;
    for (const std::string& file : files)
        if (!QFileInfo::exists(paths.emplace_back(QString::fromStdString(file))))
            throw Error("'{}' is neither a subcommand nor a file; see 'fft-inspector --help'", file);
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        throw Error("there is no display to open the window on; the subcommands need none: see 'fft-inspector --help'");

    int count = 1;
    const QApplication application(count, &program);
    QApplication::setDesktopFileName("fft-inspector");
    QApplication::setWindowIcon(QIcon::fromTheme("fft-inspector"));
    Session session(openingExperiment());
    MainWindow window(session);
    window.show();
    if (!paths.isEmpty())
        window.open(paths);
    window.offerRecovery();
    QApplication::exec();
    return ExitStatus::Done;
}

} // namespace ffti
