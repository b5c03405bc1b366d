#pragma once

#include "core/array/shape.h"
#include "core/io/bytes.h"

#include <filesystem>
#include <memory>

class QFile;

namespace ffti {

/// The most that is read from a pipe.
inline constexpr Index maxStreamBytes = Index{2} << 30;

/// Everything up to the end of a pipe or terminal.
std::string readStream(int descriptor);

/// The bytes of a file, a pipe or a paste.
class Source {
public:
    explicit Source(const std::filesystem::path& path);
    /// The bytes must outlive the source.
    explicit Source(std::string_view bytes);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source();

    Index size() const { return size_; }
    /// In lower case, with its dot. Empty for a paste.
    const std::string& extension() const { return extension_; }

    /// Up to `count` bytes: fewer at the end.
    std::string peek(Index offset, Index count) const;
    ByteReader readerAt(Index offset) const;
    /// Throws an Error that calls the file truncated if it ends before `end`. `what` reads like "its header".
    void requireBytes(Index end, std::string_view what) const;

    /// For libraries that only open files. Bytes that came from no file are written to a temporary one.
    std::string path();

private:
    void read(Index offset, std::span<std::byte> into) const;

    std::unique_ptr<QFile> file_;
    std::string piped_;
    std::string_view bytes_;
    Index size_ = 0;
    std::string extension_;
};

std::string lowerCaseExtension(const std::filesystem::path& path);

} // namespace ffti
