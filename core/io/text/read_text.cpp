#include "core/io/text/read_text.h"

#include "core/io/text/cursor.h"
#include "core/io/text/decimal_comma.h"
#include "core/io/text/document.h"
#include "core/io/text/octave_save.h"
#include "core/io/text/plain_text.h"
#include "core/io/text/printing.h"
#include "core/io/text/regroup.h"
#include "core/support/text.h"

#include <map>

namespace ffti {
namespace {

using namespace textio;

/// A single row or column is 1-D.
void flattenVector(Block& block) {
    for (const int axis : {1, 0}) {
        if (block.shape.size() != 2 || block.shape[axis] != 1)
            continue;
        // An ellipsis after a single row may stand for more rows, or for the rest of the list.
        const auto gap = std::ranges::find(block.gaps, axis, &Gap::axis);
        if (gap != block.gaps.end() && (block.gaps.size() > 1 || block.declaredShape.size() > 1))
            continue;
        block.shape.erase(block.shape.begin() + axis);
        for (Gap& kept : block.gaps)
            kept = {0, kept.axis == axis ? block.shape[0] : kept.before};
    }
    if (block.shape.size() == 1 && block.declaredShape.size() == 2)
        block.declaredShape = squeezed(block.declaredShape);
}

/// Leaves out the numbers in sentences and settings, if there is anything else.
void dropRemarks(std::vector<Block>& blocks, std::vector<std::string>& notes) {
    const bool anyArray = !std::ranges::all_of(blocks, &Block::remark);
    const auto unwanted = [&](const Block& block) { return block.remark && (anyArray || block.sentence); };
    const auto first = std::ranges::find_if(blocks, unwanted);
    if (first == blocks.end())
        return;
    const Index line = first->line;
    const bool more = std::ranges::any_of(blocks, [&](const Block& b) { return unwanted(b) && b.line != line; });
    notes.push_back(fmt::format("The numbers among the words of line {}{} were left out.", line,
                                more ? ", and of later lines like it," : ""));
    std::erase_if(blocks, unwanted);
}

std::vector<Block> blocksOf(std::string_view text, Pairing pairing, Allowance& allowance,
                            std::vector<std::string>& notes) {
    if (isOctaveSave(text))
        return readOctaveSave(text, allowance);
    Document document = readDocument(text, pairing, Commands::Skip, allowance);
    if (document.skippedCommands && std::ranges::all_of(document.blocks, &Block::remark))
        document = readDocument(text, pairing, Commands::Read, allowance);
    else if (document.commandLine > 0)
        notes.push_back(fmt::format("Line {} is a command, so its numbers were left out. To read them, paste them "
                                    "alone.",
                                    document.commandLine));
    std::vector<Block> blocks = std::move(document.blocks);
    splitAtBlankLines(blocks);
    std::ranges::for_each(blocks, flattenVector);
    markShapes(blocks);
    stackNumbered(blocks);
    dropRemarks(blocks, notes);
    stackNumbered(blocks); // Their headings may have stood between them as remarks.
    if (pairing == Pairing::Auto)
        pairParts(blocks);
    return blocks;
}

/// Python's (1, 2) may be a tuple.
void settlePairs(Block& block, Pairing pairing) {
    if (!block.pairs)
        return;
    if (pairing != Pairing::None || rankOf(block.shape) == maxRank) {
        block.notes.emplace_back("Each (a, b) was read as a complex value. For two reals, use --pairing none.");
        return;
    }
    Cells parts;
    reserveMore(parts, 2 * std::ssize(block.cells));
    for (const Cell& cell : block.cells) {
        parts.push_back({cell.value.real(), cell.re, {}});
        parts.push_back({cell.value.imag(), cell.im, {}});
    }
    block.cells = std::move(parts);
    block.shape.push_back(2);
}

/// C has no complex literals: "fftw_complex x[2] = {{1, 2}, {3, 4}}".
void pairDeclaredComplex(Block& block) {
    if (block.shape.size() < 2 || block.shape.back() != 2 || !block.gaps.empty() ||
        !contains(lowered(block.name()), "complex") || anyComplex(block.cells))
        return;
    block.shape.pop_back();
    for (std::size_t i = 0; 2 * i < block.cells.size(); ++i)
        block.cells[i] = paired(block.cells[2 * i], block.cells[2 * i + 1]);
    block.cells.resize(block.cells.size() / 2);
}

template <typename T>
Array valuesAs(const Block& block) {
    ArrayBuilder<T> values(block.shape);
    std::ranges::transform(block.cells, values.data(), [](const Cell& cell) { return elementCast<T>(cell.value); });
    return values.finish();
}

void fillToDeclaredShape(FoundArray& found, const Block& block, Allowance& allowance) {
    const Shape& declared = block.declaredShape;
    if (declared.empty() || declared == block.shape || (block.gaps.empty() && declared.size() != block.shape.size()))
        return;
    if (!block.gaps.empty()) {
        allowance.spend(declared, found.dataset.values.size(), block.line);
        if (auto filled = withGapsFilled(found.dataset, declared)) {
            found.dataset = std::move(*filled);
            return;
        }
    }
    found.notes.push_back(fmt::format("The text declares the shape {}, but shows {}. Check that it was copied whole.",
                                      formatShape(declared), formatShape(block.shape)));
}

FoundArray toFoundArray(Block block, Pairing pairing, Allowance& allowance) {
    if (pairing == Pairing::Auto)
        pairDeclaredComplex(block);
    flattenVector(block);
    settlePairs(block, pairing);
    if (block.declaredShape.empty() && block.shape.size() == 1 && block.gaps == std::vector{Gap{0, block.shape[0]}}) {
        block.gaps.clear();
        block.notes.emplace_back("The list ends with an ellipsis, so these are only its first values.");
    }
    const bool complex = anyComplex(block.cells);
    if (!complex && pairing == Pairing::Auto && block.shape.size() > 1 && block.shape.back() == 2)
        block.notes.emplace_back("The last axis has length 2, and was read as reals. For real and imaginary parts, use "
                                 "--pairing interleaved.");
    if (complex && (block.declaredType == "float32" || block.declaredType == "float64"))
        block.declaredType = block.declaredType == "float32" ? "complex64" : "complex128";

    FoundArray found{{complex ? valuesAs<Complex>(block) : valuesAs<double>(block), block.name(), printingOf(block)},
                     {},
                     "text",
                     block.declaredType.empty() ? "decimal" : block.declaredType,
                     std::move(block.notes)};
    if (const Index missing = found.dataset.missingCount(); missing > 0)
        found.notes.push_back(fmt::format("{} empty, NA or skipped, and read as missing.",
                                          missing == 1 ? "One cell is" : fmt::format("{} cells are", missing)));
    fillToDeclaredShape(found, block, allowance);
    if (!found.dataset.printing->gaps.empty())
        found.notes.emplace_back("An ellipsis left out an unknown number of cells. To place the rest, give the whole "
                                 "shape with --read-shape.");
    return found;
}

/// An array's name is its key if that picks no other array.
void assignKeys(std::vector<FoundArray>& arrays) {
    std::map<std::string, int> uses;
    for (const FoundArray& array : arrays)
        ++uses[array.dataset.name];
    for (std::size_t i = 0; i < arrays.size(); ++i) {
        const std::string& name = arrays[i].dataset.name;
        const bool usable = uses[name] == 1 && !std::ranges::all_of(name, isDigit) && !contains(name, ":");
        arrays[i].key = usable ? name : std::to_string(i + 1);
    }
}

} // namespace

std::vector<FoundArray> readText(std::string_view text, Pairing pairing, Index cellsLeftOut) {
    if (std::ssize(text) > maxTextBytes)
        throw Error("the text is too large: the limit is {}; save the array as NPY",
                    formatBytes(static_cast<double>(maxTextBytes)));
    std::vector<std::string> notes;
    const std::optional<std::string> plain = withPlainCharacters(text);
    text = plain ? std::string_view(*plain) : text;
    const std::optional<std::string> respelled = withDecimalPoints(text, notes);
    text = respelled ? std::string_view(*respelled) : text;

    Allowance allowance(cellsLeftOut);
    std::vector<FoundArray> arrays;
    for (Block& block : blocksOf(text, pairing, allowance, notes)) {
        block.notes.insert(block.notes.end(), notes.begin(), notes.end());
        arrays.push_back(toFoundArray(std::move(block), pairing, allowance));
    }
    if (arrays.empty() && trimmed(text, " \t\n").empty())
        throw Error("the text is empty");
    if (arrays.empty())
        throw Error("the text has no numbers that form an array; it begins '{}'", excerpt(trimmed(text, " \t\n")));
    assignKeys(arrays);
    return arrays;
}

} // namespace ffti
