#include "core/io/text/labels.h"

#include "core/io/text/cursor.h"

namespace ffti::textio {
namespace {

constexpr std::string_view realWords = "re real reals realp realpart reel realteil";
constexpr std::string_view imaginaryWords = "im imag img imags imagp imaginary imagpart imaginarypart imaginaire "
                                            "imaginärteil";
constexpr std::string_view indexWords = "i j k n m idx ind index indices bin row col column sample element no nr";
constexpr std::string_view coordinateWords = "t f time freq frequency hz khz omega seconds";
constexpr std::string_view derivedWords = "abs mag magnitude modulus amp amplitude power phase arg angle db";

bool isCapital(char c) {
    return c != toLower(c);
}

/// In lower case, cut at punctuation, at digits and inside camelCase.
std::vector<std::string> wordsOf(std::string_view label) {
    std::vector<std::string> words;
    char previous = ' ';
    for (char c : label.substr(0, 200)) {
        c = isLetterOrDigit(c) && c != '_' ? c : ' ';
        if (c != ' ') {
            if (previous == ' ' || isDigit(c) != isDigit(previous) || (isCapital(c) && !isCapital(previous)))
                words.emplace_back();
            words.back() += toLower(c);
        }
        previous = c;
    }
    return words;
}

Role partOfWord(std::string_view word) {
    if (isAmong(word, realWords))
        return Role::Real;
    return isAmong(word, imaginaryWords) ? Role::Imaginary : Role::Plain;
}

} // namespace

bool isAmong(std::string_view lowerCase, std::string_view words) {
    for (Cursor cursor(words); !cursor.atEnd(); cursor.skip())
        if (cursor.takeWhile([](char c) { return c != ' '; }) == lowerCase)
            return true;
    return false;
}

Role partNamed(std::string_view member) {
    const std::string word = lowered(member);
    if (isAmong(word, "x r"))
        return Role::Real;
    return isAmong(word, "y i") ? Role::Imaginary : partOfWord(word);
}

bool areLetterParts(std::string_view first, std::string_view second) {
    return first.size() == 1 && second.size() == 1 && isAmong(lowered(first) + lowered(second), "xy iq ri");
}

Meaning meaningOf(std::string_view label) {
    const std::vector<std::string> words = wordsOf(label);
    if (words.empty())
        return {label == "#" ? Role::Index : Role::Plain};
    const bool member = label.size() > 2 && isOneOf(label[label.size() - 2], "._");
    Meaning meaning;
    for (const std::string& word : words) {
        const Role part = member && &word == &words.back() ? partNamed(word) : partOfWord(word);
        if (part != Role::Plain && meaning.role != Role::Plain && part != meaning.role)
            return {}; // "real and imaginary"
        if (part != Role::Plain)
            meaning.role = part;
        else if (word != "part")
            meaning.stem += (meaning.stem.empty() ? "" : " ") + word;
    }
    if (meaning.role != Role::Plain)
        return meaning;
    if (isAmong(words.back(), indexWords) && (words.size() == 1 || words.back().size() > 1))
        return {Role::Index};
    if (isAmong(words.front(), coordinateWords) && (words.size() == 1 || !isDigit(words[1][0])))
        return {Role::Coordinate};
    return {isAmong(words.front(), derivedWords) || label.starts_with('|') ? Role::Derived : Role::Plain};
}

std::string typeNamedIn(std::string_view text) {
    const std::string lower = lowered(text.substr(0, 200));
    const bool complex = contains(lower, "complex");
    for (Cursor cursor(lower); !cursor.atEnd(); cursor.skip()) {
        const std::string_view word = cursor.takeWhile(isLetterOrDigit);
        if (isAmong(word, "complex64 complexf32 cfloat csingle"))
            return "complex64";
        if (isAmong(word, "complex128 complexf64 cdouble"))
            return "complex128";
        if (isAmong(word, "float32 single"))
            return complex ? "complex64" : "float32";
        if (isAmong(word, "float64 double"))
            return complex ? "complex128" : "float64";
        if (isAmong(word, "float16 bfloat16 complex32 int8 int16 int32 int64 uint8 uint16 uint32 uint64"))
            return std::string(word);
    }
    return {};
}

bool isWrapper(std::string_view word) {
    const std::string lower = lowered(word.substr(word.rfind('.') + 1));
    return word == "c" || !typeNamedIn(lower).empty() || contains(lower, "complex") || lower.ends_with("array") ||
           lower.ends_with("tensor") ||
           isAmong(lower, "matrix cat list vec vector float cmplx make_float2 make_double2");
}

} // namespace ffti::textio
