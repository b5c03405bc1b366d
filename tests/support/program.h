#pragma once

#include <QJsonObject>
#include <QStringList>

// Runs other programs to their end.
namespace ffti::test {

struct Outcome {
    /// -1 after a crash, or if it didn't start.
    int status;
    QString out;
    QString error;

    QJsonObject json() const;
};

/// A line of shell code with no display, and with fft-inspector on its path. `arguments` are its "$@".
Outcome runShell(const QString& folder, const QString& line, const QStringList& arguments = {},
                 const QByteArray& input = {});

/// Runs fft-inspector so. `before` is shell code, such as a ulimit.
Outcome runProgram(const QString& folder, const QStringList& arguments, const QByteArray& input = {},
                   const QString& before = {});

/// Any program's standard output. Throws an Error with its standard error if it fails.
QByteArray outputOf(const QString& program, const QStringList& arguments, const QByteArray& input = {},
                    const QString& folder = {});

} // namespace ffti::test
