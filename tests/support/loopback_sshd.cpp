#include "tests/support/loopback_sshd.h"

#include "core/support/error.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QStandardPaths>

#include <arpa/inet.h>
#include <unistd.h>

namespace ffti::test {
namespace {

constexpr auto sshdProgram = "/usr/sbin/sshd";

int freePort() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    const bool found = bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0;
    close(probe);
    if (!found)
        throw Error("no port is free on the loopback address");
    return ntohs(address.sin_port);
}

} // namespace

QString LoopbackSshd::obstacle() {
    if (!QFileInfo::exists(sshdProgram) || QStandardPaths::findExecutable("ssh").isEmpty())
        return "sshd is not installed (Debian: openssh-server)";
    if (geteuid() == 0 && !QFileInfo::exists("/run/sshd"))
        return "sshd needs the folder /run/sshd when root starts it";
    return {};
}

LoopbackSshd::LoopbackSshd() {
    for (const char* key : {"host", "user"})
        QProcess::execute("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", folder_.filePath(key)});
    const QString folder = folder_.path();
    const QString port = QString::number(freePort());
    write("sshd_config", QString("ListenAddress 127.0.0.1:%2\nHostKey %1/host\nAuthorizedKeysFile %1/user.pub\n"
                                 "PidFile none\nStrictModes no\nUsePAM no\nAuthenticationMethods publickey\n"
                                 "PermitUserRC no\nSetEnv HOME=%1\n")
                             .arg(folder, port));
    write("ssh_config", QString("Host server\nHostName 127.0.0.1\nPort %2\nIdentityFile %1/user\nIdentitiesOnly yes\n"
                                "IdentityAgent none\nUserKnownHostsFile %1/known\nStrictHostKeyChecking accept-new\n"
                                "BatchMode yes\nLogLevel ERROR\n")
                            .arg(folder, port));
    write(
        "ssh",
        QString("#!/bin/sh\nexec '%2' -F '%1/ssh_config' \"$@\"\n").arg(folder, QStandardPaths::findExecutable("ssh")));

    sshd_.setProcessChannelMode(QProcess::MergedChannels);
    sshd_.start(sshdProgram, {"-D", "-e", "-f", folder_.filePath("sshd_config")});
    QByteArray log;
    while (!log.contains("Server listening")) {
        if (!sshd_.waitForReadyRead())
            throw Error("sshd didn't start: {}", log.toStdString());
        log += sshd_.readAll();
    }
    qputenv("PATH", folder.toLocal8Bit() + ':' + path_);
}

LoopbackSshd::~LoopbackSshd() {
    qputenv("PATH", path_);
    sshd_.kill();
    sshd_.waitForFinished();
}

void LoopbackSshd::write(const QString& name, const QString& text) const {
    QFile file(folder_.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0)
        throw Error("{} can't be written", name.toStdString());
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

QString LoopbackSshd::remoteProgram(const QString& name, const QString& script) const {
    write(name,
          QString("#!/bin/sh\nprogram='%1/fft-inspector'\n%2\n").arg(QCoreApplication::applicationDirPath(), script));
    return folder_.filePath(name);
}

} // namespace ffti::test
