#include "core/io/text/header.h"

namespace ffti::textio {
namespace {

/// Up to the next delimiter outside quotation marks and parentheses, and past it.
std::string_view takeField(Cursor& cursor, char delimiter) {
    bool quoted = false;
    bool enclosed = false;
    const std::string_view field = cursor.takeWhile([&](char c) {
        quoted = quoted != (c == '"');
        enclosed = !quoted && (c == '(' || (enclosed && c != ')'));
        return c != delimiter || quoted || enclosed;
    });
    return trimmed(field, " \t\"'");
}

bool nameOneValue(const std::string& first, const std::string& second) {
    return areParts(first, second) || areParts(second, first) ||
           (isMagnitude(meaningOf(first).role) && isPhase(meaningOf(second).role));
}

} // namespace

Header::Header(std::string_view line) {
    static const Pattern word(R"(\s*(\S+))");
    static const Pattern words(R"(\s*(\S+(?: \S+)*))");
    constexpr std::size_t longest = 1 << 20;
    if (line.size() > longest)
        return;
    if (line.starts_with("# ") || line.starts_with("% "))
        line.remove_prefix(2);
    for (const char delimiter : {';', '\t', ',', '|'}) {
        for (Cursor cursor(trimmed(line, " ")); !cursor.atEnd(); cursor.skip())
            names_.push_back(excerpt(takeField(cursor, delimiter)));
        while (!names_.empty() && names_.back().empty())
            names_.pop_back();
        if (std::ssize(names_) - std::ranges::count(names_, "") > 1) {
            delimiter_ = delimiter;
            break;
        }
        names_.clear();
    }
    aligned_ = contains(trimmed(line), "  ");
    for (Cursor cursor(isDelimited() ? "" : line); const Match name = cursor.take(aligned_ ? words : word);)
        names_.push_back(excerpt(name[1]));
    namesParts_ = std::ranges::adjacent_find(names_, nameOneValue) != names_.end();
}

void Header::addUnits(const Header& units) {
    for (std::size_t i = 0; i < std::min(names_.size(), units.names_.size()); ++i)
        if (const Role role = meaningOf(names_[i]).role; role == Role::Magnitude || role == Role::Phase)
            names_[i] = excerpt(names_[i] + ' ' + units.names_[i]);
}

bool Header::readFields(std::string_view line, Row& row) const {
    if (!isDelimited())
        return false;
    row.restart(row.line, line);
    Index used = 0;
    Index numbers = 0;
    Cursor cursor(line);
    do {
        const std::string_view text = takeField(cursor, delimiter_);
        Cursor field(text);
        const bool isUnit = numbers > 0 && (text == "i" || text == "-i");
        const auto value = takeValue(field, isUnit ? Context::Literal : Context::Line);
        const bool number = value && field.atEnd() && !(text[0] == '(' && maybeNegative(text));
        row.cells.push_back(number ? value->cell : Cell{});
        row.texts.push_back(number || text == "-" ? std::string_view() : text);
        numbers += number ? 1 : 0;
        used = text.empty() ? used : row.width();
    } while (cursor.take(delimiter_));
    // A note may stand to the right of the last column.
    const Index columns = std::ssize(names_);
    for (; used > columns && row.cells[used - 1].isMissing(); --used)
        row.note = row.texts[used - 1].empty() ? row.note : row.texts[used - 1];
    // Tabs that only align leave empty fields where the header has none.
    if ((numbers == 0 && columns > 1) || used > columns || row.width() < columns)
        return false;
    row.cells.resize(columns);
    row.texts.resize(columns);
    row.fields.push_back({.count = columns});
    row.delimited = true;
    return true;
}

std::vector<std::string> Header::namesFor(Index columns, bool counts) const {
    std::vector<std::string> names = names_;
    if (isDelimited() && std::ssize(names) > columns)
        std::erase(names, "");
    // Two words above two columns are more often a title, like "frequency domain".
    const bool indexed = counts && !names.empty() && meaningOf(names[0]).role == Role::Indices;
    if (!isDelimited() && !aligned_ && !indexed && !namesParts())
        return {};
    if (counts && !indexed && std::ssize(names) == columns - 1)
        names.insert(names.begin(), "");
    return std::ssize(names) == columns ? names : std::vector<std::string>();
}

} // namespace ffti::textio
