#include "core/io/text/read_text.h"

#include "core/io/text/labels.h"
#include "core/io/text/reading.h"
#include "core/support/text.h"

#include <map>

namespace ffti {
namespace {

using namespace textio;

constexpr std::size_t maxShownBytes = 1 << 16;

void findBlocks(Reading& reading) {
    if (readOctaveSave(reading))
        return;
    uncoverComments(reading);
    blankQuotedCharacters(reading);
    blankMargins(reading);
    if (readOctaveSave(reading)) // It may have stood behind a log's prefix.
        return;
    if (!reading.options.hexType.empty())
        reading.unmasked = reading.text;
    takeDumps(reading);
    if (reading.options.hexType.empty()) {
        respellDecimalCommas(reading);
        refuseHexWords(reading);
    } else {
        maskHexWords(reading);
    }
    readDocument(reading);
    regroup(reading);
}

std::vector<std::pair<Index, Index>> numbersOf(const Block& block, std::string_view text, Index shownBytes) {
    static const Pattern number(R"([-+]?[\w.#]+(?:(?<=[eEdDpP])[-+]\d+\w*)?)");
    std::vector<std::pair<Index, Index>> numbers;
    for (const Cell& cell : block.words.empty() ? block.cells : block.words)
        for (const std::uint32_t address : {cell.re.address, cell.im.address})
            if (const Index offset = address - addressOf(text.data()); address != 0 && offset < shownBytes)
                numbers.emplace_back(offset, number(text.substr(offset, shownBytes - offset))[0].size());
    return numbers;
}

/// C has no complex literals: {{1, 2}, {3, 4}, {5, 6}}, or out[k][0] and out[k][1].
void pairLastAxis(Block& block) {
    const bool declared = static_cast<bool>(complexTypeName(block.name()));
    const bool gapInPair = std::ranges::count(block.gaps, rankOf(block.shape) - 1, &Gap::axis) > 0;
    if (block.shape.size() < 2 || gapInPair || !(declared || block.partsLast))
        return;
    block.shape.pop_back();
    pairNeighbours(block.cells);
    block.pairs = !declared;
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
    found.notes.push_back({fmt::format("The text declares the shape {}, but shows {}. Check that it was copied whole.",
                                       formatShape(declared), formatShape(block.shape))});
}

FoundArray toFoundArray(Block block, Pairing pairing, Allowance& allowance) {
    const bool mayHoldParts = block.shape.back() == 2 && !anyComplex(block.cells);
    if (pairing == Pairing::Auto && mayHoldParts)
        pairLastAxis(block);
    if (rankOf(block.shape) > maxRank + (mayHoldParts ? 1 : 0))
        throw tooManyAxes(block.line);
    if (rankOf(block.shape) > maxRank && pairing != Pairing::Interleaved)
        throw ReadError(tooManyAxes(block.line),
                        {"if the last holds real and imaginary parts", ReadSetting::PartPairing, "interleaved"});
    flattenVector(block);
    if (block.declaredShape.size() > 2 && block.gaps.empty() && squeezed(block.declaredShape) == squeezed(block.shape))
        block.shape = block.declaredShape;
    if (block.pairs && pairing == Pairing::None && rankOf(block.shape) < maxRank) { // Python's (1, 2) may be a tuple.
        Cells parts;
        for (const Cell& cell : block.cells)
            parts.insert(parts.end(), {cell.realPart(), cell.imaginaryPart()});
        block.cells = std::move(parts);
        block.shape.push_back(2);
    } else if (block.pairs) {
        block.notes.add(unpaired("for two reals"), "Each pair of numbers was read as a complex value.");
    }
    if (block.declaredShape.empty() && block.shape.size() == 1 && block.gaps == std::vector{Gap{0, block.shape[0]}}) {
        block.gaps.clear();
        block.notes.add("The list ends with an ellipsis, so these are only its first values.");
    }
    const bool complex = anyComplex(block.cells);
    if (!complex && pairing == Pairing::Auto && block.shape.size() > 1 && block.shape.back() == 2)
        block.notes.add(asParts, "The last axis has length 2, and was read as reals.");
    if (complex && (block.declaredType == "float32" || block.declaredType == "float64"))
        block.declaredType = block.declaredType == "float32" ? "complex64" : "complex128";

    FoundArray found{{complex ? valuesAs<Complex>(block) : valuesAs<double>(block), block.name(), printingOf(block)},
                     {},
                     "text",
                     block.declaredType.empty() ? "decimal" : block.declaredType,
                     std::move(block.notes),
                     std::move(block.table)};
    if (const Index missing = found.dataset.missingCount(); missing > 0)
        found.notes.push_back({fmt::format("{} empty, NA or skipped, and read as missing.",
                                           missing == 1 ? "One cell is" : fmt::format("{} cells are", missing))});
    fillToDeclaredShape(found, block, allowance);
    if (!found.dataset.printing->gaps.empty())
        found.notes.push_back({"An ellipsis left out an unknown number of cells.",
                               ReadRemedy{"to place the rest in the whole shape", ReadSetting::ArrayShape}});
    return found;
}

Error noArrayIn(std::string_view text) {
    static const Pattern firstWithDigit(R"((?:[^\d\n]*+\n)*+(.+))");
    if (trimmed(text, " \t\n").empty())
        return Error("the text is empty");
    const std::string_view line = firstWithDigit(text) ? firstWithDigit(text)[1] : text;
    return Error("the text has no numbers that form an array, not even line {}: '{}'", lineOf(line, text),
                 excerpt(line));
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

std::vector<FoundArray> readText(std::string_view text, const ReadOptions& options, Index cellsLeftOut) {
    if (std::ssize(text) > maxTextBytes)
        throw Error("the text is too large: the limit is {}; save the array as NPY",
                    formatBytes(static_cast<double>(maxTextBytes)));
    Reading reading{withPlainCharacters(text), options, {cellsLeftOut}};
    const auto shown = std::make_shared<const std::string>(reading.text.substr(0, maxShownBytes));
    findBlocks(reading);
    std::vector<FoundArray> arrays;
    for (Block& block : reading.blocks) {
        const bool hasRoles = block.table.roles.size() == options.columns.size();
        if (!options.columns.empty() && (!hasRoles || (options.table > 0 && block.table.number != options.table)))
            continue;
        if (!options.hexType.empty())
            decodeHexWords(block, reading);
        block.notes.insert(block.notes.end(), reading.notes.begin(), reading.notes.end());
        SourceText source{shown, numbersOf(block, reading.text, std::ssize(*shown))};
        arrays.push_back(toFoundArray(std::move(block), options.pairing, reading.allowance));
        arrays.back().source = std::move(source);
    }
    if (arrays.empty() && !options.columns.empty())
        throw Error("it has no table of {} columns: give a role to each column", options.columns.size());
    if (arrays.empty())
        throw noArrayIn(*shown);
    assignKeys(arrays);
    return arrays;
}

} // namespace ffti
