#include "core/io/stored_type.h"
#include "core/io/text/reading.h"
#include "core/io/text/value.h"

#include <bit>
#include <charconv>
#include <utility>

namespace ffti::textio {
namespace {

/// A word that is no label. The groups are its prefix and its digits.
const Pattern hexWord(R"(-?(0[xX]|\d+'h)?([[:xdigit:]]{1,16})[hUu]?(?![\w.\[(@]| *[=:]|(?<=\d[eE])[-+]\d))");
/// A word where a value is known to stand. The groups are its sign, its prefix and its digits.
const Pattern cellWord(R"((-)?(0[xX]|\d+'h)?([[:xdigit:]]{1,16})[hUu]?(?![\w.]))");
const Pattern betweenWords(R"([^\w.]*+)");
const Pattern anyWord(R"((?:\d+'h)?[\w.]*+)");
/// The groups are the address's prefix and digits, what marks it as one, and the rest of the line.
const Pattern dumpLine(R"([ \t]*(0x)?(?:[[:xdigit:]]{8}`)?([[:xdigit:]]{4,16}|(?<=x)[[:xdigit:]]+(?=:)))"
                       R"(((?: <.*?>)?:| [=|](?= ))?([ \t].*|)$)");
/// Also the bytes of a string: b'\x0c\x00\xf9'.
const Pattern unbrokenDigits(R"((?!\d+(?:[eE]\d{1,3})?$)[[:xdigit:]]{18,}$|.{0,80}?(?:\\x[[:xdigit:]]{2}.{0,3}?){3})");
const Pattern eightBytes(R"((?: +[[:xdigit:]]{2}\b){8})");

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

StoredType wordType(const Reading& reading) {
    const StoredType type = StoredType::parse(reading.options.hexType, "hexadecimal type");
    if (type.kind == 'c' || type.bytes > 8)
        throw Error("hexadecimal words can't hold {}: give the type of one real part", type.name());
    return type;
}

/// The low bytes of a word, in the order in which it shows them.
std::string bytesOf(std::uint64_t word, std::size_t count, ByteOrder order) {
    const std::string bytes(reinterpret_cast<const char*>(&word), count);
    return order == ByteOrder::Little ? bytes : std::string(bytes.rbegin(), bytes.rend());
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

    /// The characters that a dump would show for its words.
    std::string spelled(ByteOrder order) const {
        std::string shown;
        for (const std::string_view word : words)
            for (const char c : bytesOf(parsed(word, 16), word.size() / 2, order))
                shown += c < ' ' || c > '~' ? '.' : c;
        return std::string(trimmed(shown));
    }
};

/// xxd groups bytes as they lie in memory, where others print little-endian words. The characters beside them tell.
ByteOrder wordOrder(std::span<const DumpRow> rows) {
    const auto fits = [&](ByteOrder order) {
        return std::ranges::all_of(rows, [&](const DumpRow& row) { return row.spelled(order) == row.characters; });
    };
    const bool likeXxd = rows[0].parts[2] == "00000000" && rows[0].cells.size() > 4;
    return fits(ByteOrder::Big) && (likeXxd || !fits(ByteOrder::Little)) ? ByteOrder::Big : ByteOrder::Little;
}

/// The characters beside the words may look like words too. They stand further off, and spell out the bytes.
void readHexWords(DumpRow& row) {
    static const Pattern spacedWord(R"([ \t-]+((?:0x)?([[:xdigit:]]{1,16}))(?![^ \t-]))");
    row.cells.clear();
    row.characters = trimmed(row.parts[4]);
    for (Cursor cursor(row.parts[4]); const Match word = cursor.take(spacedWord);) {
        row.words.push_back(word[2]);
        row.cells.push_back({0, {.notation = Notation::Point, .address = addressOf(word[1].data())}}); // As if masked.
        row.characters = trimmed(cursor.rest());
        if (cursor.rest().starts_with("  ") && row.characters.size() <= 256 && row.words.size() <= 256 &&
            (row.spelled(ByteOrder::Little) == row.characters || row.spelled(ByteOrder::Big) == row.characters))
            return;
    }
}

/// The bytes in each word if all are padded to one width, or else 0. xxd's last may be cut short.
Index paddedSizeOf(std::span<const DumpRow> rows) {
    const std::size_t width = rows[0].words.empty() ? 2 : rows[0].words[0].size();
    bool ended = false;
    for (const DumpRow& row : rows)
        for (const std::string_view word : row.words) {
            const bool cutShort = word.size() < width && word.size() % 2 == 0 && word.data()[-1] != 'x';
            if (std::exchange(ended, cutShort) || (word.size() != width && !cutShort))
                return 0;
        }
    return std::has_single_bit(width) ? static_cast<Index>(width / 2) : 0;
}

/// False if the line holds anything else, or a number with the leading zeros of a hexadecimal word.
bool readNumbers(DumpRow& row) {
    for (Cursor cursor(row.parts[4]); cursor.takeSpaces() && !cursor.atEnd();) {
        const bool padded = cursor.peek() == '0' && isDigit(cursor.peek(1));
        const auto value = takeValue(cursor, Context::Line);
        if (padded || !value || !isOneOf(cursor.peek(), " \t\n"))
            return false;
        row.cells.push_back(value->cell);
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
std::vector<Index> rowCounts(std::span<const DumpRow> rows, Index wordSize) {
    const Index size = std::ssize(rows[0].cells) * wordSize;
    for (const Index step : {Index{16}, size, 2 * size, 4 * size, 8 * size, 16 * size}) {
        std::vector<Index> found;
        for (const int base : {16, 8, 10}) {
            const auto counts = rowCounts(rows, base, std::max<Index>(step, rows[0].parts.has(1) ? 1 : 2));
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

/// False if the lines only look like a dump one by one.
bool readDump(std::span<DumpRow> rows, Reading& reading) {
    const Match& first = rows[0].parts;
    const Index line = rows[0].line;
    const bool certain = first.has(1) && first.has(3);
    const bool padded = first.has(1) || trimmed(first[0])[0] == '0' || (first[2].size() >= 8 && first.has(3));
    if (!padded || (rows.size() == 1 && !first.has(3) && !eightBytes(first[4])))
        return false;
    const bool typed = !reading.options.hexType.empty();
    const bool decimal = !typed && std::ranges::all_of(rows, readNumbers);
    if (!decimal)
        std::ranges::for_each(rows, readHexWords);
    // Words that aren't padded hold one value each. If they have no prefix and no letter, nothing shows their base.
    const Index paddedSize = paddedSizeOf(rows);
    const auto onlyDigits = [](const DumpRow& row) { return trimmed(row.parts[4], " \t0123456789").empty(); };
    const bool otherBase = paddedSize == 0 && std::ranges::all_of(rows, onlyDigits);
    const bool sizedByType = paddedSize == 0 && typed && !otherBase;
    const auto counts = rowCounts(rows, sizedByType ? wordType(reading).bytes : std::max<Index>(paddedSize, 1));
    if (!certain && (counts.empty() || (rows[0].cells.size() < 2 && !first.has(3) && !rows.back().cells.empty())))
        return false;
    if (!decimal && !typed && !otherBase)
        throw untyped(line, first[4]);
    if (counts.empty())
        throw Error("line {}: the addresses from here don't rise by a row's size; copy every line", line);
    if (otherBase)
        throw Error("line {}: the words look octal or decimal; dump in hexadecimal, or in unpadded decimal", line);

    Block block{.line = line};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const DumpRow& row = rows[i];
        const auto legible = [](std::string_view text) {
            return std::ranges::count_if(
                text, [](unsigned char c) { return c < 0x80 && isLetterOrDigit(static_cast<char>(c)); });
        };
        if (legible(row.characters) > (paddedSize > 0 ? legible(row.spelled(ByteOrder::Big)) : 0))
            throw notANumber(row.line, row.characters); // Its bytes can't account for them.
        reading.allowance.spend({counts[i] - 1, std::ssize(row.cells)}, 0, row.line);
        for (Index copy = 0; copy < counts[i]; ++copy)
            block.cells.insert(block.cells.end(), row.cells.begin(), row.cells.end());
    }
    block.shape = {std::ssize(block.cells)};
    if (paddedSize > 0)
        block.wordOrder = wordOrder(rows);
    if (reading.options.pairing == Pairing::Auto)
        block.notes.add(asParts, "The dump was read as one list of reals.");
    reading.add(std::move(block));
    return true;
}

} // namespace

void takeDumps(Reading& reading) {
    std::vector<DumpRow> rows;
    Cursor cursor(reading.text);
    for (Index number = 1; !cursor.atEnd() || !rows.empty(); ++number) {
        const std::string_view line = cursor.takeLine();
        if (const Match parts = dumpLine(line)) {
            rows.push_back({number, parts});
        } else if ((!contains(line, ".") || contains(line, "\\x")) && unbrokenDigits(line)) {
            throw Error("line {}: its hexadecimal digits aren't cut into words; dump with spaces between them", number);
        } else if (!rows.empty() && trimmed(line) == "*") {
            rows.back().repeats = true;
        } else if (!rows.empty()) {
            if (readDump(rows, reading))
                for (char& c : reading.writable({rows[0].parts[0].data(), line.data()}))
                    c = c == '\n' ? c : ' ';
            rows.clear();
        }
    }
}

void refuseHexWords(Reading& reading) {
    const std::string_view text = reading.text;
    static const Pattern notDecimal(
        R"(0[xX]|\d+'h|(?!\d+e\d$)(?=.*\d)(?=.*[a-fA-F])(?:..){2,}$|\d[a-fA-F]$|[a-fA-F]{2}$)");
    static const Pattern twin(R"((\d{1,15})[ \t(\[=/]+0[xX]([[:xdigit:]]{1,15})\b)");
    static const Pattern decimalLine(R"((?!.*0[xX]).*[1-9])");
    std::vector<std::string_view> found;
    std::string_view doubtful;
    Index numbers = 0;
    Index decimalLines = 0;
    bool allInSentences = true;
    for (Cursor lines(text.substr(0, 1 << 16)); !lines.atEnd();) {
        const std::string_view line = lines.takeLine();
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
            if (hex && word.size() > 1 && (word[0] == '0' ? isDigit(word[1]) : word == line && notDecimal(word)))
                doubtful = word;
        }
    }
    // A few may be names or addresses among decimal numbers.
    if (found.size() > 1 && 8 * std::ssize(found) > numbers) {
        const Index line = lineOf(found[0], text);
        if (!allInSentences || decimalLines <= std::ssize(found))
            throw untyped(line, found[0]);
        reading.notes.add("Hexadecimal words like '{}' on line {} were left out.", found[0], line);
    }
    if (!doubtful.empty() && !contains(text, "."))
        reading.notes.add({"if the words are hexadecimal", ReadSetting::HexType},
                          "'{}' looks hexadecimal, but the numbers were read as decimal.", doubtful);
}

void maskHexWords(Reading& reading) {
    reading.prefixedWords =
        contains(reading.text, "0x") || contains(reading.text, "0X") || contains(reading.text, "'h");
    for (Cursor cursor(reading.text); cursor.take(betweenWords) && !cursor.atEnd();) {
        const Match word = hexWord(cursor.rest());
        const std::span characters = reading.writable(cursor.take(anyWord)[0]);
        // Digits alone stay, since they may be an index.
        if (!word || word.has(1) != reading.prefixedWords || std::ranges::all_of(word[0], isDigit))
            continue;
        std::ranges::fill(characters, '9');
        if (characters.size() > 1)
            characters[1] = '.';
    }
}

void decodeHexWords(Block& block, const Reading& reading) {
    const StoredType type = wordType(reading);
    const std::string_view text = reading.unmasked;
    const bool complex = block.cells[0].isComplex();
    std::vector<Match> words;
    for (const Cell& cell : block.cells)
        for (const Digits& digits : cell.isComplex() ? std::vector{cell.re, cell.im} : std::vector{cell.re}) {
            const std::size_t offset =
                std::min<std::size_t>(digits.address - addressOf(reading.text.data()), text.size());
            const Match& word = words.emplace_back(cellWord(text.substr(offset)));
            const bool isDecimal = reading.prefixedWords && digits.notation == Notation::Whole && word[3] != "0";
            if (!word || isDecimal || cell.isComplex() != complex)
                throw Error("line {}: not every value from here on is a hexadecimal word", block.line);
        }
    if (type.bytes > 1 && !block.wordOrder &&
        std::ranges::all_of(words, [](const Match& word) { return word[3].size() == 2; })) {
        // What was guessed of their layout no longer holds.
        block = {.cells = std::move(block.cells),
                 .wordOrder = ByteOrder::Little,
                 .heading = block.name(),
                 .line = block.line};
        block.notes.add("The words were read as the bytes of one list.");
    }
    std::string bytes;
    for (const Match& word : words) {
        const std::size_t size = block.wordOrder ? word[3].size() / 2 : type.bytes;
        // printf widens a negative short to an int.
        const std::string_view excess = word[3].substr(0, word[3].size() - std::min(word[3].size(), 2 * size));
        if (!trimmed(excess, "0").empty() && !trimmed(excess, "fF").empty())
            throw Error("line {}: the word '{}' is too wide for {}", lineOf(word[0], text), word[3], type.name());
        const std::uint64_t bits = word.has(1) ? -parsed(word[3], 16) : parsed(word[3], 16);
        bytes += bytesOf(bits, size, block.wordOrder.value_or(ByteOrder::Little));
    }
    if (std::ssize(bytes) % type.bytes != 0)
        throw Error("line {}: its {} bytes are no whole number of {} values", block.line, bytes.size(), type.name());
    const auto read = [rest = std::string_view(bytes)](std::span<std::byte> into) mutable {
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(into.data()), into.size()));
    };
    const ByteOrder order = block.wordOrder ? reading.options.byteOrder : ByteOrder::Little;
    const Array values = readValues(read, type, order, {std::ssize(bytes) / type.bytes});
    block.words = std::exchange(block.cells, {});
    for (Index i = 0; i < values.size(); ++i)
        block.cells.push_back(exactCell(values.at(i).real()));
    block.declaredType = type.name();
    if (block.wordOrder)
        block.shape = {values.size()};
    else if (complex)
        pairNeighbours(block.cells);
}

} // namespace ffti::textio
