#pragma once

#include "core/io/read.h"

namespace ffti {

/// Every array in UTF-8 text, as consoles print it and spreadsheets save it; never none.
/// Pairing::Auto infers index columns and re, im columns, and notes it. Any other pairing leaves bare columns as a
/// real table, for the caller to pair. Throws an Error that names the line.
std::vector<FoundArray> readText(std::string_view text, Pairing pairing = Pairing::Auto);

} // namespace ffti
