#include "core/io/npz.h"

#include "core/io/formats.h"
#include "core/io/npy.h"

namespace ffti {

Array readNpyMember(const ZipReader& archive, const std::string& name) {
    Index unread = archive.sizeOf(name);
    const ByteReader member = archive.open(name);
    const ByteReader read = [&](std::span<std::byte> into) {
        member(into);
        unread -= std::ssize(into);
    };
    Array values = readNpyValues(read, readNpyHeader(read, unread));
    if (unread != 0)
        throw Error("its member {} is damaged: {} bytes follow the array; save or copy the file again", name, unread);
    return values;
}

Listing listNpz(Source& source) {
    constexpr std::string_view suffix = ".npy";
    const ZipReader archive(source.path());
    Listing listing{"NPZ"};
    for (const auto& name : archive.names()) {
        if (!name.ends_with(suffix))
            continue;
        Entry entry{.key = name.substr(0, name.size() - suffix.size()),
                    .load = [archive, name] { return Dataset{readNpyMember(archive, name)}; }};
        try {
            const NpyHeader header = readNpyHeader(archive.open(name), archive.sizeOf(name));
            entry.shape = header.shape;
            entry.storedType = header.type.name();
        } catch (const Error& error) {
            entry.obstacle = error.what();
        }
        listing.entries.push_back(std::move(entry));
    }
    if (listing.entries.empty())
        throw Error("unknown format: it is a zip archive with no .npy member; save the numbers as NPY or CSV");
    return listing;
}

} // namespace ffti
