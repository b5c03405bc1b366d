#include "core/io/text/hex.h"

#include "core/io/stored_type.h"
#include "core/io/text/value.h"

#include <bit>
#include <charconv>
#include <utility>

namespace ffti::textio {
namespace {

/// A word that is no label. The groups are its prefix and its digits.
const Pattern hexWord(R"(-?(0[xX]|\d+'h)?([[:xdigit:]]{1,16})[hUu]?(?![\w.\[(@]| *[=:]))");
const Pattern betweenWords(R"([^\w.]*+)");
const Pattern anyWord(R"((?:\d+'h)?[\w.]*+)");
/// The groups are the address's prefix and digits, what marks it as one, and the rest of the line.
const Pattern dumpLine(R"([ \t]*(0x)?(?:[[:xdigit:]]{8}`)?([[:xdigit:]]{4,16}|(?<=x)[[:xdigit:]]+(?=:)))"
                       R"(((?: <.*?>)?:| [=|](?= ))?([ \t].*|)$)");
const Pattern unbrokenDigits(R"((?!\d+(?:[eE]\d{1,3})?$)[[:xdigit:]]{18,}$)");

ReadError untyped(Index line, std::string_view word) {
    return {Error("line {}: '{}' is hexadecimal, and could hold any type", line, excerpt(word)),
            {"to give the type, such as int16", ReadSetting::HexType}};
}

std::uint64_t parsed(std::string_view digits, int base) {
    std::uint64_t value = 0;
    return std::from_chars(digits.begin(), digits.end(), value, base).ptr == digits.end() ? value : 0;
}

/// Whether hexadecimal digits hold a decimal number, or its negative in two's complement.
bool sameBits(std::string_view decimal, std::string_view digits) {
    const std::uint64_t number = parsed(decimal, 10);
    const std::uint64_t word = parsed(digits, 16);
    return number == word || number + word == std::uint64_t{1} << 4 * digits.size();
}

/// If any word has one, those without are decimal.
bool hasPrefixes(std::string_view text) {
    return contains(text, "0x") || contains(text, "0X") || contains(text, "'h");
}

StoredType wordType(const ReadOptions& options) {
    const StoredType type = StoredType::parse(options.hexType, "hexadecimal type");
    if (type.kind == 'c' || type.bytes > 8)
        throw Error("hexadecimal words can't hold {}: give the type of one real part", type.name());
    return type;
}

void requireFit(std::string_view digits, std::size_t bytes, Index line, std::string_view type) {
    // printf widens a negative short to an int.
    const std::string_view excess = digits.substr(0, digits.size() - std::min(digits.size(), 2 * bytes));
    if (!trimmed(excess, "0").empty() && !trimmed(excess, "fF").empty())
        throw Error("line {}: the word '{}' is too wide for {}", line, digits, type);
}

/// Appends a word as it lay in a little-endian memory.
void appendBytes(std::string& bytes, std::uint64_t word, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(&word), count);
}

/// Replaces the cells with the values in the bytes. The words that held those bytes stay known as their source.
void decode(Block& block, std::string_view bytes, const ReadOptions& options, ByteOrder order) {
    const StoredType type = wordType(options);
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
    /// The bytes in each word, if its digits don't tell.
    std::size_t wordSize = 0;

    std::string bytes(ByteOrder order) const {
        std::string all;
        for (const std::string_view word : words) {
            const std::size_t size = wordSize > 0 ? wordSize : word.size() / 2;
            appendBytes(all, parsed(word, 16), size);
            if (order == ByteOrder::Big)
                std::reverse(all.end() - static_cast<Index>(size), all.end());
        }
        return all;
    }
    bool showsBytes(ByteOrder order) const {
        std::string shown = bytes(order);
        std::ranges::replace_if(
            shown, [](char c) { return c < ' ' || c > '~'; }, '.');
        return trimmed(shown) == characters;
    }
};

/// xxd groups bytes as they lie in memory, where others print little-endian words. The characters beside them tell.
ByteOrder wordOrder(std::span<const DumpRow> rows) {
    const auto fits = [&](ByteOrder order) {
        return std::ranges::all_of(rows, [&](const DumpRow& row) { return row.showsBytes(order); });
    };
    if (!fits(ByteOrder::Big))
        return ByteOrder::Little;
    const bool likeXxd = rows[0].parts[2] == "00000000" && rows[0].cells.size() > 4;
    return likeXxd || !fits(ByteOrder::Little) ? ByteOrder::Big : ByteOrder::Little;
}

/// The characters beside the words may look like words too. They stand further off, and spell out the bytes.
void readHexWords(DumpRow& row) {
    static const Pattern spacedWord(R"([ \t-]+((?:0x)?([[:xdigit:]]{1,16}))(?![^ \t-]))");
    row.cells.clear();
    for (Cursor cursor(row.parts[4]); const Match word = cursor.take(spacedWord);) {
        row.words.push_back(word[2]);
        append(row.cells, {0, {.address = addressOf(word[1].data())}});
        row.characters = trimmed(cursor.rest());
        if (cursor.rest().starts_with("  ") && !row.characters.empty() &&
            row.characters.size() <= std::min<std::size_t>(8 * row.words.size(), 256) &&
            (row.showsBytes(ByteOrder::Little) || row.showsBytes(ByteOrder::Big)))
            return;
    }
    if (row.words.empty())
        row.characters = trimmed(row.parts[4]);
}

/// Whether the words are padded to one size, so that their digits count their bytes. xxd's last may be cut short.
bool arePadded(std::span<const DumpRow> rows) {
    const std::size_t width = rows[0].words.empty() ? 2 : rows[0].words[0].size();
    bool ended = false;
    for (const DumpRow& row : rows)
        for (const std::string_view word : row.words) {
            const bool cutShort = word.size() < width && word.size() % 2 == 0 && word.data()[-1] != 'x';
            if (std::exchange(ended, cutShort) || (word.size() != width && !cutShort))
                return false;
        }
    return width > 1 && std::has_single_bit(width);
}

/// Refuses a row if more stands beside its words than their bytes can account for, or a word is too wide.
void checkWords(const DumpRow& row, std::string_view type) {
    const auto isLegible = [](char c) { return c > ' ' && isLetterOrDigit(c); };
    if (std::ranges::count_if(row.characters, isLegible) > std::ranges::count_if(row.bytes(ByteOrder::Big), isLegible))
        throw notANumber(row.line, row.characters);
    for (const std::string_view word : row.words)
        requireFit(word, row.wordSize > 0 ? row.wordSize : word.size(), row.line, type);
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
            const std::vector<Index> counts =
                rowCounts(rows, base, std::max<Index>(step, rows[0].parts.has(1) ? 1 : 2));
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
    if (!decimal)
        std::ranges::for_each(rows, readHexWords);
    // Words that aren't padded hold one value each. If they have no prefix and no letter, nothing shows their base.
    const bool uneven = !arePadded(rows);
    const auto onlyDigits = [](const DumpRow& row) { return trimmed(row.parts[4], " \t0123456789").empty(); };
    const bool otherBase = uneven && std::ranges::all_of(rows, onlyDigits);
    if (certain && !decimal && !otherBase && options.hexType.empty())
        throw untyped(rows[0].line, first[4]);
    for (DumpRow& row : uneven ? rows : rows.first(0))
        row.wordSize = otherBase || options.hexType.empty() ? 1 : wordType(options).bytes;
    const std::vector<Index> counts = rowCounts(rows);
    if (counts.empty() && certain)
        throw Error("line {}: the addresses from here don't rise by a row's size; copy every line", rows[0].line);
    if (counts.empty() || (rows[0].cells.size() < 2 && !first.has(3) && !rows.back().cells.empty()))
        return std::nullopt;
    if (otherBase)
        throw Error("line {}: the words look octal or decimal, not hexadecimal; dump them in hexadecimal, or in "
                    "decimal without leading zeros",
                    rows[0].line);
    if (!decimal && options.hexType.empty())
        throw untyped(rows[0].line, first[4]);

    Block block{.line = rows[0].line};
    const ByteOrder order = wordOrder(rows);
    std::string bytes;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        checkWords(rows[i], options.hexType);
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
        if (unbrokenDigits(line))
            throw Error("line {}: its hexadecimal digits aren't cut into words; dump with spaces between them", number);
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
    static const Pattern twin(R"((\d{1,15})[ \t(\[=/]+0[xX]([[:xdigit:]]{1,15})\b)");
    static const Pattern decimalLine(R"((?!.*0[xX]).*[1-9])");
    std::vector<std::string_view> found;
    std::string_view padded;
    Index numbers = 0;
    Index decimalLines = 0;
    bool allInSentences = true;
    for (Cursor lines(text.substr(0, 1 << 16)); !lines.atEnd(); lines.skip()) {
        const std::string_view line = lines.takeRestOfLine();
        decimalLines += decimalLine(line) ? 1 : 0;
        for (Cursor cursor(line); cursor.take(betweenWords) && !cursor.atEnd();) {
            // In "-45 (0xffd3)" the word only repeats the number.
            if (const Match both = twin(cursor.rest()); both && sameBits(both[1], both[2]))
                cursor.skip(both[2].end() - cursor.rest().begin());
            const Match hex = hexWord(cursor.rest());
            const std::string_view word = cursor.take(anyWord)[0];
            if (hex && notDecimal(word)) {
                found.push_back(word);
                allInSentences = allInSentences && hex.has(1) && isLetter(line[0]);
            } else if (!word.empty() && isDigit(word[0])) {
                numbers += contains(word, ".") ? 16 : 1;
            }
            if (hex && word.size() > 1 && word[0] == '0' && isDigit(word[1]))
                padded = word;
        }
    }
    // A few may be names or addresses among decimal numbers.
    if (found.size() > 1 && 8 * std::ssize(found) > numbers) {
        const Index line = 1 + std::count(text.data(), found[0].data(), '\n');
        if (!allInSentences || decimalLines <= std::ssize(found))
            throw untyped(line, found[0]);
        notes.push_back({fmt::format("Hexadecimal words like '{}' on line {} were left out.", found[0], line)});
    }
    if (!padded.empty() && !contains(text, "."))
        notes.push_back({fmt::format("'{}' has a leading zero, but was read as decimal.", padded),
                         ReadRemedy{"if the words are hexadecimal", ReadSetting::HexType}});
}

void maskHexWords(std::string& text) {
    const bool prefixed = hasPrefixes(text);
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
    const std::size_t size = wordType(options).bytes;
    const bool prefixed = hasPrefixes(original.substr(0, 1 << 16));
    std::vector<Match> words;
    for (const Cell& cell : block.cells)
        for (const Digits& digits : cell.isComplex() ? std::vector{cell.re, cell.im} : std::vector{cell.re}) {
            const std::size_t offset = std::min<std::size_t>(digits.address - addressOf(masked.data()), masked.size());
            words.push_back(hexWord(original.substr(offset)));
            const bool isDecimal = prefixed && !words.back().has(1) && words.back()[2] != "0";
            if (!words.back() || isDecimal || cell.isComplex() != block.cells[0].isComplex())
                throw Error("line {}: not every value from here on is a hexadecimal word", block.line);
        }
    const bool areBytes = size > 1 && std::ranges::all_of(words, [](const Match& word) { return word[2].size() == 2; });
    std::string bytes;
    for (const Match& word : words) {
        const std::uint64_t bits = word[0][0] == '-' ? -parsed(word[2], 16) : parsed(word[2], 16);
        requireFit(word[2], size, block.line, options.hexType);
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
