#include "core/io/zip_archive.h"

#include "core/io/atomic_file.h"
#include "core/support/error.h"
#include "core/support/memory.h"

#include <zip.h>

namespace ffti {
namespace {

/// The best that deflate can do.
constexpr zip_uint64_t maxCompression = 1032;

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

[[noreturn]] void throwDamaged(std::string_view member, std::string_view why) {
    throw Error("its member {} is damaged ({}): save or copy the file again", member, why);
}

void addMember(zip_t* archive, const ZipMember& member) {
    std::vector<zip_buffer_fragment_t> fragments;
    for (const auto piece : member.pieces)
        fragments.push_back({reinterpret_cast<zip_uint8_t*>(const_cast<char*>(piece.data())), piece.size()});
    zip_source_t* source = zip_source_buffer_fragment(archive, fragments.data(), fragments.size(), 0);
    const zip_int64_t index = source ? zip_file_add(archive, member.name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        throw Error("can't pack {}: {}", member.name, zip_strerror(archive));
    }
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    constexpr zip_uint16_t firstOfJanuary1980 = 1 << 5 | 1;
    zip_file_set_dostime(archive, index, 0, firstOfJanuary1980, 0);
}

} // namespace

ZipReader::ZipReader(const std::string& path) {
    int code = 0;
    zip_t* archive = zip_open(path.c_str(), ZIP_RDONLY, &code);
    std::error_code ignored;
    archiveBytes_ = static_cast<Index>(std::filesystem::file_size(path, ignored));
    if (!archive)
        throw Error("the file is truncated or damaged: it ends at byte {} without a sound zip directory; save or copy "
                    "it again",
                    archiveBytes_);
    archive_ = {archive, zip_discard};
}

std::vector<std::string> ZipReader::names() const {
    std::vector<std::string> all;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index)
        if (const char* name = zip_get_name(archive_.get(), index, 0))
            all.emplace_back(name);
    return all;
}

bool ZipReader::has(const std::string& name) const {
    return zip_name_locate(archive_.get(), name.c_str(), 0) >= 0;
}

Index ZipReader::sizeOf(const std::string& name) const {
    zip_stat_t status;
    if (zip_stat(archive_.get(), name.c_str(), 0, &status) != 0)
        throw Error("its member {} is missing: save or copy the file again", name);
    if (status.size / maxCompression > static_cast<zip_uint64_t>(archiveBytes_))
        throwDamaged(name, fmt::format("{} bytes is too large for a file of {}", status.size, archiveBytes_));
    return static_cast<Index>(status.size);
}

ByteReader ZipReader::open(const std::string& name) const {
    const Index size = sizeOf(name);
    zip_file_t* opened = zip_fopen(archive_.get(), name.c_str(), 0);
    if (!opened)
        throwDamaged(name, zip_strerror(archive_.get()));
    const std::shared_ptr<zip_file_t> file(opened, [archive = archive_](zip_file_t* done) { zip_fclose(done); });
    return [file, name, left = size](std::span<std::byte> into) mutable {
        while (!into.empty()) {
            const zip_int64_t count = zip_fread(file.get(), into.data(), into.size());
            if (count <= 0)
                throwDamaged(name, count == 0 ? "it ends early" : zip_file_strerror(file.get()));
            into = into.subspan(count);
            left -= count;
        }
        // libzip compares the checksum only when a read finds the end.
        if (char beyond = 0; left == 0 && zip_fread(file.get(), &beyond, 1) != 0)
            throwDamaged(name, "its checksum is wrong");
    };
}

void writeZip(const std::filesystem::path& path, const std::vector<ZipMember>& members) {
    double bytes = 0;
    for (const auto& member : members)
        for (const auto piece : member.pieces)
            bytes += static_cast<double>(piece.size());
    requireMemory(bytes, path.filename().string());

    // Packed in memory, since libzip's own way of replacing a file doesn't wait for the disk.
    const ZipSource packed(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open_from_source(packed.get(), ZIP_TRUNCATE, nullptr),
                                                           zip_discard);
    if (!archive)
        throw Error("out of memory while packing {}", path.string());
    zip_source_keep(packed.get());
    for (const auto& member : members)
        addMember(archive.get(), member);
    if (zip_close(archive.get()) != 0)
        throw Error("can't pack {}: {}", path.string(), zip_strerror(archive.get()));
    [[maybe_unused]] const zip_t* freedByClose = archive.release();

    writeAtomically(path, [&](const ByteWriter& write) {
        std::vector<char> piece(1 << 20);
        zip_source_open(packed.get());
        while (const zip_int64_t count = zip_source_read(packed.get(), piece.data(), piece.size())) {
            if (count < 0)
                throw Error("can't pack {}: {}", path.string(), zip_error_strerror(zip_source_error(packed.get())));
            write({piece.data(), static_cast<std::size_t>(count)});
        }
    });
}

} // namespace ffti
