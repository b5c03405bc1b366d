#include "core/io/formats.h"
#include "core/io/stored_type.h"

namespace ffti {

std::optional<ElementType> rawTypeOf(std::string_view extension) {
    using enum ElementType;
    constexpr auto types = std::to_array<Named<ElementType>>(
        {{Float32, ".f32"}, {Float64, ".f64"}, {Complex64, ".cf32"}, {Complex128, ".cf64"}});
    const auto* found = std::ranges::find(types, extension, &Named<ElementType>::name);
    return found == types.end() ? std::nullopt : std::optional(found->value);
}

Listing listRaw(Source& source, const ReadOptions& options) {
    const StoredType declared = options.rawType.empty() ? StoredType::of(rawTypeOf(source.extension()).value())
                                                        : StoredType::parse(options.rawType, "raw type");
    if (options.byteOffset < 0 || options.byteOffset >= source.size())
        throw Error("the offset {} is outside the file, which ends at byte {}", options.byteOffset, source.size());
    const Index bytes = source.size() - options.byteOffset;
    if (const Index spare = bytes % declared.bytes; spare != 0)
        throw Error("the file is truncated, or its type or offset is another: it ends at byte {}, {} bytes into a {} "
                    "value",
                    source.size(), spare, declared.name());

    // Parts that aren't interleaved are read as real values, for the pairing to join.
    const bool asParts =
        declared.kind == 'c' && (options.pairing == Pairing::Split || options.pairing == Pairing::None);
    const StoredType type = asParts ? StoredType{'f', declared.partBytes()} : declared;
    const Shape shape{bytes / type.bytes};
    Entry entry{.shape = shape, .storedType = declared.name(), .load = [&source, options, type, shape] {
                    return Dataset{readValues(source.readerAt(options.byteOffset), type, options.byteOrder, shape)};
                }};
    entry.notes.push_back(
        {"A raw file has no shape, so it was read as one row.", ReadRemedy{"to fold it", ReadSetting::ArrayShape}});
    return {"raw", {entry}};
}

} // namespace ffti
