#pragma once

#include "core/array/shape.h"
#include "core/io/bytes.h"

#include <filesystem>
#include <memory>

struct zip;

namespace ffti {

inline constexpr std::string_view zipMagic = "PK\3\4";

class ZipReader {
public:
    explicit ZipReader(const std::string& path);

    std::vector<std::string> names() const;
    bool has(const std::string& name) const;
    /// Unpacked, and no more than its packed bytes could give.
    Index sizeOf(const std::string& name) const;
    /// Reading a member's last byte verifies its checksum.
    ByteReader open(const std::string& name) const;

private:
    std::shared_ptr<zip> archive_;
    Index archiveBytes_ = 0;
};

struct ZipMember {
    std::string name;
    /// The member holds these one after the other.
    std::vector<std::string_view> pieces;
};

/// Atomic, and the same bytes for the same members. They are stored as they are: floats hardly compress.
void writeZip(const std::filesystem::path& path, const std::vector<ZipMember>& members);

} // namespace ffti
