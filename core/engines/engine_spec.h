#pragma once

#include "core/analysis/number_format.h"
#include "core/array/layout.h"

#include <stop_token>

namespace ffti {

/// What only an engine outside this program takes.
struct EngineOptions {
    /// Seconds for one call. 0 leaves it to the engine.
    double timeLimit = 0;
    /// What its buffers hold, if not the transform's own floats.
    std::optional<NumberFormat> format;
    /// How it keeps a real signal's spectrum, and a further factor that a packed result carries.
    Layout layout = Layout::Natural;
    double packedScale = 1;
    /// The Python interpreter, or FFT Inspector on the other machine. Empty looks on PATH.
    std::string program;
    /// What a Python callable takes: "numpy", "cupy", "torch" or "torch:DEVICE". Empty goes by its module.
    std::string arrays;
    /// Where a running Python program offers its callable, in place of an interpreter that we start.
    std::string socket;

    auto operator<=>(const EngineOptions&) const = default; // NOLINT(modernize-use-nullptr): misreads the implied "< 0"
};

/// Which engine is meant. It is a plain value, and making one starts nothing.
struct EngineSpec {
    /// The id of an EngineType.
    std::string id = "fftw";
    /// For the user's code, what to call. For an engine that needs hardware, a library in place of the usual one.
    std::string target;
    /// The machine that it runs on, as ssh takes it. Empty for this one.
    std::string host;
    EngineOptions options;

    auto operator<=>(const EngineSpec&) const = default; // NOLINT(modernize-use-nullptr): misreads the implied "< 0"
};

namespace engines {
inline const EngineSpec fftw{"fftw"};
inline const EngineSpec reference{"reference"};
inline const EngineSpec cufft{"cufft"};
} // namespace engines

/// "FFTW", "cuFFT on gpu1", or the name of the user's function.
std::string titleOf(const EngineSpec& spec);
/// For options, JSON and tables: "fftw", "cufft@gpu1", "function:my_fft".
std::string nameOf(const EngineSpec& spec);

/// Part of this program, on this machine. A file may name no other engine, since opening it must run nothing.
bool isBuiltIn(const EngineSpec& spec);
bool isUsersCode(const EngineSpec& spec);
/// A file told of it. It has a title, and can't be run.
bool isRecord(const EngineSpec& spec);
/// Built in, but absent from some machines. Its result is recorded in saved experiments.
bool needsHardware(const EngineSpec& spec);
/// It runs in another process, so its result may come long after the other side's.
bool isSlow(const EngineSpec& spec);

std::vector<EngineSpec> builtInEngines();
std::string builtInNames(std::string_view separator = ", ");
/// Throws an Error in which `what` names the setting.
EngineSpec findBuiltIn(std::string_view name, std::string_view what);
/// What the user typed: a built-in engine, or one with a library, as in "cufft:/opt/cuda/lib64/libcufft.so.11".
EngineSpec engineNamed(std::string_view name, std::string_view what);
/// What nameOf gave, read back from a file. Unless it is built in, it is only a record.
EngineSpec engineFromRecord(std::string_view name, std::string_view what);

/// The first engine that needs hardware and can run on that host, or on this machine. Keep it off the GUI thread.
std::optional<EngineSpec> acceleratedEngine(const EngineSpec& where = {}, const std::stop_token& stop = {});
/// The accelerated engine, or else the reference.
EngineSpec defaultSecondEngine();

} // namespace ffti
