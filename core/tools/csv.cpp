#include "core/tools/csv.h"

#include <algorithm>
#include <utility>

namespace ffti {

std::string csvLine(const CsvRow& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        const bool quoted = cell.find_first_of(",;\"\r\n") != cell.npos;
        line += &cell == cells.data() ? "" : ",";
        line += quoted ? "\"" : "";
        line += cell.find_first_of("=+-@") == 0 ? "'" : "";
        for (const char letter : cell)
            line.append(letter == '"' ? 2 : 1, letter);
        line += quoted ? "\"" : "";
    }
    return line + '\n';
}

std::vector<CsvRow> parseCsv(std::string_view text, char separator) {
    std::vector<CsvRow> rows;
    CsvRow row(1);
    bool quoted = false;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        if (i == text.size() || (!quoted && (text[i] == '\n' || text[i] == '\r'))) {
            if (!std::ranges::all_of(row, &std::string::empty))
                rows.push_back(row);
            row.assign(1, {});
        } else if (quoted && text.substr(i).starts_with("\"\"")) {
            row.back() += text[i++];
        } else if (text[i] == '"') {
            quoted = !quoted;
        } else if (!quoted && text[i] == separator) {
            row.emplace_back();
        } else {
            row.back() += text[i];
        }
    }
    return rows;
}

} // namespace ffti
