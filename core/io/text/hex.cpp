#include "core/io/text/hex.h"

#include "core/io/stored_type.h"
#include "core/io/text/value.h"

#include <charconv>
#include <utility>

namespace ffti::textio {
namespace {

/// A word that is no label. The groups are its prefix and its digits.
const Pattern hexWord(R"(-?(0[xX]|\d+'h)?([[:xdigit:]]{1,16})[hUu]?(?![\w.\[(]| *[=:]))");
const Pattern betweenWords(R"([^\w.]*+)");
const Pattern anyWord(R"((?:\d+'h)?[\w.]*+)");
/// The groups are the address's prefix and digits, what marks it as one, and the rest of the line.
const Pattern dumpLine(R"([ \t]*(0x)?(?:[[:xdigit:]]{8}`)?([[:xdigit:]]{4,16})((?: <.*?>)?:| [=|](?= ))?([ \t].*|)$)");

ReadError untyped(Index line, std::string_view word) {
    return {Error("line {}: '{}' is hexadecimal, and could hold any type", line, excerpt(word)),
            {"to give the type, such as int16", ReadSetting::HexType}};
}

std::uint64_t parsed(std::string_view digits, int base) {
    std::uint64_t value = 0;
    return std::from_chars(digits.begin(), digits.end(), value, base).ptr == digits.end() ? value : 0;
}

/// Appends a word as it lay in a little-endian memory.
void appendBytes(std::string& bytes, std::uint64_t word, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(&word), count);
}

/// Replaces the cells with the values in the bytes. The words that held those bytes stay known as their source.
void decode(Block& block, std::string_view bytes, const ReadOptions& options, ByteOrder order) {
    const StoredType type = StoredType::parse(options.hexType, "hexadecimal type");
    if (type.kind == 'c' || type.bytes > 8)
        throw Error("hexadecimal words can't hold {}: give the type of one real part", type.name());
    if (std::ssize(bytes) % type.bytes != 0)
        throw Error("line {}: its {} bytes are no whole number of {} values", block.line, bytes.size(), type.name());
    const auto read = [rest = bytes](std::span<std::byte> into) mutable {
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(into.data()), into.size()));
    };
    const Array values = readValues(read, type, order, {std::ssize(bytes) / type.bytes});
    block.words = std::exchange(block.cells, {});
    for (Index i = 0; i < values.size(); ++i)
        append(block.cells, exactCell(values.at(i).real()));
    block.declaredType = type.name();
}

struct DumpRow {
    Index line = 0;
    Match parts;
    Cells cells;
    std::vector<std::string_view> words;
    /// What stands beside the words.
    std::string_view characters;
    /// The next line is a *, which stands for rows like this one.
    bool repeats = false;

    std::string bytes(ByteOrder order) const {
        std::string all;
        for (const std::string_view word : words) {
            appendBytes(all, parsed(word, 16), word.size() / 2);
            if (order == ByteOrder::Big)
                std::reverse(all.end() - std::ssize(word) / 2, all.end());
        }
        return all;
    }
};

/// xxd groups bytes as they lie in memory, where others print little-endian words. The characters beside them tell.
ByteOrder wordOrder(std::span<const DumpRow> rows) {
    const auto fits = [&](ByteOrder order) {
        return std::ranges::all_of(rows, [&](const DumpRow& row) {
            std::string shown = row.bytes(order);
            std::ranges::replace_if(
                shown, [](char c) { return c < ' ' || c > '~'; }, '.');
            return trimmed(shown) == row.characters;
        });
    };
    if (!fits(ByteOrder::Big))
        return ByteOrder::Little;
    const bool likeXxd = rows[0].parts[2] == "00000000" && rows[0].cells.size() > 4;
    return likeXxd || !fits(ByteOrder::Little) ? ByteOrder::Big : ByteOrder::Little;
}

void readHexWords(DumpRow& row) {
    static const Pattern spacedWord(R"(([ \t-]+)(?:0x)?((?:[[:xdigit:]]{2}){1,8})(?![^ \t-]))");
    Cursor cursor(row.parts[4]);
    Match previous;
    // The characters stand further off than the words do from each other.
    for (Cursor ahead = cursor; const Match word = ahead.take(spacedWord); cursor = ahead, previous = word) {
        const bool apart = previous && word[1].size() > (row.cells.size() > 1 ? previous[1].size() + 1 : 4);
        if (apart || (previous && word[2].size() > previous[2].size()))
            break;
        row.words.push_back(word[2]);
        append(row.cells, {0, {.address = addressOf(word[1].end())}});
    }
    row.characters = trimmed(cursor.rest());
}

/// False if the line holds anything else, or a number with the leading zeros of a hexadecimal word.
bool readNumbers(DumpRow& row) {
    for (Cursor cursor(row.parts[4]); cursor.takeSpaces() && !cursor.atEnd();) {
        const bool padded = cursor.peek() == '0' && isDigit(cursor.peek(1));
        const auto value = takeValue(cursor, Context::Line);
        if (padded || !value || !isOneOf(cursor.peek(), " \t\n"))
            return false;
        append(row.cells, value->cell);
    }
    return true;
}

/// How often each row stands in memory, if the addresses rise by a row's size in that base. Otherwise nothing.
std::vector<Index> rowCounts(std::span<const DumpRow> rows, int base, Index step) {
    std::vector<Index> counts(rows.size(), 1);
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
        const auto distance = static_cast<Index>(parsed(rows[i + 1].parts[2], base) - parsed(rows[i].parts[2], base));
        const bool isEnd = i + 2 == rows.size() && rows.back().cells.empty() && distance < step;
        if (distance <= 0 || (!isEnd && rows[i].cells.size() != rows[0].cells.size()))
            return {};
        if (rows[i].repeats ? distance % step != 0 : distance != step && !isEnd)
            return {};
        counts[i] = std::max<Index>(1, distance / step);
    }
    return counts;
}

/// A line holds 16 bytes more often than any other number.
std::vector<Index> rowCounts(std::span<const DumpRow> rows) {
    const Index size = std::max(std::ssize(rows[0].cells), std::ssize(rows[0].bytes(ByteOrder::Little)));
    for (const Index step : {Index{16}, size, 2 * size, 4 * size, 8 * size, 16 * size}) {
        std::vector<Index> found;
        for (const int base : {16, 8, 10}) {
            const std::vector<Index> counts = rowCounts(rows, base, std::max<Index>(step, 2));
            if (!found.empty() && !counts.empty() && counts != found && rows[0].parts[2].size() < 8)
                throw Error("line {}: the addresses don't say how many rows the * stands for; dump with -v",
                            rows[0].line);
            if (found.empty() && size > 0 && step % size == 0)
                found = counts;
        }
        if (!found.empty())
            return found;
    }
    return {};
}

/// Nothing if the lines only look like a dump one by one.
std::optional<Block> dumpOf(std::span<DumpRow> rows, const ReadOptions& options, Allowance& allowance) {
    const Match& first = rows[0].parts;
    const bool certain = first.has(1) && first.has(3);
    const bool padded = first.has(1) || trimmed(first[0])[0] == '0' || (first[2].size() >= 8 && first.has(3));
    if (!certain && (!padded || (rows.size() == 1 && !first.has(3))))
        return std::nullopt;
    const bool decimal = options.hexType.empty() && std::ranges::all_of(rows, readNumbers);
    for (DumpRow& row : decimal ? rows.first(0) : rows) {
        row.cells.clear();
        readHexWords(row);
    }
    const std::vector<Index> counts = rowCounts(rows);
    if (counts.empty() && certain)
        throw Error("line {}: the addresses from here don't rise by a row's size; copy every line", rows[0].line);
    if (counts.empty() || (rows[0].cells.size() < 2 && !first.has(3) && !rows.back().cells.empty()))
        return std::nullopt;
    if (!decimal && options.hexType.empty())
        throw untyped(rows[0].line, first[4]);

    Block block{.line = rows[0].line};
    const ByteOrder order = wordOrder(rows);
    std::string bytes;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        allowance.spend({counts[i] - 1, std::ssize(rows[i].cells)}, 0, rows[i].line);
        for (Index copy = 0; copy < counts[i]; ++copy) {
            block.cells.insert(block.cells.end(), rows[i].cells.begin(), rows[i].cells.end());
            bytes += rows[i].bytes(order);
        }
    }
    if (!decimal)
        decode(block, bytes, options, options.byteOrder);
    block.shape = {std::ssize(block.cells)};
    if (options.pairing == Pairing::Auto)
        block.notes.push_back({"The dump was read as one list of reals.",
                               ReadRemedy{"for real and imaginary parts", ReadSetting::PartPairing, "interleaved"}});
    return block;
}

} // namespace

std::vector<Block> takeDumps(std::string& text, const ReadOptions& options, Allowance& allowance) {
    std::vector<Block> dumps;
    std::vector<DumpRow> rows;
    Cursor cursor(text);
    for (Index number = 1; !cursor.atEnd() || !rows.empty(); ++number, cursor.skip()) {
        const std::string_view line = cursor.takeRestOfLine();
        if (const Match parts = dumpLine(line)) {
            rows.push_back({number, parts});
        } else if (!rows.empty() && trimmed(line) == "*") {
            rows.back().repeats = true;
        } else if (!rows.empty()) {
            if (auto dump = dumpOf(rows, options, allowance)) {
                dumps.push_back(std::move(*dump));
                std::ranges::replace_if(
                    writable(text, {rows[0].parts[0].data(), line.data()}), [](char c) { return c != '\n'; }, ' ');
            }
            rows.clear();
        }
    }
    return dumps;
}

void refuseHexWords(std::string_view text, Notes& notes) {
    static const Pattern notDecimal(
        R"(0[xX]|\d+'h|(?!\d+e\d$)(?=.*\d)(?=.*[a-fA-F])(?:..){2,}$|\d[a-fA-F]$|[a-fA-F]{2}$)");
    std::vector<std::string_view> found;
    std::string_view padded;
    Index numbers = 0;
    for (Cursor cursor(text.substr(0, 1 << 16)); cursor.take(betweenWords) && !cursor.atEnd();) {
        const bool isHex = static_cast<bool>(hexWord(cursor.rest()));
        const std::string_view word = cursor.take(anyWord)[0];
        if (isHex && notDecimal(word))
            found.push_back(word);
        else if (isDigit(word[0]))
            numbers += contains(word, ".") ? 16 : 1;
        if (isHex && word.size() > 1 && word[0] == '0' && isDigit(word[1]))
            padded = word;
    }
    // A few may be names or addresses among decimal numbers.
    if (found.size() > 1 && 8 * std::ssize(found) > numbers)
        throw untyped(1 + std::count(text.data(), found[0].data(), '\n'), found[0]);
    if (!padded.empty() && !contains(text, "."))
        notes.push_back({fmt::format("'{}' has a leading zero, but was read as decimal.", padded),
                         ReadRemedy{"if the words are hexadecimal", ReadSetting::HexType}});
}

void maskHexWords(std::string& text) {
    const bool prefixed = contains(text, "0x") || contains(text, "0X") || contains(text, "'h");
    for (Cursor cursor(text); cursor.take(betweenWords) && !cursor.atEnd();) {
        const Match word = hexWord(cursor.rest());
        const std::span characters = writable(text, cursor.take(anyWord)[0]);
        // Digits alone stay, since they may be an index.
        if (!word || word.has(1) != prefixed || std::ranges::all_of(word[0], isDigit))
            continue;
        std::ranges::fill(characters, '9');
        if (characters.size() > 1)
            characters[1] = '.';
    }
}

void decodeHexWords(Block& block, std::string_view masked, std::string_view original, const ReadOptions& options) {
    const std::size_t size = StoredType::parse(options.hexType, "hexadecimal type").bytes;
    std::vector<Match> words;
    for (const Cell& cell : block.cells)
        for (const Digits& digits : cell.isComplex() ? std::vector{cell.re, cell.im} : std::vector{cell.re}) {
            const std::size_t offset = std::min<std::size_t>(digits.address - addressOf(masked.data()), masked.size());
            words.push_back(hexWord(original.substr(offset)));
            if (!words.back() || cell.isComplex() != block.cells[0].isComplex())
                throw Error("line {}: not every value from here on is a hexadecimal word", block.line);
        }
    const bool areBytes = size > 1 && std::ranges::all_of(words, [](const Match& word) { return word[2].size() == 2; });
    std::string bytes;
    for (const Match& word : words) {
        const std::uint64_t bits = word[0][0] == '-' ? -parsed(word[2], 16) : parsed(word[2], 16);
        // printf widens a negative short to an int.
        const std::string_view excess = word[2].substr(0, word[2].size() - std::min(word[2].size(), 2 * size));
        if (!trimmed(excess, "0").empty() && !trimmed(excess, "fF").empty())
            throw Error("line {}: '{}' is too wide for {}", block.line, word[0], options.hexType);
        appendBytes(bytes, bits, areBytes ? 1 : size);
    }
    const bool complex = block.cells[0].isComplex() && !areBytes;
    decode(block, bytes, options, areBytes ? options.byteOrder : ByteOrder::Little);
    if (areBytes) { // What was guessed of their layout no longer holds.
        block.shape = {std::ssize(block.cells)};
        block.notes = {{"The words were read as the bytes of one list."}};
        block.gaps.clear();
        block.pairs = false;
    }
    if (complex)
        pairNeighbours(block.cells);
}

} // namespace ffti::textio
