#pragma once

#include "core/support/names.h"

#include <map>
#include <span>
#include <vector>

namespace ffti {

enum class Generator {
    Cosine,
    Sine,
    Basis,
    Exponential,
    Impulse,
    Constant,
    Box,
    Gaussian,
    Chirp,
    Random,
    Normal,
    Hermitian,
    Square,
    Sinc,
    Disc,
    Formula
};
constexpr auto namesOf(Generator) {
    using enum Generator;
    return std::to_array<Named<Generator>>({{Cosine, "cosine"},
                                            {Sine, "sine"},
                                            {Basis, "basis"},
                                            {Exponential, "exponential"},
                                            {Impulse, "impulse"},
                                            {Constant, "constant"},
                                            {Box, "box"},
                                            {Gaussian, "gaussian"},
                                            {Chirp, "chirp"},
                                            {Random, "random"},
                                            {Normal, "normal"},
                                            {Hermitian, "hermitian"},
                                            {Square, "square"},
                                            {Sinc, "sinc"},
                                            {Disc, "disc"},
                                            {Formula, "formula"}});
}

struct GeneratorOption {
    std::string_view name;
    std::string_view meaning;
};

std::string_view titleOf(Generator generator);
/// The options that a generator takes, `amp` last. A formula takes none.
std::vector<GeneratorOption> optionsOf(Generator generator);

/// The other options take one for each axis.
bool takesOneValue(std::string_view option);

/// One generator with its options. An option has one value for each axis, or one for all of them.
/// In the option `of`, 0 stands for cos and 1 for sin.
struct SignalTerm {
    Generator generator = Generator::Cosine;
    std::map<std::string, std::vector<double>, std::less<>> options;
    /// For the generator of that name.
    std::string formula;

    double value(std::string_view option, int axis, double fallback) const;

    bool operator==(const SignalTerm&) const = default;
};

/// A sum of terms, written like "cosine:k=3,5+random:seed=7:amp=0.01". A formula is the last, and takes the rest of the
/// text.
struct SignalSpec {
    std::vector<SignalTerm> terms;
    /// In hertz, if a term needs it; else 0. It is no part of the text.
    double sampleRate = 0;

    static SignalSpec parse(std::string_view text);
    std::string text() const;
    /// Whether a term has no real form. Noise is complex only where the transform takes complex input.
    bool isComplex() const;
    /// Whether a term is given in hertz or seconds.
    bool needsSampleRate() const;

    bool operator==(const SignalSpec&) const = default;
};

/// An option's values, as "3,5" or "cos,sin".
std::vector<double> parseOptionValues(std::string_view option, std::string_view text);
std::string formatOptionValues(std::string_view option, std::span<const double> values);

} // namespace ffti
