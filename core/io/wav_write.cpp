#include "core/io/stored_type.h"
#include "core/io/writers.h"

#include <cmath>
#include <limits>

// Written directly, since libsndfile needs a file that it can seek in.
namespace ffti {
namespace {

constexpr Index maxWavChannels = 64;
constexpr double maxWavRate = 1e7;
constexpr Index wavSampleBytes = sizeof(float);
/// What follows the first eight bytes of the file, up to the samples.
constexpr Index wavHeaderBytes = 50;

std::string littleEndian(Index value, int bytes) {
    std::string digits;
    for (int i = 0; i < bytes; ++i)
        digits += static_cast<char>(value >> (8 * i) & 255);
    return digits;
}

void checkSuitsWav(const Array& array, double sampleRate) {
    if (array.isComplex())
        throw Error("a WAV file holds a real signal, and this array is complex: save what comes back, or choose NPY");
    if (array.rank() > 2 || array.size() > maxWavChannels * array.shape().front())
        throw Error("a WAV file has a column for each of up to {} channels, and this array is {}: save it as NPY",
                    maxWavChannels, formatShape(array.shape()));
    if (!(sampleRate >= 1 && sampleRate <= maxWavRate) || sampleRate != std::round(sampleRate))
        throw Error("a WAV file needs a whole sample rate from 1 to {} Hz: give one, or choose NPY", maxWavRate);
    if (wavHeaderBytes + wavSampleBytes * array.size() > std::numeric_limits<std::int32_t>::max())
        throw Error("the array is too large for a WAV file, whose limit is 2 GiB: save it as NPY");
}

} // namespace

void writeWav(const ByteWriter& write, const Array& array, double sampleRate) {
    checkSuitsWav(array, sampleRate);
    constexpr Index floatFormat = 3;
    const Index frames = array.shape().front();
    const Index channels = array.size() / frames;
    const Index frameBytes = channels * wavSampleBytes;
    const auto rate = static_cast<Index>(sampleRate);

    write("RIFF" + littleEndian(wavHeaderBytes + frames * frameBytes, 4) + "WAVE");
    write("fmt " + littleEndian(18, 4) + littleEndian(floatFormat, 2) + littleEndian(channels, 2));
    write(littleEndian(rate, 4) + littleEndian(rate * frameBytes, 4));
    write(littleEndian(frameBytes, 2) + littleEndian(8 * wavSampleBytes, 2) + littleEndian(0, 2));
    write("fact" + littleEndian(4, 4) + littleEndian(frames, 4));
    write("data" + littleEndian(frames * frameBytes, 4));
    writeValues(write, array, StoredType::of(ElementType::Float32), ByteOrder::Little);
}

} // namespace ffti
