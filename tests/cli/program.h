#pragma once

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace ffti::test {

struct Outcome {
    /// -1 after a crash.
    int status;
    QString out;
    QString error;

    QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

/// Runs fft-inspector with no display. `before` is shell code, such as a ulimit.
inline Outcome runProgram(const QString& folder, const QStringList& arguments, const QByteArray& input = {},
                          const QString& before = {}) {
    QProcess process;
    process.setWorkingDirectory(folder);
    const QString script = "unset DISPLAY QT_QPA_PLATFORM; " + before + R"( exec "$0" "$@")";
    const QString program = QCoreApplication::applicationDirPath() + "/fft-inspector";
    process.start("sh", QStringList{"-c", script, program} + arguments);
    process.write(input);
    process.closeWriteChannel();
    process.waitForFinished(-1);
    const bool exited = process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace ffti::test
