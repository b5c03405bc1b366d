#pragma once

#include "core/io/text/block.h"

namespace ffti::textio {

/// What to do with the lines that were typed at a prompt. Their numbers are arguments, not results.
enum class Commands { Skip, Read };

struct Document {
    /// In the order of their first lines.
    std::vector<Block> blocks;
    bool skippedCommands = false;
    /// The first command with a list of numbers that was skipped, or 0.
    Index commandLine = 0;
};

/// Goes through plain text line by line, and decides where each array begins and ends.
Document readDocument(std::string_view text, const ReadOptions& options, Commands commands, Allowance& allowance);

} // namespace ffti::textio
