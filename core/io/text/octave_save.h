#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Whether the text begins as Octave's `save` writes it, with "# name:" and "# type:" lines.
bool isOctaveSave(std::string_view text);
/// Its numeric variables, those inside structs and cells too.
std::vector<Block> readOctaveSave(std::string_view text, Allowance& allowance);

} // namespace ffti::textio
