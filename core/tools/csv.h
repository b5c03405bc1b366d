#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ffti {

using CsvRow = std::vector<std::string>;

/// One line. Cells are quoted where they need it, and text that a spreadsheet would run as a formula stays text.
std::string csvLine(const CsvRow& cells);

/// The rows that aren't empty.
std::vector<CsvRow> parseCsv(std::string_view text, char separator);

} // namespace ffti
