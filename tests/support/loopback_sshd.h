#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace ffti::test {

/// A real sshd on the loopback address, with keys and configuration in a temporary folder. While it lives, `ssh` on
/// PATH is the real one with that configuration, in which the host "server" is this sshd.
class LoopbackSshd {
public:
    /// Why there can be none on this machine, or else empty.
    static QString obstacle();

    /// Throws an Error if it doesn't start.
    LoopbackSshd();
    LoopbackSshd(const LoopbackSshd&) = delete;
    LoopbackSshd& operator=(const LoopbackSshd&) = delete;
    ~LoopbackSshd();

    /// Writes a shell script to stand for the program over there, and gives its path. In it, $program is the real one.
    QString remoteProgram(const QString& name, const QString& script) const;

private:
    void write(const QString& name, const QString& text) const;

    QTemporaryDir folder_;
    QProcess sshd_;
    QByteArray path_ = qgetenv("PATH");
};

} // namespace ffti::test
