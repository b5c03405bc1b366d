#include "core/engines/outside/command_words.h"

#include "core/support/error.h"

#include <utility>

namespace ffti {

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
