#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// Goes through plain text line by line, and adds its arrays to the blocks. What was typed at a prompt holds
/// arguments, not results, so it is read only if there is nothing else.
void readDocument(std::string_view text, const ReadOptions& options, Allowance& allowance, std::vector<Block>& blocks,
                  Notes& notes);

} // namespace ffti::textio
