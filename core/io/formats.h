#pragma once

#include "core/io/read.h"
#include "core/io/source.h"

// What each format tells the reader. Errors here leave out the file's name, which the reader puts in front.
namespace ffti {

/// An array that a file lists. Its values cost nothing until they are loaded.
struct Entry {
    /// Empty in a format that holds just one array.
    std::string key;
    /// What load() will give, of any rank.
    Shape shape;
    std::string storedType;
    /// Valid while the source is.
    std::function<Dataset()> load;
    std::vector<ReadNote> notes;
    /// Why it can't be loaded, such as "it holds text". Empty if it can.
    std::string obstacle;
    /// It is taken when none is chosen, since the other entries are only parts of it.
    bool isWhole = false;
    /// It is reached only by its key, being a column of another entry or a second name for one.
    bool isHidden = false;
    SourceTable table;
    SourceText source;
};

struct Listing {
    std::string format;
    std::vector<Entry> entries;
    /// In hertz, of a recording.
    double sampleRate = 0;
};

// Each takes a file's first bytes.
bool isLevel5OrLaterMat(std::string_view start);
bool isHdf5(std::string_view start);
bool isAudio(std::string_view start);
/// "png", "tiff", ..., or empty.
std::string_view imageFormatOf(std::string_view start, std::string_view extension);
bool isText(std::string_view start);

/// The type that an extension such as ".cf32" stands for.
std::optional<ElementType> rawTypeOf(std::string_view extension);

Listing listNpy(Source& source);
Listing listNpz(Source& source);
Listing listAudio(Source& source);
Listing listRaw(Source& source, const ReadOptions& options);
Listing listText(Source& source, const ReadOptions& options);

} // namespace ffti
