#include "core/signals/signal_spec.h"

#include "core/signals/formula.h"
#include "core/support/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace ffti {
namespace {

/// Splits at a separator only where a word follows, so that "1e+3" and "k=3,5" stay whole.
/// With `assignment`, the word must be followed by '='.
std::vector<std::string_view> splitBeforeWords(std::string_view text, std::string_view separators, bool assignment) {
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    for (auto at = text.find_first_of(separators); at != text.npos; at = text.find_first_of(separators, at + 1)) {
        const auto word = text.find_first_not_of(' ', at + 1);
        if (word == text.npos || std::isalpha(static_cast<unsigned char>(text[word])) == 0)
            continue;
        const auto after = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz ", word);
        if (assignment && (after == text.npos || text[after] != '='))
            continue;
        pieces.push_back(text.substr(start, at - start));
        start = word;
    }
    pieces.push_back(text.substr(start));
    return pieces;
}

SignalTerm parseTerm(std::string_view text) {
    const auto colon = text.find(':');
    SignalTerm term{parseName<Generator>(split(text, ":").front(), "signal"), {}};
    if (term.generator == Generator::Formula)
        throw Error("a formula needs its expression, as in formula:sin(2*pi*3*n/N)");
    if (colon == text.npos)
        return term;
    const auto known = optionsOf(term.generator);
    for (const auto setting : splitBeforeWords(text.substr(colon + 1), ":;,", true)) {
        const auto sides = split(setting, "=");
        if (sides.size() != 2 || std::ranges::count(known, sides[0], &GeneratorOption::name) == 0) {
            std::string names;
            for (const auto& option : known)
                names += fmt::format("{}{}=", names.empty() ? "" : " ", option.name);
            throw Error("the signal {} has no option '{}': it takes {}", nameOf(term.generator), setting, names);
        }
        term.options[std::string(sides[0])] = parseOptionValues(sides[0], sides[1]);
    }
    if (term.options.contains("k") && term.options.contains("hz"))
        throw Error("give the signal {} its frequency as k or as hz, not both", nameOf(term.generator));
    return term;
}

} // namespace

bool takesOneValue(std::string_view option) {
    return option == "amp" || option == "seed" || option == "phase";
}

std::string_view titleOf(Generator generator) {
    constexpr std::array titles{"Cosine",
                                "Sine",
                                "Cosines and sines",
                                "Complex exponential",
                                "Impulse",
                                "Constant",
                                "Box",
                                "Gaussian",
                                "Chirp",
                                "Uniform noise",
                                "Normal noise",
                                "Valid half spectrum",
                                "Square wave",
                                "Sinc",
                                "Disc",
                                "Formula"};
    return titles.at(static_cast<std::size_t>(generator));
}

std::vector<GeneratorOption> optionsOf(Generator generator) {
    constexpr GeneratorOption amplitude{"amp", "Amplitude"};
    constexpr GeneratorOption frequency{"k", "Cycles along each axis; fractions fall between bins"};
    constexpr GeneratorOption hertz{"hz", "The frequency in hertz, in place of k"};
    constexpr GeneratorOption phase{"phase", "In radians"};
    constexpr GeneratorOption centre{"at", "Centre"};
    switch (generator) {
    case Generator::Square:
    case Generator::Cosine:
    case Generator::Sine:
    case Generator::Exponential:
        return {frequency, hertz, phase, amplitude};
    case Generator::Sinc:
        return {{"spacing", "Samples from one zero to the next"}, centre, amplitude};
    case Generator::Disc:
        return {{"radius", "In samples"}, centre, amplitude};
    case Generator::Formula:
        return {};
    case Generator::Basis:
        return {frequency, {"of", "cos or sin, for each axis"}, amplitude};
    case Generator::Impulse:
        return {{"at", "Position"}, amplitude};
    case Generator::Constant:
        return {amplitude};
    case Generator::Box:
        return {{"width", "Samples along each axis"}, {"at", "First sample"}, amplitude};
    case Generator::Gaussian:
        return {{"sigma", "Standard deviation in samples"}, centre, amplitude};
    case Generator::Chirp:
        return {{"from", "First frequency, in bins"}, {"to", "Last frequency, in bins"}, amplitude};
    case Generator::Random:
    case Generator::Normal:
    case Generator::Hermitian:
        break;
    }
    return {{"seed", "The same seed gives the same noise"}, amplitude};
}

double SignalTerm::value(std::string_view option, int axis, double fallback) const {
    const auto found = options.find(option);
    if (found == options.end())
        return fallback;
    return found->second[std::min<std::size_t>(axis, found->second.size() - 1)];
}

SignalSpec SignalSpec::parse(std::string_view text) {
    SignalSpec spec;
    constexpr std::string_view formulaStart = "formula:";
    for (const std::string_view piece : splitBeforeWords(text, "+", false)) {
        if (!piece.starts_with(formulaStart)) {
            spec.terms.push_back(parseTerm(piece));
            continue;
        }
        const std::string formula(piece.data() + formulaStart.size(), text.data() + text.size());
        checkFormula(formula);
        spec.terms.push_back({Generator::Formula, {}, formula});
        break;
    }
    return spec;
}

std::string SignalSpec::text() const {
    std::string text;
    for (const SignalTerm& term : terms) {
        text += (text.empty() ? "" : "+") + nameOf(term.generator);
        if (term.generator == Generator::Formula)
            text += ":" + term.formula;
        for (const auto& option : optionsOf(term.generator))
            if (const auto found = term.options.find(option.name); found != term.options.end())
                text += fmt::format(":{}={}", option.name, formatOptionValues(option.name, found->second));
    }
    return text;
}

bool SignalSpec::isComplex() const {
    return std::ranges::any_of(terms, [](const SignalTerm& term) {
        return term.generator == Generator::Exponential || term.generator == Generator::Hermitian;
    });
}

bool SignalSpec::needsSampleRate() const {
    return std::ranges::any_of(terms, [](const SignalTerm& term) {
        return term.options.contains("hz") || (term.generator == Generator::Formula && usesSeconds(term.formula));
    });
}

std::vector<double> parseOptionValues(std::string_view option, std::string_view text) {
    std::vector<double> values;
    for (const auto piece : split(text, ",")) {
        if (option == "of" && piece != "cos" && piece != "sin")
            throw Error("the signal's option 'of' takes cos or sin for each axis, not '{}'", piece);
        const double value =
            option == "of" ? (piece == "sin" ? 1 : 0) : parseNumber(piece, fmt::format("the signal's '{}'", option));
        // It would make a signal unequal to itself.
        if (option == "amp" && std::isnan(value))
            throw Error("the signal's 'amp' needs a number, not '{}'", piece);
        if (option != "amp" && !(std::abs(value) <= 1e15))
            throw Error("the signal's '{}' must lie within 1e15 of zero, and {} doesn't", option, piece);
        if ((option == "seed" || option == "width") && (value < 0 || value != std::floor(value)))
            throw Error("the signal's '{}' needs a whole number from 0 up, not {}", option, piece);
        if ((option == "sigma" || option == "spacing" || option == "radius") && value <= 0)
            throw Error("the signal's '{}' must be above 0, not {}", option, piece);
        values.push_back(value);
    }
    if (takesOneValue(option) && values.size() > 1)
        throw Error("the signal's '{}' takes one value, not '{}'", option, text);
    return values;
}

std::string formatOptionValues(std::string_view option, std::span<const double> values) {
    std::string text;
    for (const double value : values)
        text += (text.empty() ? "" : ",") + (option != "of" ? fmt::format("{}", value) : value != 0 ? "sin" : "cos");
    return text;
}

} // namespace ffti
