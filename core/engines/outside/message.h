#pragma once

#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstddef>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

// What is said to a host of the user's code, and to another machine. A message is one line, "VERB KEY=VALUE ...
// bytes=N", and then N bytes. It needs only the standard library, so that the routine host starts at once.
namespace ffti {

/// The other end said something that is no message, or not the one that was due.
struct Nonsense : std::runtime_error {
    Nonsense() : std::runtime_error("the message makes no sense") {}
};

struct Message {
    static constexpr std::size_t longestLine = 4096;

    std::string verb;
    /// No key or value holds a space.
    std::map<std::string, std::string> fields;
    std::string payload;

    std::string line() const {
        std::string words = verb;
        for (const auto& [key, value] : fields)
            words.append(" ").append(key).append("=").append(value);
        return words + " bytes=" + std::to_string(payload.size()) + '\n';
    }

    /// The payload is left empty; the field `bytes` has its size.
    static Message fromLine(const std::string& line) {
        Message message;
        std::istringstream words(line);
        words >> message.verb;
        for (std::string word; words >> word;) {
            const auto equals = word.find('=');
            if (equals == std::string::npos)
                throw Nonsense();
            message.fields[word.substr(0, equals)] = word.substr(equals + 1);
        }
        return message;
    }

    const std::string& text(const std::string& key) const {
        const auto found = fields.find(key);
        if (found == fields.end())
            throw Nonsense();
        return found->second;
    }

    template <typename Number = std::size_t>
    Number number(const std::string& key) const {
        const std::string& digits = text(key);
        Number value{};
        const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (problem != std::errc() || end != digits.data() + digits.size())
            throw Nonsense();
        return value;
    }
};

// For the answering end, which has nothing else to do and may block.

inline bool readExactly(int file, char* into, std::size_t count) {
    while (count > 0) {
        const auto got = TEMP_FAILURE_RETRY(read(file, into, count));
        if (got <= 0)
            return false;
        into += got;
        count -= static_cast<std::size_t>(got);
    }
    return true;
}

/// Without its payload. Nothing once the other end has gone.
inline std::optional<Message> readMessageLine(int file) {
    std::string line;
    for (char letter = 0; readExactly(file, &letter, 1); line += letter) {
        if (letter == '\n')
            return Message::fromLine(line);
        if (line.size() > Message::longestLine)
            throw Nonsense();
    }
    return std::nullopt;
}

/// A failure shows in the next read.
inline void writeMessage(int file, const Message& message) {
    const std::string line = message.line();
    for (std::string_view rest : {std::string_view(line), std::string_view(message.payload)}) {
        while (!rest.empty()) {
            const auto put = TEMP_FAILURE_RETRY(write(file, rest.data(), rest.size()));
            if (put <= 0)
                return;
            rest.remove_prefix(static_cast<std::size_t>(put));
        }
    }
}

} // namespace ffti
