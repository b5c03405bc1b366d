#include "core/io/text/merge.h"

#include "core/io/text/cursor.h"
#include "core/io/text/labels.h"

namespace ffti::textio {
namespace {

struct Numbered {
    std::string stem;
    std::optional<Index> number;
};

Numbered numberedName(const Block& block) {
    const std::string_view name = trimmed(block.name(), " ])");
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    return {std::string(trimmed(name.substr(0, digits), " _=#[(")), Cursor(name.substr(digits)).takeCount()};
}

/// How many blocks from the first on are its slices.
std::size_t sliceCount(std::span<const Block> blocks) {
    const Block& first = blocks[0];
    const Numbered start = numberedName(first);
    const bool slice = isAmong(lowered(start.stem), "row slice page plane layer batch z");
    if (!start.number || *start.number > 1 || !(slice || first.cells.size() == 1) || rankOf(first.shape) == maxRank)
        return 1;
    std::size_t count = 1;
    for (; count < blocks.size(); ++count) {
        const Numbered name = numberedName(blocks[count]);
        if (name.stem != start.stem || name.number != *start.number + static_cast<Index>(count) ||
            blocks[count].shape != first.shape || blocks[count].gaps != first.gaps)
            break;
    }
    return count;
}

bool areParts(const Block& re, const Block& im, std::string Block::*name) {
    const Meaning first = meaningOf(re.*name);
    const Meaning second = meaningOf(im.*name);
    return first.role == Role::Real && second.role == Role::Imaginary && first.stem == second.stem &&
           re.shape == im.shape && re.gaps == im.gaps && !anyComplex(re.cells) && !anyComplex(im.cells);
}

} // namespace

void stackNumbered(std::vector<Block>& blocks) {
    std::vector<Block> merged;
    for (std::span<Block> rest = blocks; !rest.empty();) {
        const std::size_t count = sliceCount(rest);
        if (count == 1) {
            merged.push_back(std::move(rest[0]));
        } else {
            const std::string note =
                fmt::format("'{}' to '{}' were read as one array. To keep them apart, rename them.", rest[0].name(),
                            rest[count - 1].name());
            Block& block = merged.emplace_back(stacked(rest.first(count)));
            block.heading = numberedName(block).stem;
            block.remark = false;
            block.notes.push_back(note);
        }
        rest = rest.subspan(count);
    }
    blocks = std::move(merged);
}

void pairParts(std::vector<Block>& blocks) {
    std::vector<Block> merged;
    for (Block& im : blocks) {
        const auto name =
            !merged.empty() && areParts(merged.back(), im, &Block::label) ? &Block::label : &Block::heading;
        if (merged.empty() || !areParts(merged.back(), im, name)) {
            merged.push_back(std::move(im));
            continue;
        }
        Block& re = merged.back();
        std::ranges::transform(re.cells, im.cells, re.cells.begin(), paired);
        re.notes.push_back(fmt::format("'{}' and '{}' were read as the parts of one array. To keep them apart, use "
                                       "--pairing none.",
                                       re.*name, im.*name));
        re.*name = meaningOf(re.*name).stem;
    }
    blocks = std::move(merged);
}

} // namespace ffti::textio
