#include "core/io/formats.h"

#include <QtEndian>

#include <sndfile.h>

namespace ffti {
namespace {

/// libsndfile shortens a WAV file's declared length to what is there, without a word.
void checkWavIsWhole(const Source& source) {
    const std::string container = source.peek(0, 4);
    if (container != "RIFF" && container != "RIFX" && container != "RF64")
        return;
    for (Index start = 12;;) {
        source.requireBytes(start + 8, "its header");
        const std::string chunk = source.peek(start, 24);
        const Index length =
            container == "RIFX" ? qFromBigEndian<quint32>(&chunk[4]) : qFromLittleEndian<quint32>(&chunk[4]);
        if (chunk.starts_with("ds64") && chunk.size() == 24)
            return source.requireBytes(qFromLittleEndian<qint64>(&chunk[8]), "its samples");
        // A program that writes to a pipe can't go back to fill in the length, and puts a huge one.
        if (chunk.starts_with("data"))
            return source.requireBytes(length >= 0x7fff0000 ? 0 : start + 8 + length, "its samples");
        start += 8 + length + length % 2;
    }
}

std::string sampleType(int format) {
    constexpr auto names = std::to_array<Named<int>>({{SF_FORMAT_PCM_S8, "int8"},
                                                      {SF_FORMAT_PCM_U8, "uint8"},
                                                      {SF_FORMAT_PCM_16, "int16"},
                                                      {SF_FORMAT_PCM_24, "int24"},
                                                      {SF_FORMAT_PCM_32, "int32"},
                                                      {SF_FORMAT_FLOAT, "float32"},
                                                      {SF_FORMAT_DOUBLE, "float64"}});
    const auto* found = std::ranges::find(names, format & SF_FORMAT_SUBMASK, &Named<int>::value);
    return found == names.end() ? "compressed" : std::string(found->name);
}

template <typename T>
Array readFrames(SNDFILE* file, const SF_INFO& info, sf_count_t (*read)(SNDFILE*, T*, sf_count_t)) {
    ArrayBuilder<T> samples(info.channels == 1 ? Shape{info.frames} : Shape{info.frames, info.channels});
    if (const sf_count_t count = read(file, samples.data(), info.frames); count != info.frames || sf_error(file) != 0)
        throw Error("the file is truncated or damaged: {} of its {} frames could be read; save or copy it again", count,
                    info.frames);
    return samples.finish();
}

Array channelOf(const Array& frames, Index channel) {
    return frames.visit([&]<typename T>(std::span<const T> values) {
        ArrayBuilder<T> samples({frames.shape()[0]});
        for (Index i = 0; i < samples.size(); ++i)
            samples[i] = values[i * frames.shape()[1] + channel];
        return samples.finish();
    });
}

} // namespace

bool isAudio(std::string_view start) {
    return start.starts_with("fLaC") || (start.size() >= 12 && start.substr(8, 4) == "WAVE" && start[0] == 'R');
}

Listing listAudio(Source& source) {
    checkWavIsWhole(source);
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(sf_open(source.path().c_str(), SFM_READ, &info), sf_close);
    if (!file)
        throw Error("the audio file is truncated or damaged ({}): save or copy it again", sf_strerror(nullptr));
    const std::string type = sampleType(info.format);
    const Array frames = type == "float32" ? readFrames(file.get(), info, sf_readf_float)
                                           : readFrames(file.get(), info, sf_readf_double);

    std::vector<ReadNote> notes{{fmt::format("The sample rate is {} Hz.", info.samplerate)}};
    if (!type.starts_with("float"))
        notes.push_back({"Samples were scaled into [-1, 1], as MATLAB's audioread does and SciPy's wavfile doesn't."});
    Listing listing{(info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC ? "FLAC" : "WAV"};
    listing.sampleRate = info.samplerate;
    for (int channel = 0; info.channels > 1 && channel < info.channels; ++channel)
        listing.entries.push_back({fmt::format("channel{}", channel + 1),
                                   {info.frames},
                                   type,
                                   [frames, channel] { return Dataset{channelOf(frames, channel)}; },
                                   notes});
    if (info.channels > 1)
        notes.push_back({"Each column is a channel, and each channel is also an array, such as channel1.",
                         ReadRemedy{"to take two as I and Q", ReadSetting::PartPairing, "interleaved"}});
    listing.entries.push_back({.key = info.channels > 1 ? "all" : "",
                               .shape = frames.shape(),
                               .storedType = type,
                               .load = [frames] { return Dataset{frames}; },
                               .notes = notes,
                               .isWhole = true});
    return listing;
}

} // namespace ffti
