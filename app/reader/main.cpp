// The reader process: see core/io/reader_protocol.h.

#include "app/reader/readers.h"

#include <QCoreApplication>
#include <QFile>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <iostream>

namespace ffti {
namespace {

/// Ends the process if a library loops. It allows far more than the slowest sound file of that size takes.
void allowTimeFor(double bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_CPU, &limit);
    const double seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC + 6 + std::min(bytes, 1e15) / 2e6;
    limit.rlim_cur = std::min(limit.rlim_max, static_cast<rlim_t>(seconds));
    setrlimit(RLIMIT_CPU, &limit);
}

void answer(QFile& output, std::string_view bytes, bool failed = false) {
    const AnswerHeader header{failed ? 1 : 0, std::ssize(bytes)};
    output.write(reinterpret_cast<const char*>(&header), sizeof header);
    output.write(bytes.data(), header.bytes);
}

Contents open(Source& source, std::string_view format, std::string_view extension) {
    if (format == "MAT")
        return openMat(source);
    return format == "HDF5" ? openHdf5(source) : openImage(source, extension);
}

void serve(QFile& output, std::string_view format, const char* path, std::string_view extension) {
    Source source{std::filesystem::path(path)};
    const auto fileBytes = static_cast<double>(source.size());
    // An image is decoded at once, and a plain one shrinks a thousandfold.
    allowTimeFor(format == "image" ? 1e8 + fileBytes : fileBytes);
    const Contents contents = open(source, format, extension);
    answer(output, serialised(contents.variables).toStdString());
    for (std::size_t index = 0; std::cin >> index;) {
        allowTimeFor(fileBytes + 16 * static_cast<double>(elementCount(contents.variables.at(index).shape)));
        const Array values = contents.read(index);
        answer(output, asChars(values.bytes()));
    }
}

} // namespace
} // namespace ffti

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "This program reads files for fft-inspector, which starts it.\n";
        return 2;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    // What a library prints mustn't pass for an answer.
    QFile output;
    if (!output.open(dup(STDOUT_FILENO), QIODevice::WriteOnly | QIODevice::Unbuffered))
        return 2;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    int count = 1;
    const QCoreApplication application(count, argv); // It finds Qt's image plugins.
    try {
        ffti::serve(output, argv[1], argv[2], argv[3]);
    } catch (const std::bad_alloc&) {
        ffti::answer(output, "out of memory", true);
    } catch (const std::exception& error) {
        ffti::answer(output, error.what(), true);
    }
    return 0;
}
