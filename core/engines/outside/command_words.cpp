#include "core/engines/outside/command_words.h"

#include "core/support/error.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ffti {
namespace {

bool isPlaceholder(std::string_view name) {
    constexpr std::array<std::string_view, 5> plain{"in", "out", "in.npy", "out.npy", "shape"};
    const bool isLength = name.size() == 2 && name[0] == 'n' && name[1] >= '0' && name[1] <= '9';
    return isLength || std::ranges::count(plain, name) > 0;
}

/// `rest` starts at a letter outside quotes. What was meant for a shell, or to be filled in, would reach the program as
/// it stands, and the program would take the blame.
void refuseUnexpanded(std::string_view rest) {
    if (std::string_view("<>|;&`$").find(rest.front()) != std::string_view::npos)
        throw Error("the command runs without a shell, so '{}' has no meaning: quote it, or wrap the command in "
                    "sh -c '...'. Without {{in}} and {{out}}, the data is on standard input and output already",
                    rest.front());
    const auto end = rest.find('}');
    if (rest.front() != '{' || end == std::string_view::npos)
        return;
    if (const std::string_view name = rest.substr(1, end - 1); !isPlaceholder(name))
        throw Error("the command has the unknown placeholder {{{}}}: use {{in}}, {{out}}, {{in.npy}}, {{out.npy}}, "
                    "{{shape}} or {{n0}}, {{n1}} and so on, or quote it",
                    name);
}

} // namespace

std::vector<std::string> splitCommand(std::string_view command) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const char letter = command[at];
        if (quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n')) {
            inWord = false;
            continue;
        }
        if (quote == 0)
            refuseUnexpanded(command.substr(at));
        if (!std::exchange(inWord, true))
            words.emplace_back();
        const char next = at + 1 < command.size() ? command[at + 1] : '\0';
        const bool isEscapable = quote == 0 ? next != 0 : quote == '"' && (next == '"' || next == '\\');
        if (letter == '\\' && isEscapable)
            words.back() += command[++at];
        else if (quote == 0 && (letter == '\'' || letter == '"'))
            quote = letter;
        else if (letter == quote)
            quote = 0;
        else
            words.back() += letter;
    }
    if (quote != 0)
        throw Error("the command has a {} that is never closed", quote);
    if (words.empty())
        throw Error("the command is empty");
    return words;
}

std::string quotedForShell(const std::string& word) {
    constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@";
    if (!word.empty() && word.find_first_not_of(harmless) == std::string::npos)
        return word;
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return quoted + "'";
}

} // namespace ffti
