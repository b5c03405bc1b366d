#include "core/io/write.h"

#include "core/io/atomic_file.h"
#include "core/io/formats.h"
#include "core/io/npy.h"
#include "core/io/writers.h"

namespace ffti {

void writeArray(const std::filesystem::path& path, const Array& array, double sampleRate) {
    const std::string extension = lowerCaseExtension(path);
    if (extension == ".npy")
        return writeNpy(path, array);
    if (extension == ".wav")
        return writeAtomically(path, [&](const ByteWriter& write) { writeWav(write, array, sampleRate); });
    if (extension == ".mat" || extension == ".csv")
        return writeAtomically(
            path, [&](const ByteWriter& write) { (extension == ".mat" ? writeMat : writeCsv)(write, array); });
    const auto type = extension == ".raw" || extension == ".bin" ? array.type() : rawTypeOf(extension);
    if (!type)
        throw Error("can't tell what to write to {}: end its name with .npy, .mat, .csv, .wav, .f32, .f64, .cf32, "
                    ".cf64 or .raw",
                    path.string());
    writeAtomically(
        path, [&](const ByteWriter& write) { writeValues(write, array, StoredType::of(*type), ByteOrder::Little); });
}

} // namespace ffti
