#include "core/io/text/table.h"

namespace ffti::textio {
namespace {

Index leadingKeys(const Row& row) {
    Index keys = 0;
    for (const Field& field : row.fields) {
        if (&field == &row.fields.back() || !(field.key || meaningOf(field.label).role == Role::Indices))
            break;
        keys += field.count;
    }
    return keys;
}

Error uneven(Index line, Index count, Index otherLine, Index otherCount) {
    return Error("line {} has {}, but line {} has {}; make the rows equal, or put a name between two arrays", line,
                 countOfValues(count), otherLine, otherCount);
}

bool sameValue(const Cell& a, const Cell& b) {
    return a.value == b.value;
}

bool sameLabel(const Field& a, const Field& b) {
    return a.label == b.label && a.key == b.key;
}

/// Cuts the fields past `count`, and their cells, from a single row.
void keepFields(std::vector<Field>& fields, Cells& cells, std::size_t count) {
    for (; fields.size() > count; fields.pop_back())
        cells.resize(cells.size() - fields.back().count);
}

/// Fortran's list output begins each line with a space and fills it. A list in source code ends each with a comma.
bool looksWrapped(std::string_view line, bool delimited) {
    if (delimited)
        return contains(line, ", ") && trimmed(line).ends_with(',');
    return line.starts_with(' ') && !contains(line, "\t") && line.size() >= 48 && line.size() <= 133;
}

} // namespace

Table::Table(Row& first)
    : fields(first.fields), rows(0), width(first.width()), firstLine(first.line), bracketed(first.bracketed),
      delimited(first.delimited), firstText_(first.text), keys_(leadingKeys(first)), complex_(anyComplex(first.cells)) {
    take(first);
}

bool Table::add(Row& row, bool afterBlank) {
    if (ended_ && !afterBlank && !row.isLabelled())
        throw uneven(lastLine, lastWidth_, lastLine - 1, width);
    if (ended_ || row.bracketed != bracketed || !matchLabels(row) || restarts(row, afterBlank))
        return false;
    if (!continuesList(row) && !replacesFirstRow(row) && row.width() != width) {
        const bool doubleSpaced = rows > 1 && std::ssize(blankRows) == rows - 1;
        if (bracketed || (afterBlank && !doubleSpaced && !header.isDelimited()))
            return false;
        // Words at the end of the shorter line are likely to be a damaged number.
        const Text words = row.width() < width ? Text{row.line, row.note} : rows == 1 ? firstEndNote : Text{};
        if (!words.text.empty())
            throw Error("line {} is shorter than the other rows, and ends with '{}'; correct or remove it", words.line,
                        excerpt(words.text));
        throw uneven(row.line, row.width(), lastLine, lastWidth_);
    }
    if (afterBlank && rows > 0)
        blankRows.push_back(rows);
    take(row);
    return true;
}

bool Table::matchLabels(Row& row) {
    const auto [mine, theirs] = std::ranges::mismatch(fields, row.fields, sameLabel);
    if (mine == fields.end() && theirs == row.fields.end())
        return true;
    // More labelled values on one line than on the others are a note: "1.5 2.5 expected: 3".
    if (mine == fields.end() && !isRemark()) {
        row.note = theirs->rest;
        keepFields(row.fields, row.cells, fields.size());
        return true;
    }
    if (row.line != lastLine + 1)
        return false;
    if (delimited && fields[0].label.empty() && !fields[0].key && row.width() == width - 1 && row.fields.size() == 1 &&
        !row.fields[0].assigned && contains(row.text.substr(0, row.text.find_first_of(",;")), row.fields[0].label) &&
        std::ranges::count(row.text, ',') + std::ranges::count(row.text, ';') >= width - 1)
        throw notANumber(row.line, row.fields[0].label);
    if (rows > 1)
        return false;
    if (theirs == row.fields.end() && !mine->key && (keys_ > 0 || !row.isLabelled())) {
        notes.push_back({fmt::format("'{}' and its value on line {} were left out.", excerpt(mine->label), firstLine)});
        keepFields(fields, cells, row.fields.size());
        width = lastWidth_ = std::ssize(cells);
        return true;
    }
    // "x = 1 2 3", with more rows below it.
    if (fields.size() == 1 && row.fields.size() == 1 && !row.isLabelled() && !isRemark() &&
        (row.width() == width || looksWrapped(firstText_, delimited))) {
        heading = fields[0].label;
        fields[0].label.clear();
        return true;
    }
    return false;
}

bool Table::restarts(const Row& row, bool afterBlank) const {
    if (keys_ > 0)
        return row.width() > keys_ && std::equal(cells.begin(), cells.begin() + keys_, row.cells.begin(), sameValue);
    if (bracketed)
        return afterBlank || anyComplex(row.cells) != complex_;
    const bool firstBlank = afterBlank && blankRows.empty();
    // An index that starts again. Beside integers it may be a grid's faster index, or a matrix's column.
    if (counting_ && rows > 1 && row.width() > 1 && row.cells[0].isWhole() && sameValue(cells[0], row.cells[0]))
        return firstBlank || ((rows > 3 || width > 2) && !row.cells[1].isWhole());
    return firstBlank && !complex_ && (rows > 2 || width > 2) && std::ranges::all_of(row.cells, &Cell::isComplex);
}

bool Table::continuesList(const Row& row) {
    const bool mayBeR = fields.back().label.empty() || (cells[0].value == 1.0 && width > 3);
    if (keys_ == 1 && fields.size() == 2 && mayBeR && !bracketed && (wrapped || rows == 1)) {
        // R begins each line with the index of its first value.
        const Index shown = std::ssize(cells) - rows;
        const bool follows = (wrapped || width > 2) && row.cells[0].isWhole() &&
                             row.cells[0].value == cells[0].value + static_cast<double>(shown);
        if (wrapped && !follows)
            throw Error("line {}: its index doesn't follow from the {} before it; a line may be missing", row.line,
                        countOfValues(shown));
        if (follows && (row.width() > width || lastWidth_ != width))
            throw uneven(lastLine, lastWidth_ - 1, row.line, row.width() - 1);
        if (follows && rows == 1 && cells[0].value != 1.0)
            notes.push_back({"Each line's index was read as that of its first value, and the lines as one list.",
                             ReadRemedy{"for real and imaginary parts", ReadSetting::PartPairing, "interleaved"}});
        return wrapped = follows;
    }
    if (keys_ > 0 || fields.size() > 1 || bracketed || row.width() >= width || row.line != lastLine + 1 ||
        !gapRows.empty() || gapColumn || !looksWrapped(lastText_, delimited) || (width <= 3 && counts(0)))
        return false;
    notes.push_back({fmt::format("Line {} is shorter than those before it, so they were read as one wrapped list. If "
                                 "they are a matrix, complete or remove that line.",
                                 row.line)});
    return wrapped = ended_ = true;
}

/// The second row can show that the first was no data: pandas's column numbers, or a title like "8 point FFT".
bool Table::replacesFirstRow(const Row& row) {
    if (rows > 1 || keys_ > 0 || bracketed || fields.size() > 1 || !cells[0].isWhole())
        return false;
    bool numbers = row.width() == width + 1 && row.cells[0].isWhole() && row.cells[0].whole() == cells[0].whole() &&
                   (cells[0].whole() == 0 || cells[0].whole() == 1);
    for (Index column = 1; numbers && column < gapColumn.value_or(width); ++column)
        numbers = cells[column].value == cells[0].value + static_cast<double>(column);
    const bool title = width == 1 && endNotes == 1 && isLetter(firstEndNote.text[0]) && row.note.empty() &&
                       !(row.width() == 1 && row.cells[0].isWhole());
    if (!numbers && !title)
        return false;
    notes.push_back({fmt::format("Line {} was read as {}, not as values.", firstLine,
                                 title ? "a title" : "the numbers of the columns")});
    numberedColumns = numbers;
    if (title)
        heading = excerpt(firstText_);
    cells.clear();
    gapColumn.reset();
    gapRows.clear();
    fields = row.fields;
    rows = endNotes = numericNotes_ = 0;
    width = row.width();
    return true;
}

void Table::takeNote(const Row& row) {
    // An aside in brackets may have two numbers, and a comment any.
    static const Pattern numeric(R"((?![#%!]|//|<-|[(\[](?!(?:\D++\d[\d.]*+){3})).*?(?<![\w.])(?!0x)\d)");
    static const Pattern namedNumber(R"([A-Za-z]{3,} -?\d\S*$)");
    static const Pattern unit(R"((?:[pnumkMG]|µ|μ)?([A-Za-z]{1,3}) *$)");
    if (endNotes++ == 0)
        firstEndNote = {row.line, row.note};
    // Rows that end alike in "error 0.01" say what that number is.
    const bool named = rows > 0 && namedNumber(row.note) && meaningOf(row.note).role == Role::Value;
    if (!named && numeric(row.note) && numericNotes_++ == 0)
        numericNote = {row.line, row.note};
    const Match first = unit(firstEndNote.text);
    if (first && first[1] == unit(row.note)[1] && trimmed(row.note) != trimmed(first[0]))
        throw Error("line {} is in {}, but line {} is in {}; give every value in one unit", row.line, trimmed(row.note),
                    firstEndNote.line, trimmed(first[0]));
}

void Table::take(Row& row) {
    if (row.gap && gapColumn && row.gap != gapColumn)
        throw Error("line {}: its ellipsis is not in the same column as those above it", row.line);
    if (row.gap)
        gapColumn = row.gap;
    if (!row.note.empty())
        takeNote(row);
    const Cell& first = row.cells[0];
    counting_ = first.isWhole() && (rows == 0 ? first.whole() == 0 || first.whole() == 1
                                              : counting_ && first.whole() == cells[0].whole() + rows);
    pairs = pairs || row.pairs;
    lastLine = row.line;
    lastText_ = row.text;
    lastWidth_ = row.width();
    ++rows;
    moveToEnd(cells, row.cells);
    for (Index column = 0; column < std::ssize(row.texts); ++column)
        if (!row.texts[column].empty())
            texts.try_emplace(column, Text{row.line, row.texts[column]});
}

std::optional<double> Table::evenStep(Index column) const {
    if (rows < 4 || anyCell(column, &Cell::isComplex))
        return std::nullopt;
    const double step = at(1, column).value.real() - at(0, column).value.real();
    const double digit = std::pow(10.0, std::min(at(1, column).re.last, at(3, column).re.last));
    const double slack = step / 1000 + (step > 8 * digit && !at(1, column).isWhole() ? 1.5 * digit : 0);
    for (Index row = 1; row < rows; ++row) {
        const double value = at(row, column).value.real();
        const double before = at(row - 1, column).value.real();
        const bool wraps = cells[column].value == 0.0 && before > 0 && std::abs(value + before) <= step + slack;
        if (!(std::abs(value - before - step) <= slack) && !wraps)
            return std::nullopt;
    }
    return step;
}

bool Table::counts(Index column) const {
    if (rows < 2 || wrapped || (at(0, column).value != 0.0 && at(0, column).value != 1.0))
        return false;
    for (Index row = 0; row < rows; ++row) {
        const Cell& cell = at(row, column);
        const double step = row > 0 ? cell.value.real() - at(row - 1, column).value.real() : 1;
        if (cell.isComplex() ||
            (step != 1 && !(step > 1 && cell.isWhole() && std::ranges::binary_search(gapRows, row))))
            return false;
    }
    return true;
}

bool Table::isSentence() const {
    const bool inWords = !fields[0].assigned && !fields[0].label.empty();
    if (rows == 1)
        return losesNumbers() ? isRemark() || (inWords && width <= usualRank) : isRemark() && inWords;
    return inWords && losesNumbers() && std::equal(cells.begin() + width, cells.end(), cells.begin(), sameValue);
}

bool Table::isRemark() const {
    if (rows > 1 || fields[0].key || bracketed)
        return false;
    if (fields[0].label.empty())
        return width == 1 && endNotes == 1 && cells[0].isWhole() && isLetter(firstEndNote.text[0]);
    if (namesSize(fields[0].label))
        return width <= usualRank + 1;
    return std::ranges::all_of(fields, [](const Field& field) { return field.count == 1; });
}

} // namespace ffti::textio
