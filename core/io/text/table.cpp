#include "core/io/text/table.h"

namespace ffti::textio {
namespace {

/// A word in the first field of a spreadsheet's row, where the row beside it may have a number.
const Pattern wordInRow(R"([ "]*([A-Za-z_\x80-\xff][^,;\t=:"\d]*\d*)["]?([,;\t]))");
/// An aside in brackets may have two numbers, and a comment any.
const Pattern noteWithNumbers(R"((?![#%!]|//|<-|[(\[](?!(?:\D++\d[\d.]*+){3})).*?(?<![\w.])(?<![a-z]\[)(?!0x)\d)");
const Pattern namedNumber(R"([A-Za-z]{3,} -?\d\S*$)");
/// The groups are a unit with its prefix, and without.
const Pattern unitNote(R"(((?:[pnumkMG]|µ|μ)?([A-Za-z]{1,3})) *$)");

Error uneven(Index line, Index count, Index otherLine, Index otherCount) {
    return Error("line {} has {}, but line {} has {}; make the rows equal, or put a name between two arrays", line,
                 countOfValues(count), otherLine, otherCount);
}

bool sameValue(const Cell& a, const Cell& b) {
    return a.value == b.value;
}

/// Cuts the fields past `count`, with their cells and any ellipsis among those, from a single row.
void keepFields(std::vector<Field>& fields, Cells& cells, std::optional<Index>& gap, std::size_t count) {
    for (; fields.size() > count; fields.pop_back())
        cells.resize(cells.size() - fields.back().count);
    if (gap > std::ssize(cells))
        gap.reset();
}

/// Fortran's list output begins each line with a space and fills it. A list in source code ends each with a comma.
bool looksWrapped(std::string_view line, bool delimited) {
    if (delimited)
        return contains(line, ", ") && trimmed(line).ends_with(',');
    return line.starts_with(' ') && !contains(line, "\t") && line.size() >= 40 && line.size() <= 133;
}

} // namespace

Table::Table(Row& first)
    : origin{.line = first.line, .delimited = first.delimited}, fields(first.fields), width(first.width()),
      bracketed(first.bracketed), complex_(anyComplex(first.cells)) {
    for (std::size_t i = 0;
         i + 1 < fields.size() && (fields[i].key || meaningOf(fields[i].label).role == Role::Indices); ++i)
        keys_ += fields[i].count;
    take(first);
}

bool Table::add(Row& row, bool afterBlank) {
    const bool ended = wrapped && keys_ == 0; // It has had its short last line.
    if (ended && !afterBlank && !row.isLabelled())
        throw uneven(lastLine, lastWidth_, lastLine - 1, width);
    if (ended || row.bracketed != bracketed || !matchLabels(row) || restarts(row, afterBlank))
        return false;
    if (!continuesList(row) && !replacesFirstRow(row) && row.width() != width) {
        const bool doubleSpaced = rows > 1 && std::ssize(blankRows) == rows - 1;
        if (bracketed || (afterBlank && !doubleSpaced && !header.isDelimited()))
            return false;
        // Words at the end of the shorter line are likely to be a damaged number.
        const Text above = rows == 1 && !endNotes_.empty() ? endNotes_[0] : Text{};
        const Text words = row.width() < width ? Text{row.line, row.note} : above;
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
    const auto sameLabel = [](const Field& a, const Field& b) { return a.label == b.label && a.key == b.key; };
    const auto [mine, theirs] = std::ranges::mismatch(fields, row.fields, sameLabel);
    if (mine == fields.end() && theirs == row.fields.end())
        return true;
    // More labelled values on one line than on the others are a note: "1.5 2.5 expected: 3".
    if (mine == fields.end() && !isRemark()) {
        row.note = theirs->rest;
        keepFields(row.fields, row.cells, row.gap, fields.size());
        return true;
    }
    if (row.line != lastLine + 1)
        return false;
    const bool bare = fields.size() == 1 && row.fields.size() == 1 && (fields[0].label.empty() || !row.isLabelled());
    if (const Match word = wordInRow(row.text);
        bare && row.width() == width - 1 && origin.delimited && word && contains(lastText_, word[2]))
        throw notANumber(row.line, word[1]);
    if (rows > 1)
        return false;
    const bool mayBeHeader = width < 2 || std::ranges::any_of(cells, &Cell::isWhole);
    if (const Match word = wordInRow(lastText_); word && bare && !mayBeHeader && row.width() == width + 1)
        throw notANumber(lastLine, word[1]);
    if (theirs == row.fields.end() && !mine->key && (keys_ > 0 || !row.isLabelled())) {
        origin.notes.add("'{}' and its value on line {} were left out.", excerpt(mine->label), origin.line);
        keepFields(fields, cells, gapColumn, row.fields.size());
        width = lastWidth_ = std::ssize(cells);
        return true;
    }
    // "x = 1 2 3", with more rows below it.
    if (fields.size() == 1 && row.fields.size() == 1 && !row.isLabelled() && !isRemark() &&
        (row.width() == width || looksWrapped(lastText_, origin.delimited))) {
        origin.heading = fields[0].label;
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
            origin.notes.add(asParts,
                             "Each line's index was read as that of its first value, and the lines as one list.");
        return wrapped = follows;
    }
    if (keys_ > 0 || fields.size() > 1 || bracketed || row.width() >= width || row.line != lastLine + 1 ||
        !gapRows.empty() || gapColumn || !looksWrapped(lastText_, origin.delimited) ||
        (width <= 3 && counting_ && rows > 1))
        return false;
    origin.notes.add("Line {} is shorter than those before it, so they were read as one wrapped list. If they are a "
                     "matrix, complete or remove that line.",
                     row.line);
    return wrapped = true;
}

/// The second row can show that the first was no data: pandas's column numbers, or a title like "8 point FFT".
bool Table::replacesFirstRow(const Row& row) {
    if (rows > 1 || keys_ > 0 || bracketed || fields.size() > 1 || !cells[0].isWhole())
        return false;
    bool numbers = row.width() == width + 1 && row.cells[0].isWhole() && row.cells[0].whole() == cells[0].whole() &&
                   (cells[0].whole() == 0 || cells[0].whole() == 1);
    for (Index column = 1; numbers && column < gapColumn.value_or(width); ++column)
        numbers = cells[column].value == cells[0].value + static_cast<double>(column);
    const bool title =
        fields[0].label.empty() && isRemark() && row.note.empty() && !(row.width() == 1 && row.cells[0].isWhole());
    if (!numbers && !title)
        return false;
    origin.notes.add("Line {} was read as {}, not as values.", origin.line,
                     title ? "a title" : "the numbers of the columns");
    numberedColumns = numbers;
    if (title)
        origin.heading = excerpt(lastText_);
    cells.clear();
    gapColumn.reset();
    gapRows.clear();
    endNotes_.clear();
    fields = row.fields;
    width = row.width();
    rows = 0;
    return true;
}

void Table::take(Row& row) {
    if (row.gap && gapColumn && row.gap != gapColumn)
        throw Error("line {}: its ellipsis is not in the same column as those above it", row.line);
    if (row.gap)
        gapColumn = row.gap;
    if (!row.note.empty())
        endNotes_.push_back({row.line, row.note});
    const Cell& first = row.cells[0];
    counting_ = first.isWhole() && (rows == 0 ? first.whole() == 0 || first.whole() == 1
                                              : counting_ && first.whole() == cells[0].whole() + rows);
    origin.pairs = origin.pairs || row.pairs;
    lastLine = row.line;
    lastText_ = row.text;
    lastWidth_ = row.width();
    ++rows;
    moveToEnd(cells, row.cells);
    for (Index column = 0; column < std::ssize(row.texts); ++column)
        if (!row.texts[column].empty())
            texts.try_emplace(column, Text{row.line, row.texts[column]});
}

Cells Table::cellsOf(Index column) const {
    Cells found(rows);
    for (Index row = 0; row < rows; ++row)
        found[row] = at(row, column);
    return found;
}

void Table::finish() {
    // Rows that end alike in "error 0.01" say what that number is.
    const auto hidesValues = [&](const Text& note) {
        return noteWithNumbers(note.text) &&
               !(rows > 1 && namedNumber(note.text) && meaningOf(note.text).role == Role::Value);
    };
    // Numbers in the notes of most rows are more likely values in a form that wasn't understood.
    const bool losesNumbers = 2 * std::ranges::count_if(endNotes_, hidesValues) > rows;
    const bool inWords = !fields[0].assigned && !fields[0].label.empty();
    if (rows > 1)
        origin.sentence =
            inWords && losesNumbers && std::equal(cells.begin() + width, cells.end(), cells.begin(), sameValue);
    else
        origin.sentence = losesNumbers ? isRemark() || (inWords && width <= usualRank) : isRemark() && inWords;
    origin.remark = origin.sentence || isRemark();
    if (endNotes_.empty())
        return;
    if (const auto lost = std::ranges::find_if(endNotes_, hidesValues); losesNumbers && !origin.sentence)
        throw Error("line {}: the numbers in '{}' would be lost; correct or remove them, or put a # before them",
                    lost->line, excerpt(lost->text));
    const auto& [line, text] = endNotes_[0];
    const Match first = unitNote(text);
    for (const Text& note : endNotes_)
        if (const Match other = unitNote(note.text); first && other[2] == first[2] && other[1] != first[1])
            throw Error("line {} is in {}, but line {} is in {}; give every value in one unit", note.line, other[1],
                        line, first[1]);
    const std::string more =
        endNotes_.size() > 1 ? fmt::format(", and so were the ends of {} more", endNotes_.size() - 1) : "";
    origin.notes.add("'{}' at the end of line {} was left out as a note{}.", excerpt(text), line, more);
}

bool Table::isRemark() const {
    if (rows > 1 || fields[0].key || bracketed)
        return false;
    if (fields[0].label.empty())
        return width == 1 && !endNotes_.empty() && cells[0].isWhole() && isLetter(endNotes_[0].text[0]);
    if (sizeLabel(fields[0].label))
        return width <= usualRank + 1;
    return std::ranges::all_of(fields, [](const Field& field) { return field.count == 1; });
}

} // namespace ffti::textio
