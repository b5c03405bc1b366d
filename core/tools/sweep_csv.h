#pragma once

#include "core/tools/sweep.h"

#include <filesystem>

namespace ffti {

/// A header, then a row for each point that holds all of it. Times are in seconds.
std::string sweepCsv(const Sweep& sweep);

/// Reads that back, also after a spreadsheet has saved it. Throws an Error that names the row.
Sweep parseSweepCsv(std::string_view text);
Sweep readSweepCsv(const std::filesystem::path& path);

} // namespace ffti
