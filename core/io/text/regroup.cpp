#include "core/io/text/regroup.h"

#include "core/io/text/cursor.h"
#include "core/io/text/labels.h"

namespace ffti::textio {
namespace {

struct Numbered {
    std::string stem;
    std::optional<Index> number;
};

Numbered numberedName(std::string_view name) {
    static const Pattern numbered(R"([ \[(]*(.*?)[ _=:#\[(]*(\d{1,15})[ \])]*$)");
    const Match parts = numbered(name);
    return parts ? Numbered{std::string(parts[1]), integersIn(parts[2])[0]} : Numbered{};
}

/// How many blocks from the first on are its slices.
std::size_t sliceCount(std::span<const Block> blocks) {
    const Block& first = blocks[0];
    const Numbered start = numberedName(first.name());
    static const Pattern sliceName("(?i)(?:.* )?(?:row|slice|page|plane|layer|batch|z)$");
    const bool slice = static_cast<bool>(sliceName(start.stem));
    if (!start.number || *start.number > 1 || !(slice || first.cells.size() == 1) || rankOf(first.shape) == maxRank)
        return 1;
    std::size_t count = 1;
    for (; count < blocks.size(); ++count) {
        const Numbered name = numberedName(blocks[count].name());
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

/// How many equal parts of several rows the blank lines make, or 1.
Index equalParts(const Block& block) {
    const Index parts = std::ssize(block.blankRows) + 1;
    const Index rows = block.blankRows[0];
    for (Index part = 1; part < parts; ++part)
        if (block.blankRows[part - 1] != part * rows)
            return 1;
    return block.shape.size() == 2 && block.gaps.empty() && rows > 1 && parts * rows == block.shape[0] ? parts : 1;
}

bool statesShapeOf(const Block& block, const Block& other) {
    if (block.cells.size() > maxRank || block.cells.size() >= other.cells.size() ||
        (!block.label.empty() && block.cells.size() > 1))
        return false;
    std::vector<double> lengths;
    for (const Cell& cell : block.cells) {
        if (cell.re.notation != Notation::Whole)
            return false;
        lengths.push_back(cell.value.real());
        if (cell.isComplex())
            lengths.push_back(cell.value.imag());
    }
    return std::ranges::equal(lengths, other.shape, [](double a, Index b) { return a == static_cast<double>(b); });
}

} // namespace

void splitAtBlankLines(std::vector<Block>& blocks) {
    std::vector<Block> result;
    for (Block& whole : blocks) {
        Block& block = result.emplace_back(std::move(whole));
        if (block.blankRows.empty())
            continue;
        const Index parts = equalParts(block);
        if (parts == 2 && !block.delimited) {
            block.notes.push_back(
                {"A blank line was read as the border between two arrays. For one array, remove it."});
            block.shape[0] /= 2;
            Block second = block;
            second.heading.clear();
            second.cells.erase(second.cells.begin(), second.cells.begin() + elementCount(block.shape));
            block.cells.resize(second.cells.size());
            result.push_back(std::move(second));
        } else if (parts > 2 && block.shape[1] > 1) {
            block.notes.push_back({"Blank lines were read as the borders between pages. For a matrix, remove them; "
                                   "for several arrays, put a name on each."});
            block.shape = {parts, block.shape[0] / parts, block.shape[1]};
        } else {
            block.notes.push_back(
                {fmt::format("The rows on both sides of a blank line, first after row {}, were read as one array. To "
                             "split them, put a name on that line.",
                             block.blankRows[0]),
                 ReadRemedy{"for pages", ReadSetting::ArrayShape}});
        }
    }
    blocks = std::move(result);
}

void markShapes(std::vector<Block>& blocks) {
    for (std::size_t i = 1; i < blocks.size(); ++i) {
        blocks[i - 1].remark = blocks[i - 1].remark || statesShapeOf(blocks[i - 1], blocks[i]);
        blocks[i].remark = blocks[i].remark || statesShapeOf(blocks[i], blocks[i - 1]);
    }
}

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
            block.heading = numberedName(block.name()).stem;
            block.remark = false;
            block.notes.push_back({note});
            block.table = {};
        }
        rest = rest.subspan(count);
    }
    blocks = std::move(merged);
}

void joinWrappedColumns(std::vector<Block>& blocks) {
    const auto continues = [](const Block& left, const Block& right) {
        if (left.table.names.empty() || right.table.names.size() < 2 || right.table.roles[0] != Role::Indices)
            return false;
        const Numbered last = numberedName(left.table.names.back());
        const Numbered next = numberedName(right.table.names[1]);
        const bool matrices =
            left.shape.size() == 2 && right.shape.size() == 2 && left.gaps.empty() && right.gaps.empty();
        return matrices && left.shape[0] == right.shape[0] && last.number && next.number == *last.number + 1 &&
               next.stem == last.stem;
    };
    for (auto first = blocks.begin(); first != blocks.end(); ++first) {
        const auto last = std::adjacent_find(first, blocks.end(), std::not_fn(continues));
        const std::span pieces(first, last == blocks.end() ? last : last + 1);
        if (pieces.size() > 1)
            *first = sideBySide(pieces);
        blocks.erase(first + 1, first + std::ssize(pieces));
    }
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
        re.notes.push_back(
            pairingNote(fmt::format("'{}' and '{}' were read as the parts of one array.", re.*name, im.*name),
                        "to keep them apart"));
        re.table = {};
        re.*name = meaningOf(re.*name).stem;
    }
    blocks = std::move(merged);
}

} // namespace ffti::textio
