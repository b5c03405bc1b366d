#include "core/libraries/fix.h"

#include "core/libraries/code/numpy_code.h"
#include "core/libraries/code/plain_words.h"
#include "core/libraries/code/syntax.h"
#include "core/libraries/fft_library.h"

#include <algorithm>

namespace ffti {
namespace {

using namespace libraries;

/// Only a spelt-out list of indices is longer than this, and it would bury the rest of the paragraph.
constexpr std::size_t longestQuotedCode = 1000;

void addSentence(std::string& paragraph, const std::string& sentence) {
    paragraph = sentences({paragraph, sentence});
}

std::string conversionCode(const std::vector<ConversionStep>& steps, std::string (*convert)(const ConversionStep&)) {
    std::string code;
    for (const ConversionStep& step : steps)
        code += convert(step);
    return code;
}

std::string conversionText(const std::vector<ConversionStep>& steps, const FftLibrary& library) {
    if (library.convert == nullptr)
        return conversionInWords(steps);
    const std::string code = conversionCode(steps, library.convert);
    if (code.size() > longestQuotedCode)
        return conversionInWords(steps);
    return quotedCode(code);
}

std::string repairSentence(const Transform& transform, const FftLibrary& library) {
    const std::string how =
        library.repair != nullptr ? quotedCode(library.repair(transform)) : repairInWords(transform);
    return "Before the transform, make its input Hermitian: " + how + ".";
}

std::string callSentences(const Transform& transform, const LibraryCall& call) {
    std::string text = call.code.empty() ? "The intended transform is " + transformInWords(transform)
                                         : "The intended transform of x is " + quotedCode(call.code);
    if (!text.ends_with(";`"))
        text += '.';
    addSentence(text, call.note);
    return text;
}

std::string hintsFor(const std::vector<std::string>& causes, const FftLibrary& library) {
    std::string text;
    for (const std::string& cause : causes) {
        const auto hint = library.hints.find(cause);
        if (hint != library.hints.end() && text.find(hint->second) == std::string::npos)
            addSentence(text, hint->second);
    }
    return text;
}

std::string codeFor(const Remedy& remedy, const LibraryCall& call, const FftLibrary& library) {
    if (call.code.empty())
        return {};
    std::string code;
    if (remedy.repairsInput && library.repair != nullptr)
        code = library.repair(remedy.intended);
    else if (remedy.repairsInput)
        code = fmt::format("{} {}\n", library.comment, repairSentence(remedy.intended, library));
    code += call.code;
    if (!call.note.empty())
        code += fmt::format("{} {}\n", library.comment, call.note);
    return code;
}

std::string withoutLastNewline(std::string code) {
    if (code.ends_with('\n'))
        code.pop_back();
    return code;
}

} // namespace

Fix fixOf(const Remedy& remedy, std::string_view libraryName) {
    const FftLibrary& library = findLibrary(libraryName.empty() ? genericLibrary : libraryName, "library");
    const LibraryCall call = library.call != nullptr ? library.call(remedy.intended) : LibraryCall{};
    const auto steps = remedy.conversion ? stepsOf(*remedy.conversion) : std::vector<ConversionStep>{};

    std::string text;
    for (const std::string& step : remedy.steps)
        addSentence(text, step);
    if (remedy.repairsInput)
        addSentence(text, repairSentence(remedy.intended, library));
    if (remedy.changesCall || remedy.repairsInput)
        addSentence(text, callSentences(remedy.intended, call));
    const bool convertingIsAll = text.empty();
    addSentence(text, hintsFor(remedy.causes, library));
    if (!steps.empty())
        addSentence(text, fmt::format("{} the result that you have: {}.", convertingIsAll ? "Convert" : "Or convert",
                                      conversionText(steps, library)));

    return {.text = text,
            .code = withoutLastNewline(codeFor(remedy, call, library)),
            .convert = withoutLastNewline(conversionCode(steps, numpyStep))};
}

} // namespace ffti
