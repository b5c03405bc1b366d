#include "core/io/read.h"

#include "core/io/arrange.h"
#include "core/io/formats.h"
#include "core/io/isolated.h"
#include "core/io/npy_header.h"
#include "core/io/zip_archive.h"
#include "core/support/pattern.h"

#include <unistd.h>

#include <charconv>

namespace ffti {
namespace {

constexpr Index sniffedBytes = 8192;
constexpr std::size_t maxArraysAtOnce = 1000;
constexpr std::size_t maxArraysNamed = 12;

const std::pair<Pattern, std::string_view> unsupportedFormats[] = {
    {R"(\x1f\x8b)", "compressed with gzip; unpack it first"},
    {"Octave-1-[LB]", "in Octave's binary format; save it with -v7"},
    {"(?s)RIFF.{4}WEBP", "a WebP image; save it as PNG"},
    {R"(P[fF]\s+\d)", "a PFM image; save it as TIFF"},
    {R"(P7\s)", "a PAM image; save it as PNG"},
};

Listing list(Source& source, const ReadOptions& options, const std::stop_token& stop) {
    if (source.size() == 0)
        throw Error("it is empty, so there are no numbers to read");
    if (!options.rawType.empty() || rawTypeOf(source.extension()))
        return listRaw(source, options);
    const std::string start = source.peek(0, sniffedBytes);
    if (npyMagic.starts_with(start.substr(0, npyMagic.size())))
        return listNpy(source);
    if (start.starts_with(zipMagic))
        return listNpz(source);
    if (isLevel5OrLaterMat(start))
        return listIsolated(source, "MAT", stop);
    if (isHdf5(start))
        return listIsolated(source, "HDF5", stop);
    if (isAudio(start))
        return listAudio(source);
    if (!imageFormatOf(start, source.extension()).empty())
        return listIsolated(source, "image", stop);
    if (isText(start))
        return listText(source, options);
    for (const auto& [signature, advice] : unsupportedFormats)
        if (signature(start))
            throw Error("unsupported format: it is {}", advice);
    if (source.extension() == ".mat")
        return listIsolated(source, "MAT", stop);
    throw ReadError(
        Error("unknown format: the bytes at offset 0 are not NPY, NPZ, MAT, HDF5, WAV, FLAC, an image or text"),
        {"if it holds raw values", ReadSetting::RawType});
}

/// The arrays of one source, of which any may be loaded.
class Catalogue {
public:
    Catalogue(Source& source, std::string name, const ReadOptions& options, const std::stop_token& stop = {})
        : name_(std::move(name)), options_(options) {
        Listing listing = list(source, options, stop);
        format_ = listing.format;
        sampleRate_ = listing.sampleRate;
        for (Entry& entry : listing.entries) {
            if (entry.obstacle.empty() && std::ranges::count(entry.shape, 0) > 0)
                entry.obstacle = fmt::format("the array is empty (its shape is {})", formatShape(entry.shape));
            if (entry.isHidden)
                hidden_.push_back(std::move(entry));
            else
                (entry.obstacle.empty() ? usable_ : unusable_).push_back(std::move(entry));
        }
        if (usable_.empty())
            throw unusable_.empty() ? Error("it holds no numeric array") : refusal(unusable_.front());
    }

    /// An array that the options don't fit is left out with a note, as long as another remains.
    std::vector<FoundArray> loadAll() const {
        if (usable_.size() > maxArraysAtOnce)
            throw Error("it holds {} arrays, and the limit is {} at once: choose one as FILE:NAME", usable_.size(),
                        maxArraysAtOnce);
        std::vector<FoundArray> arrays;
        std::vector<Entry> skipped;
        for (const Entry& entry : usable_) {
            FoundArray found = load(entry);
            try {
                arrays.push_back(arranged(std::move(found), options_));
            } catch (const Error& error) {
                if (usable_.size() == 1)
                    throw;
                skipped.push_back({.key = keyOf(entry), .obstacle = error.what()});
            }
        }
        if (arrays.empty())
            throw refusal(skipped.front());
        skipped.insert(skipped.end(), unusable_.begin(), unusable_.end());
        for (std::size_t i = 0; i < std::min(skipped.size(), maxArraysNamed); ++i)
            arrays.front().notes.push_back({fmt::format("Left out {}.", refusal(skipped[i]).what())});
        return arrays;
    }

    FoundArray loadOne(std::string_view choice) const { return arranged(load(chosen(choice)), options_); }

private:
    static Error refusal(const Entry& entry) {
        return Error("{}{}{}", entry.key, entry.key.empty() ? "" : ": ", entry.obstacle);
    }

    std::string keyOf(const Entry& entry) const {
        return entry.key.empty() ? std::to_string(&entry - usable_.data() + 1) : entry.key;
    }

    std::string contents() const {
        std::string text;
        for (const Entry& entry : std::span(usable_).first(std::min(usable_.size(), maxArraysNamed)))
            text += fmt::format("{}{} ({} {})", text.empty() ? "" : ", ", keyOf(entry),
                                entry.shape.empty() ? "1" : formatShape(entry.shape), entry.storedType);
        text += usable_.size() > maxArraysNamed ? ", ..." : "";
        for (const Entry& entry : std::span(hidden_).first(std::min(hidden_.size(), maxArraysNamed)))
            text += (&entry == hidden_.data() ? ", or by name " : ", ") + entry.key;
        return text;
    }

    const Entry& chosen(std::string_view choice) const {
        if (choice.empty()) {
            if (usable_.size() == 1 || usable_.back().isWhole)
                return usable_.back();
            throw Error("it holds {} arrays: {}; choose one, as in {}:{}", usable_.size(), contents(), name_,
                        keyOf(usable_.front()));
        }
        // HDF5's tools write paths with a leading slash.
        const auto isNamed = [&](const Entry& entry) { return entry.key == choice || "/" + entry.key == choice; };
        if (const auto named = std::ranges::find_if(usable_, isNamed); named != usable_.end())
            return *named;
        if (const auto named = std::ranges::find_if(hidden_, isNamed); named != hidden_.end())
            return named->obstacle.empty() ? *named : throw refusal(*named);
        if (const auto named = std::ranges::find_if(unusable_, isNamed); named != unusable_.end())
            throw refusal(*named);
        std::size_t number = 0;
        if (std::from_chars(choice.data(), choice.data() + choice.size(), number).ptr ==
                choice.data() + choice.size() &&
            number >= 1 && number <= usable_.size())
            return usable_[number - 1];
        throw Error("it has no array '{}': choose one of {}", choice, contents());
    }

    FoundArray load(const Entry& entry) const {
        FoundArray found{entry.load(), keyOf(entry), format_, entry.storedType, entry.notes, entry.table, entry.source};
        found.sampleRate = sampleRate_;
        if (found.dataset.name.empty())
            found.dataset.name = usable_.size() == 1 ? name_ : fmt::format("{}:{}", name_, found.key);
        return found;
    }

    std::string name_;
    ReadOptions options_;
    std::string format_;
    double sampleRate_ = 0;
    std::vector<Entry> usable_;
    std::vector<Entry> unusable_;
    std::vector<Entry> hidden_;
};

/// With the source's name before it, and on one line whatever names the file holds.
Error withSource(std::string_view source, const Error& error) {
    std::string message = fmt::format("{}: {}", source, error.what());
    std::ranges::replace_if(
        message, [](unsigned char letter) { return letter < ' '; }, ' ');
    return Error("{}", message);
}

template <typename Function>
auto naming(std::string_view source, Function read) {
    try {
        return read();
    } catch (const ReadError& error) {
        throw ReadError(withSource(source, error), error.remedy());
    } catch (const Error& error) {
        throw withSource(source, error);
    }
}

/// A colon may belong to the file's name or to the array's, so the longest name that is a file wins.
std::pair<std::string, std::string> splitArgument(const std::string& argument) {
    std::error_code ignored;
    for (auto end = argument.size(); end != std::string::npos && end > 0; end = argument.rfind(':', end - 1))
        if (const auto file = argument.substr(0, end); file == "-" || std::filesystem::exists(file, ignored))
            return {file, argument.substr(std::min(end + 1, argument.size()))};
    return {argument, {}};
}

} // namespace

std::vector<FoundArray> readFile(const std::filesystem::path& path, const ReadOptions& options,
                                 const std::stop_token& stop) {
    return naming(path.string(), [&] {
        Source source(path);
        return Catalogue(source, path.filename(), options, stop).loadAll();
    });
}

FoundArray readFromFile(const std::filesystem::path& path, std::string_view key, const ReadOptions& options,
                        const std::stop_token& stop) {
    return naming(path.string(), [&] {
        Source source(path);
        return Catalogue(source, path.filename(), options, stop).loadOne(key);
    });
}

std::vector<FoundArray> readBytes(std::string_view bytes, const std::string& name, const ReadOptions& options) {
    return naming(name, [&] {
        Source source(bytes);
        return Catalogue(source, name, options).loadAll();
    });
}

FoundArray readArray(const std::string& argument, const ReadOptions& options) {
    const auto parts = splitArgument(argument);
    if (parts.first == "-")
        return naming("standard input", [&] {
            // Kept, so that -:1 and -:2 can both be given.
            static const std::string piped = readStream(STDIN_FILENO);
            Source source{std::string_view(piped)};
            FoundArray found = Catalogue(source, "-", options).loadOne(parts.second);
            if (found.dataset.name == "-" || found.dataset.name.starts_with("-:"))
                found.dataset.name.replace(0, 1, "standard input");
            return found;
        });
    return readFromFile(parts.first, parts.second, options);
}

} // namespace ffti
