#include "core/engines/outside/transcript.h"

namespace ffti {

void Transcript::append(std::string_view more) {
    constexpr std::size_t mostKept = 16 << 10;
    const std::scoped_lock lock(lock_);
    for (const char letter : more)
        if (static_cast<unsigned char>(letter) >= ' ' || letter == '\n' || letter == '\t')
            text_ += letter;
    if (text_.size() > mostKept)
        text_.replace(0, text_.size() - mostKept, "...");
}

void Transcript::clear() {
    const std::scoped_lock lock(lock_);
    text_.clear();
}

std::string Transcript::text() const {
    const std::scoped_lock lock(lock_);
    return text_;
}

std::string Transcript::lastLine() const {
    constexpr std::size_t longest = 240;
    std::string all = text();
    all.erase(all.find_last_not_of(" \t\n.") + 1);
    return all.substr(all.rfind('\n') + 1, longest);
}

} // namespace ffti
