#include "core/io/source.h"

#include "core/support/error.h"
#include "core/support/memory.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <QTemporaryFile>

#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace ffti {

std::string readStream(int descriptor) {
    std::string bytes;
    std::vector<char> piece(1 << 16);
    while (const ssize_t count = ::read(descriptor, piece.data(), piece.size())) {
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            throw Error("reading failed at byte {}: {}", bytes.size(), std::strerror(errno));
        if (std::ssize(bytes) + count > maxStreamBytes)
            throw Error("the stream is longer than the limit of {}: save it as a file", formatBytes(maxStreamBytes));
        if (bytes.size() + count > bytes.capacity())
            requireMemory(2.0 * static_cast<double>(bytes.capacity()), "the stream");
        bytes.append(piece.data(), count);
    }
    return bytes;
}

std::string lowerCaseExtension(const std::filesystem::path& path) {
    return QByteArray::fromStdString(path.extension()).toLower().toStdString();
}

Source::Source(const std::filesystem::path& path)
    : file_(std::make_unique<QFile>(path)), extension_(lowerCaseExtension(path)) {
    std::error_code ignored;
    if (is_directory(path, ignored))
        throw Error("this is a folder: name a file in it");
    if (!file_->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Error("can't open the file ({}): check the path", file_->errorString().toStdString());
    size_ = file_->size();
    if (file_->isSequential()) {
        bytes_ = piped_ = readStream(file_->handle());
        size_ = std::ssize(bytes_);
        file_.reset();
    }
}

Source::Source(std::string_view bytes) : bytes_(bytes), size_(std::ssize(bytes)) {}

Source::~Source() = default;

void Source::read(Index offset, std::span<std::byte> into) const {
    requireBytes(offset + std::ssize(into), "its data");
    if (!file_) {
        bytes_.copy(reinterpret_cast<char*>(into.data()), into.size(), offset);
        return;
    }
    // Copying out of the page cache, and faulting in the destination, go faster on several processors.
    parallelFor(std::ssize(into), Index{4} << 20, [&, descriptor = file_->handle()](Index begin, Index end) {
        while (begin < end) {
            const ssize_t count = pread(descriptor, into.data() + begin, end - begin, offset + begin);
            if (count == 0)
                throw Error("the file was cut at byte {} while it was being read: try again", offset + begin);
            if (count < 0 && errno != EINTR)
                throw Error("reading failed at byte {}: {}", offset + begin, std::strerror(errno));
            begin += std::max<ssize_t>(count, 0);
        }
    });
}

std::string Source::peek(Index offset, Index count) const {
    std::string bytes(std::max<Index>(0, std::min(count, size_ - offset)), '\0');
    if (!bytes.empty())
        read(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

ByteReader Source::readerAt(Index offset) const {
    return [this, offset](std::span<std::byte> into) mutable {
        read(offset, into);
        offset += std::ssize(into);
    };
}

void Source::requireBytes(Index end, std::string_view what) const {
    if (end > size_)
        throw Error("the file is truncated: it ends at byte {}, and {} should reach byte {}; save or copy it again",
                    size_, what, end);
}

std::string Source::path() {
    if (!file_) {
        auto copy = std::make_unique<QTemporaryFile>();
        if (!copy->open() || copy->write(bytes_.data(), size_) != size_ || !copy->flush())
            throw Error("can't make a temporary copy to read: {}", copy->errorString().toStdString());
        file_ = std::move(copy);
    }
    return QFile::encodeName(file_->fileName()).toStdString();
}

} // namespace ffti
