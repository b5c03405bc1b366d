#include "core/io/isolated.h"

#include "core/array/operations.h"
#include "core/support/memory.h"

#include <QByteArray>
#include <QDataStream>
#include <QFile>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace ffti {
namespace {

// The last byte of the child's answer, which a crash leaves out.
constexpr char succeeded = '\1';
constexpr char failed = '\2';

using Work = std::function<std::string()>;

[[noreturn]] void serve(const Work& work, int answers, Index bytes) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Far more than the slowest sound file takes.
    const auto seconds = static_cast<rlim_t>(5 + bytes / 2'000'000);
    const rlimit processorTime{seconds, seconds};
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CPU, &processorTime);
    setrlimit(RLIMIT_CORE, &noCoreFile);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT})
        std::signal(fault, SIG_DFL);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        dup2(open("/dev/null", O_WRONLY), stream);
    std::string answer;
    try {
        answer = work() + succeeded;
    } catch (const std::exception& error) {
        answer = std::string(error.what()) + failed;
    }
    _exit(write(answers, answer.data(), answer.size()) == std::ssize(answer) ? 0 : 1);
}

/// `bytes` is how much the work has to get through.
std::string inChildProcess(const std::string& format, Index bytes, const Work& work) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        throw Error("can't start the {} reader: {}", format, std::strerror(errno));
    QFile answers;
    answers.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle);
    const pid_t child = fork();
    if (child == 0)
        serve(work, ends[1], bytes);
    const int forkError = errno;
    close(ends[1]);
    if (child < 0)
        throw Error("can't start the {} reader: {}", format, std::strerror(forkError));
    std::string answer = readStream(answers.handle());
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    if (answer.empty() || (answer.back() != succeeded && answer.back() != failed))
        throw Error("the file is damaged: the {} library crashed or hung on it; save or copy it again", format);
    const char outcome = answer.back();
    answer.pop_back();
    if (outcome == failed)
        throw Error("{}", answer);
    return answer;
}

std::string serialised(const std::vector<Variable>& variables) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    for (const Variable& variable : variables) {
        for (const auto* text : {&variable.key, &variable.storedType, &variable.obstacle, &variable.note})
            out << QByteArray::fromStdString(*text);
        out << QList<qint64>(variable.shape.begin(), variable.shape.end()) << variable.order
            << variable.vectorsAreMatrices << variable.type;
    }
    return bytes.toStdString();
}

std::vector<Variable> deserialised(const std::string& bytes) {
    std::vector<Variable> variables;
    for (QDataStream in(QByteArray::fromStdString(bytes)); !in.atEnd();) {
        Variable& variable = variables.emplace_back();
        for (auto* text : {&variable.key, &variable.storedType, &variable.obstacle, &variable.note}) {
            QByteArray field;
            in >> field;
            *text = field.toStdString();
        }
        QList<qint64> shape;
        in >> shape >> variable.order >> variable.vectorsAreMatrices >> variable.type;
        variable.shape.assign(shape.begin(), shape.end());
    }
    return variables;
}

/// The child fills memory that both processes share, and the array keeps it.
Array loaded(const IsolatedReader& reader, const Variable& variable, Index fileBytes) {
    const std::size_t bytes = elementCount(variable.shape) * bytesOf(variable.type);
    requireMemory(2.0 * static_cast<double>(bytes), fmt::format("{} ({})", variable.key, formatShape(variable.shape)));
    void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        throw Error("out of memory: {} needs {} bytes", variable.key, bytes);
    const std::shared_ptr<std::byte> memory(static_cast<std::byte*>(mapping),
                                            [bytes](std::byte* start) { munmap(start, bytes); });
    inChildProcess(reader.format, fileBytes + static_cast<Index>(bytes), [&] {
        reader.read(variable, memory.get());
        return std::string();
    });
    const Array values(variable.shape, variable.type, memory);
    return variable.order == Order::ColumnMajor ? fromColumnMajor(values, variable.shape) : values;
}

} // namespace

bool isSameArray(const Variable& a, const Variable& b) {
    return a.key == b.key && a.type == b.type && a.obstacle == b.obstacle && squeezed(a.shape) == squeezed(b.shape);
}

Listing listIsolated(const Source& source, const IsolatedReader& reader) {
    Listing listing{reader.format};
    const Index size = source.size();
    for (Variable variable :
         deserialised(inChildProcess(reader.format, size, [&] { return serialised(reader.list()); }))) {
        if (variable.vectorsAreMatrices && rankOf(variable.shape) == 2)
            variable.shape = squeezed(variable.shape);
        listing.entries.push_back({.key = variable.key,
                                   .shape = variable.shape,
                                   .storedType = variable.storedType,
                                   .load = [reader, variable, size] { return Dataset{loaded(reader, variable, size)}; },
                                   .obstacle = variable.obstacle});
        if (!variable.note.empty())
            listing.entries.back().notes.push_back(variable.note);
    }
    return listing;
}

} // namespace ffti
