#include "core/io/isolated.h"

#include "core/array/operations.h"
#include "core/io/reader_protocol.h"
#include "core/support/memory.h"

#include <QFile>
#include <QProcess>

namespace ffti {
namespace {

constexpr int stopCheckMilliseconds = 20;

QString findReader() {
    constexpr auto name = "fft-inspector-reader";
    std::error_code ignored;
    const auto beside = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    const auto installed = (beside / FFTI_READER_FOLDER).lexically_normal();
    for (const auto& folder : {beside, installed})
        if (exists(folder / name, ignored))
            return QFile::decodeName((folder / name).c_str());
    throw Error("{} is neither beside this program nor in {}; install it again", name, installed.string());
}

class ReaderProcess {
public:
    ReaderProcess(Source& source, std::string format, std::stop_token stop)
        : format_(std::move(format)), stop_(std::move(stop)) {
        process_.setStandardErrorFile(QProcess::nullDevice());
        process_.start(findReader(), {QString::fromStdString(format_), QFile::decodeName(source.path().c_str()),
                                      QString::fromStdString(source.extension())});
        if (!process_.waitForStarted(-1))
            throw Error("can't start the {} reader: {}", format_, process_.errorString().toStdString());
    }
    ReaderProcess(const ReaderProcess&) = delete;
    ReaderProcess& operator=(const ReaderProcess&) = delete;
    ~ReaderProcess() {
        process_.kill();
        process_.waitForFinished();
    }

    std::vector<Variable> variables() { return deserialisedVariables(receiveBytes(receiveSize())); }

    Array values(std::size_t index, const Variable& variable) {
        const Index bytes = elementCount(variable.shape) * static_cast<Index>(bytesOf(variable.type));
        // The reader holds a copy, and its library may hold another.
        requireMemory(3.0 * static_cast<double>(bytes),
                      fmt::format("{} ({})", variable.key, formatShape(variable.shape)));
        process_.write(QByteArray::number(qulonglong{index}) + '\n');
        if (receiveSize() != bytes)
            throw crashed();
        const auto memory = allocateArray(variable.shape, variable.type);
        receive(memory.get(), bytes);
        const Array array(variable.shape, variable.type, memory);
        return variable.order == Order::ColumnMajor ? fromColumnMajor(array, variable.shape) : array;
    }

private:
    Error crashed() const {
        return Error("the file is damaged: the {} library crashed or hung on it; save or copy it again", format_);
    }

    void receive(void* into, Index count) {
        for (Index received = 0; received < count;) {
            throwIfStopped(stop_);
            if (process_.bytesAvailable() > 0 || process_.waitForReadyRead(stopCheckMilliseconds))
                received += process_.read(static_cast<char*>(into) + received, count - received);
            else if (process_.state() == QProcess::NotRunning && process_.bytesAvailable() == 0)
                throw crashed();
        }
    }

    QByteArray receiveBytes(Index count) {
        requireMemory(static_cast<double>(count), "the file's list of arrays");
        QByteArray bytes(count, Qt::Uninitialized);
        receive(bytes.data(), count);
        return bytes;
    }

    Index receiveSize() {
        AnswerHeader header;
        receive(&header, sizeof header);
        if (header.failed != 0)
            throw Error("{}", receiveBytes(header.bytes).toStdString());
        return header.bytes;
    }

    std::string format_;
    std::stop_token stop_;
    QProcess process_;
};

} // namespace

Listing listIsolated(Source& source, const std::string& format, const std::stop_token& stop) {
    const auto reader = std::make_shared<ReaderProcess>(source, format, stop);
    Listing listing{format};
    for (Variable variable : reader->variables()) {
        if (variable.vectorsAreMatrices && rankOf(variable.shape) == 2)
            variable.shape = squeezed(variable.shape);
        const std::size_t index = listing.entries.size();
        Entry entry{.key = variable.key,
                    .shape = variable.shape,
                    .storedType = variable.storedType,
                    .load = [reader, index, variable] { return Dataset{reader->values(index, variable)}; },
                    .obstacle = variable.obstacle,
                    .isHidden = variable.isAlias};
        for (const std::string& note : variable.notes)
            entry.notes.push_back({note});
        if (variable.mayBeReversed)
            entry.notes.push_back(
                {"The axes are in the file's order. Julia, MATLAB's h5write and Fortran store them reversed.",
                 ReadRemedy{"for those", ReadSetting::FillOrder, "column"}});
        listing.entries.push_back(std::move(entry));
    }
    return listing;
}

} // namespace ffti
