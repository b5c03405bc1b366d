#include "core/io/text/labels.h"
#include "core/io/text/reading.h"
#include "core/io/text/value.h"

namespace ffti::textio {
namespace {

/// The groups are a name's stem and its number.
const Pattern numberedName(R"([ \[(]*(.*?)[ _=:#\[(]*(\d{1,15})[ \])]*$)");

/// Replaces each run of neighbours with one block. `continues` takes the run so far and the block after it.
void joinRuns(std::vector<Block>& blocks, const auto& continues, const auto& join) {
    std::vector<Block> joined;
    for (std::span<Block> rest = blocks; !rest.empty();) {
        std::size_t count = 1;
        while (count < rest.size() && continues(rest.first(count), rest[count]))
            ++count;
        joined.push_back(count == 1 ? std::move(rest[0]) : join(rest.first(count)));
        rest = rest.subspan(count);
    }
    blocks = std::move(joined);
}

bool countsOn(std::string_view name, std::string_view nextName) {
    const Match last = numberedName(name);
    const Match next = numberedName(nextName);
    return numberIn(next[2]) == numberIn(last[2]) + 1 && next[1] == last[1];
}

/// "Row 0" and "Row 1", or the values x0 and x1.
bool isNextSlice(std::span<const Block> run, const Block& next) {
    static const Pattern sliceName("(?i)(?:.* )?(?:row|slice|page|plane|layer|batch|z)$");
    const Match start = numberedName(run[0].name());
    if (numberIn(start[2]) > 1 || (!sliceName(start[1]) && next.cells.size() > 1) || rankOf(next.shape) >= usualRank)
        return false;
    return countsOn(run.back().name(), next.name()) && next.shape == run[0].shape && next.gaps == run[0].gaps;
}

Block stackedSlices(std::span<Block> run) {
    run[0].notes.add("'{}' to '{}' were read as one array. To keep them apart, rename them.", run.front().name(),
                     run.back().name());
    Block block = stacked(run);
    block.heading = std::string(numberedName(block.name())[1]);
    block.remark = false;
    return block;
}

/// A wide data frame wraps into tables: X1 X2 X3, then X4 X5.
bool hasNextColumns(std::span<const Block> run, const Block& right) {
    const Block& left = run.back();
    if (left.table.names.empty() || right.table.names.size() < 2 || right.table.roles[0] != Role::Indices)
        return false;
    if (left.shape.size() != 2 || right.shape.size() != 2 || !left.gaps.empty() || !right.gaps.empty())
        return false;
    return left.shape[0] == right.shape[0] && countsOn(left.table.names.back(), right.table.names[1]);
}

bool shareStem(const std::string& re, const std::string& im) {
    return areParts(re, im) && meaningOf(re).stem == meaningOf(im).stem;
}

bool isImaginaryPart(std::span<const Block> run, const Block& im) {
    const Block& re = run[0];
    return run.size() == 1 && (shareStem(re.label, im.label) || shareStem(re.heading, im.heading)) &&
           re.shape == im.shape && re.gaps == im.gaps && !anyComplex(re.cells) && !anyComplex(im.cells);
}

Block pairedParts(std::span<Block> parts) {
    const auto name = shareStem(parts[0].label, parts[1].label) ? &Block::label : &Block::heading;
    Block block = std::move(parts[0]);
    std::ranges::transform(block.cells, parts[1].cells, block.cells.begin(), paired);
    block.notes.add(unpaired("to keep them apart"), "'{}' and '{}' were read as the parts of one array.", block.*name,
                    parts[1].*name);
    block.table = {};
    block.*name = meaningOf(block.*name).stem;
    return block;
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
        (!block.label.empty() && !sizeLabel(block.label) && block.cells.size() > 1))
        return false;
    std::vector<double> lengths;
    for (const Cell& cell : block.cells) {
        if (cell.re.notation != Notation::Whole)
            return false;
        lengths.push_back(cell.value.real());
        if (cell.isComplex())
            lengths.push_back(cell.value.imag());
    }
    if (other.partsLast && lengths.size() < other.shape.size())
        lengths.push_back(2);
    return std::ranges::equal(lengths, other.shape, [](double a, Index b) { return a == static_cast<double>(b); });
}

/// Blank lines that cut a table into equal parts stand between two arrays, or between three or more pages.
void splitAtBlankLines(std::vector<Block>& blocks) {
    std::vector<Block> result;
    for (Block& whole : blocks) {
        Block& block = result.emplace_back(std::move(whole));
        if (block.blankRows.empty())
            continue;
        const Index parts = equalParts(block);
        if (parts == 2 && !block.delimited) {
            block.notes.add("A blank line was read as the border between two arrays. For one array, remove it.");
            block.shape[0] /= 2;
            Block second = block;
            second.heading.clear();
            second.cells.erase(second.cells.begin(), second.cells.begin() + elementCount(block.shape));
            block.cells.resize(second.cells.size());
            result.push_back(std::move(second));
        } else if (parts > 2 && block.shape[1] > 1) {
            block.notes.add("Blank lines were read as the borders between pages. For a matrix, remove them; for "
                            "several arrays, put a name on each.");
            block.shape = {parts, block.shape[0] / parts, block.shape[1]};
        } else {
            block.notes.add({"for pages", ReadSetting::ArrayShape},
                            "The rows on both sides of a blank line, first after row {}, were read as one array. To "
                            "split them, put a name on that line.",
                            block.blankRows[0]);
        }
    }
    blocks = std::move(result);
}

/// Leaves out the numbers in sentences and settings, if there is anything else.
void dropRemarks(Reading& reading) {
    std::vector<Block>& blocks = reading.blocks;
    const bool anyArray = !std::ranges::all_of(blocks, &Block::remark);
    const auto unwanted = [&](const Block& block) { return block.remark && (anyArray || block.sentence); };
    const auto first = std::ranges::find_if(blocks, unwanted);
    if (first == blocks.end())
        return;
    Cursor lines(reading.text);
    for (Index line = 1; line < first->line; ++line)
        lines.takeLine();
    const bool more = std::ranges::any_of(blocks, [&](const Block& b) { return unwanted(b) && b.line != first->line; });
    reading.notes.add("The numbers in '{}' on line {}{} were left out.", excerpt(lines.restOfLine()), first->line,
                      more ? ", and on later lines like it," : "");
    std::erase_if(blocks, unwanted);
}

} // namespace

void regroup(Reading& reading) {
    std::vector<Block>& blocks = reading.blocks;
    std::ranges::stable_sort(blocks, {}, &Block::line);
    joinRuns(blocks, hasNextColumns, sideBySide);
    splitAtBlankLines(blocks);
    std::ranges::for_each(blocks, flattenVector);
    for (std::size_t i = 1; i < blocks.size(); ++i) { // A "(2, 3)" may only repeat its neighbour's shape.
        blocks[i - 1].remark = blocks[i - 1].remark || statesShapeOf(blocks[i - 1], blocks[i]);
        blocks[i].remark = blocks[i].remark || statesShapeOf(blocks[i], blocks[i - 1]);
    }
    joinRuns(blocks, isNextSlice, stackedSlices);
    dropRemarks(reading);
    joinRuns(blocks, isNextSlice, stackedSlices); // Their headings may have stood between them as remarks.
    if (reading.options.pairing == Pairing::Auto)
        joinRuns(blocks, isImaginaryPart, pairedParts);
}

} // namespace ffti::textio
