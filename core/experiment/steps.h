#pragma once

#include "core/array/dataset.h"
#include "core/signals/signal_spec.h"

#include <variant>

// What is done to a spectrum before the signal comes back from it.
namespace ffti {

using SignalSource = std::variant<SignalSpec, Dataset>;

enum class FilterKind { Lowpass, Highpass, Bandpass, Notch, Sharpen };

constexpr auto namesOf(FilterKind) {
    using enum FilterKind;
    return std::to_array<Named<FilterKind>>(
        {{Lowpass, "lowpass"}, {Highpass, "highpass"}, {Bandpass, "bandpass"}, {Notch, "notch"}, {Sharpen, "sharpen"}});
}

/// A hard edge keeps or removes each bin whole. A Gaussian one halves the bins on it.
enum class FilterEdge { Hard, Gaussian };

constexpr auto namesOf(FilterEdge) {
    return std::to_array<Named<FilterEdge>>({{FilterEdge::Hard, "hard"}, {FilterEdge::Gaussian, "gaussian"}});
}

struct Filter {
    FilterKind kind = FilterKind::Lowpass;
    /// The cutoff, or a band's two ends in ascending order: radial frequencies in cycles per sample.
    std::vector<double> limits;
    FilterEdge edge = FilterEdge::Hard;
    /// Sharpening adds this much of the high-pass.
    double amount = 1;

    /// As in "notch:low=45Hz:high=55Hz:edge=gaussian". Hertz need a sample rate above 0.
    static Filter parse(std::string_view text, double sampleRate);
    std::string text() const;

    bool operator==(const Filter&) const = default;
};

struct BrushStroke {
    /// Bins, joined by straight lines. Negative indices count from the end, as a centred spectrum has them.
    std::vector<Position> path;
    /// In bins: for each axis, or one for all transformed axes.
    std::vector<double> widths{1};
    /// It puts back what the filters and strokes just before it changed. Otherwise it erases.
    bool restores = false;
    /// Each bin's conjugate partner goes with it. A half spectrum holds the two apart only on its edges.
    bool tied = true;

    /// As in "3,5/3,9:width=3:tied=no".
    static BrushStroke parse(std::string_view text, bool restores);
    std::string text() const;

    bool operator==(const BrushStroke&) const = default;
};

struct Brush {
    std::vector<BrushStroke> strokes;

    bool operator==(const Brush&) const = default;
};

/// Keeping the magnitude sets each phase to 0; keeping the phase sets each magnitude to 1.
enum class Keep { Magnitude, Phase };

constexpr auto namesOf(Keep) {
    return std::to_array<Named<Keep>>({{Keep::Magnitude, "magnitude"}, {Keep::Phase, "phase"}});
}

/// A step that takes the spectrum of a second signal.
struct Combination {
    enum class Use { Phase, Convolution };

    Use use = Use::Convolution;
    SignalSource second;
    /// A convolution's kernel is divided by its sum, so that a blur keeps the level.
    bool unitSum = false;

    bool operator==(const Combination&) const = default;
};

using SpectralStep = std::variant<Filter, Brush, Keep, Combination>;
using Steps = std::vector<SpectralStep>;

inline constexpr std::size_t maxSteps = 16;
/// In all strokes of one brush.
inline constexpr std::size_t maxBrushPoints = 20000;

/// Whether the step only scales each bin by a real number.
bool isMask(const SpectralStep& step);
/// Whether a stroke leaves partners alone, and so can make a spectrum of no real signal.
bool breaksSymmetry(const Steps& steps);
/// To the last step if that is a brush, else to a new one.
void addStroke(Steps& steps, const BrushStroke& stroke);
/// Throws an Error if there are too many, or a stroke doesn't suit the shape.
void checkSteps(const Steps& steps, const Shape& shape);

/// "Low-pass"
std::string titleOf(const SpectralStep& step);
/// "low-pass 400 Hz, phase only"
std::string describeSteps(const Steps& steps, double sampleRate);
std::string nameOfSource(const SignalSource& source);

/// "0.1" or "400Hz", as cycles per sample. `what` names the setting in the error.
double parseFrequency(std::string_view text, double sampleRate, std::string_view what);
/// In hertz if there is a sample rate.
std::string formatFrequency(double cyclesPerSample, double sampleRate);

} // namespace ffti
