#include "tests/support/program.h"

#include "core/support/error.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>

namespace ffti::test {
namespace {

int statusAfter(QProcess& process, const QString& program, const QStringList& arguments, const QByteArray& input) {
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return exited ? process.exitCode() : -1;
}

} // namespace

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

Outcome runShell(const QString& folder, const QString& line, const QStringList& arguments, const QByteArray& input) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"})
        environment.remove(name);
    environment.insert("PATH", QCoreApplication::applicationDirPath() + ":" + environment.value("PATH"));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    const int status = statusAfter(process, "sh", QStringList{"-c", line, "sh"} + arguments, input);
    return {status, process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome runProgram(const QString& folder, const QStringList& arguments, const QByteArray& input,
                   const QString& before) {
    // By its path, since `before` may change PATH.
    const QStringList program{QCoreApplication::applicationDirPath() + "/fft-inspector"};
    return runShell(folder, before + R"( exec "$@")", program + arguments, input);
}

QByteArray outputOf(const QString& program, const QStringList& arguments, const QByteArray& input,
                    const QString& folder) {
    QProcess process;
    process.setWorkingDirectory(folder);
    if (statusAfter(process, program, arguments, input) != 0)
        throw Error("{} failed: {}", program.toStdString(), process.readAllStandardError().toStdString());
    return process.readAllStandardOutput();
}

} // namespace ffti::test
