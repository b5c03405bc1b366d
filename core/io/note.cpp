#include "core/io/note.h"

#include <cctype>

namespace ffti {

std::string worded(const ReadNote& note, const RemedyWording& wording) {
    if (!note.remedy)
        return note.text;
    std::string purpose = note.remedy->purpose;
    purpose[0] = static_cast<char>(std::toupper(purpose[0]));
    return fmt::format("{} {}, use {}.", note.text, purpose, wording(*note.remedy));
}

std::string worded(const ReadError& error, const RemedyWording& wording) {
    return fmt::format("{}; {}, use {}", error.what(), error.remedy().purpose, wording(error.remedy()));
}

} // namespace ffti
