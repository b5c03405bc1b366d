#include "core/io/text/display.h"
#include "core/io/text/reading.h"
#include "core/io/text/table.h"

#include <utility>

namespace ffti::textio {
namespace {

/// How many arrays one loop may print in turns, a line of each.
constexpr Index maxInterleaved = 4;

const Pattern assignedVariable(R"(([\w\x80-\xff]+) *(?:=|<-)(?! *\d))");
/// R's "x <-", whose arrow would otherwise begin a note.
const Pattern arrowAssignment(R"([ \t]*[A-Za-z_]\w* *<-)");
const Pattern notAHeading(R"([ \t()\[\]{}<>;,]*$|"?(?i:sep=))");
const Pattern holdsList(R"(.*?(?:[\[{]|c\()(?!.*:)\D*\d\D*\d)");
/// Its group is the delimiter beside an empty field. pandas leaves one before the numbers of its columns.
const Pattern emptyField(R"((?:""|-)$|(?!.*[,:] )(?![,;\t]"?[01]"?[,;\t]"?[12])(?|([,;\t])|.*?([,;\t])(?:\1|$)))");
const Pattern endsWithValue(R"(.*[,;|\t] *[-+]?[\d.]+(?:e[-+]?\d+)? *$)");
const Pattern columnName(R"("?[\w\x80-\xff]+(?: [(\[].*[)\]])?"?$)");
/// A line of words that begins like a number.
const Pattern garbled(R"([ \t,;"]*(?:[-+] *)?\.?\d[^\s:]*(?: [^\s:=(\[,]+)*[ \t,;"]*$)");
const Pattern numberFirst(R"("?[-+]?\.?\d)");

/// "Y" of "Y =", "Y = fft(x)" or "# Y:".
std::string nameIn(std::string_view line) {
    line = trimmed(line.substr(0, 400), " \t#%/*-=:;,\"'`|");
    const Match variable = assignedVariable(line);
    return excerpt(variable ? variable[1] : line);
}

/// The latest words, until an array takes them.
struct Caption {
    std::string name;
    Header header;
    /// They end with =, as above a console's matrix.
    bool assigns = false;
};

/// Goes through the text line by line. Rows gather in tables, which become blocks when something else follows.
class DocumentReader : RowSink {
public:
    bool skippedCommands = false;
    /// The first command with a list of numbers that was skipped, or 0.
    Index commandLine = 0;

    DocumentReader(Reading& reading, bool readsCommands) : reading_(reading), readsCommands_(readsCommands) {}

    void read() {
        while (!tokens_.cursor().atEnd())
            readNextLine();
        endArray();
    }

private:
    void readNextLine() {
        if (tokens_.skipPrompt() && !readsCommands_)
            return skipCommand();
        const std::string_view line = tokens_.cursor().restOfLine();
        const Header& header = inTable() ? open_.back().header : caption_.header;
        row_.line = tokens_.line();
        if (const auto marker = markerOf(line, tokens_.line())) {
            addMarker(*marker, line);
        } else if (!open_.empty() && isLetter(line[0]) && contains(line, "dtype: ")) {
            endArray(); // The footer of a pandas series.
            reading_.blocks.back().declaredType = typeNamedIn(line.substr(line.find("dtype: ")));
        } else if (header.readFields(line, row_) || columnsAround(line).readFields(line, row_)) {
            addRow(row_);
        } else {
            if (readsCommands_)
                tokens_.take(arrowAssignment);
            return readLine(tokens_, row_, *this, reading_.allowance);
        }
        tokens_.skipLine();
    }

    bool inTable() const { return !open_.empty() && !open_.back().isRemark(); }

    /// With the further lines that its brackets or Python's "..." continue it on.
    void skipCommand() {
        std::string_view line = tokens_.cursor().restOfLine();
        addCommand(line, tokens_.line());
        Index depth = 0;
        do {
            for (const char c : line)
                depth += int{isOneOf(c, "[{")} - int{isOneOf(c, "]}")};
            tokens_.skipLine();
            line = tokens_.cursor().restOfLine();
        } while (!trimmed(line).empty() && (depth > 0 || line.starts_with("...")));
    }

    /// Without a header, an empty field is told from alignment by a row nearby that has as many fields, all full.
    /// pandas heads a series with ",0".
    Header columnsAround(std::string_view line) const {
        const Match empty = emptyField(line);
        if (!empty || (line == ",0" && !inTable()))
            return {};
        const char delimiter = empty.has(1) ? empty[1][0] : ',';
        const Index delimiters = std::ranges::count(line, delimiter);
        if (inTable())
            return open_.back().width == delimiters + 1 ? Header(delimiter, delimiters + 1) : Header();
        Cursor ahead = tokens_.cursor();
        for (int row = 0; row < 8; ++row)
            if (const auto full = ahead.takeLine(); numberFirst(full) && !emptyField(full))
                return std::ranges::count(full, delimiter) == delimiters ? Header(delimiter, delimiters + 1) : Header();
        return {};
    }

    void addMarker(const Marker& marker, std::string_view line) {
        switch (marker.kind) {
        case Marker::Kind::Blank:
            afterBlank_ = true;
            emptyLines_ += line.empty() ? 1 : 0;
            return;
        case Marker::Kind::Fence:
            return endArray();
        case Marker::Kind::Heading:
            return addHeading(line, tokens_.line());
        case Marker::Kind::Gap:
            // Julia's ";;; ..." stands between pages, whose numbers show the gap.
            if (!open_.empty() && !contains(line, ";;;"))
                if (Table& table = open_.back(); table.gapRows.empty() || table.gapRows.back() < table.rows)
                    table.gapRows.push_back(table.rows);
            return;
        default:
            closeTables();
            if (!display_.continuesWith(marker))
                endArray();
            display_.mark(marker);
        }
    }

    void addHeading(std::string_view line, Index lineNumber) override {
        if (inTable() && !afterBlank_ && garbled(line))
            throw notANumber(lineNumber, line);
        if (notAHeading(line))
            return;
        endArray();
        if (line.starts_with("Out[") && !caption_.name.empty()) // The command above it is the better name.
            return;
        const bool assignment = trimmed(line).ends_with('=');
        Header header(line);
        // A row of units may follow the header, and Octave's "Diagonal Matrix" the variable's name.
        if (caption_.header.namesParts() && header.isDelimited() && !header.namesParts())
            return caption_.header.addUnits(header);
        if (caption_.assigns && !assignment && trimmed(line).ends_with("Matrix"))
            return;
        if (!header.isDelimited() && !header.namesParts())
            caption_.name = nameIn(line);
        caption_.header = std::move(header);
        caption_.assigns = assignment;
    }

    void addCommand(std::string_view line, Index lineNumber) override {
        endArray();
        caption_ = {nameIn(line)};
        skippedCommands = true;
        if (commandLine == 0 && holdsList(line))
            commandLine = lineNumber;
    }

    void addLiteral(Block block) override {
        if (!open_.empty() || display_.hasPieces())
            endArray();
        const bool small = std::ssize(block.cells) <= usualRank && std::ranges::all_of(block.cells, &Cell::isWhole);
        block.remark = block.remark || (small && sizeLabel(block.label));
        if (block.label.empty() || block.label.starts_with("Out["))
            block.heading = caption_.name;
        display_.apply(block);
        display_ = {};
        if (!block.remark)
            caption_ = {};
        reading_.add(std::move(block));
    }

    void addRow(Row& row) override {
        const bool labelled = row.isLabelled();
        const Index empty = std::exchange(emptyLines_, 0);
        if (empty > 0 && !open_.empty() && open_.back().namedColumn && row.isBareValue()) {
            open_.back().cells.resize(open_.back().cells.size() + empty);
            open_.back().rows += empty;
            afterBlank_ = false;
        }
        const bool afterBlank = std::exchange(afterBlank_, false);
        ++rowCount_;
        for (auto open = open_.rbegin(); open != open_.rend() && (labelled || open == open_.rbegin()); ++open)
            if (rowCount_ - open->lastRow <= maxInterleaved && open->add(row, afterBlank)) {
                open->lastRow = rowCount_;
                if (open->rows == 2)
                    caption_ = {};
                return;
            }
        // Only labels can tell apart the rows of tables that are printed in turns.
        if (!labelled || (!open_.empty() && open_.back().fields.back().label.empty()) || display_.isMarked())
            closeTables();
        if (display_.hasPieces() && labelled)
            endArray();
        if (std::ssize(open_) == maxInterleaved) {
            close(std::move(open_.front()));
            open_.erase(open_.begin());
        }
        openTable(row);
    }

    void openTable(Row& row) {
        const bool namedColumn = row.line == 2 && row.isBareValue() && columnName(reading_.text);
        Table& table = open_.emplace_back(row);
        table.lastRow = rowCount_;
        table.origin.heading = caption_.name;
        table.header = caption_.header;
        table.namedColumn = namedColumn;
        table.matrix = caption_.assigns;
        if (!table.isRemark()) {
            caption_ = {};
        } else if (row.text.size() < 4096 && !endsWithValue(row.text) && !anyComplex(table.cells)) {
            // "Run 2" and "ch 1,ch 2" may head what follows.
            caption_.header = Header(table.fields[0].assigned ? "" : row.text);
            if (caption_.name.empty() && !caption_.header.isDelimited())
                caption_.name = nameIn(row.text);
        }
    }

    void close(Table table) {
        table.finish();
        const bool labelled = !table.fields.back().label.empty();
        if (labelled && table.rows == 1)
            table.origin.heading.clear();
        table.number = table.origin.remark ? 0 : ++tableCount_;
        table.matrix = table.matrix || display_.isMarked();
        for (Block& block : arraysOf(std::move(table), reading_.options, reading_.allowance)) {
            if (display_.isCut() && !labelled) {
                display_.addPiece(std::move(block));
                continue;
            }
            if (!labelled)
                std::exchange(display_, {}).apply(block);
            reading_.add(std::move(block));
        }
    }

    void closeTables() {
        const bool inTurns =
            std::ranges::count(open_, false, &Table::isRemark) > 1 && open_[1].origin.line < open_[0].lastLine;
        for (Table& table : open_) {
            if (inTurns)
                table.origin.heading.clear();
            close(std::move(table));
        }
        open_.clear();
    }

    void endArray() {
        closeTables();
        if (display_.hasPieces())
            reading_.add(display_.joined(reading_.allowance));
        display_ = {};
    }

    Reading& reading_;
    bool readsCommands_;
    Tokenizer tokens_{reading_.text};
    Row row_;
    std::vector<Table> open_;
    Index rowCount_ = 0;
    Index tableCount_ = 0;
    bool afterBlank_ = false;
    Index emptyLines_ = 0;
    Display display_;
    Caption caption_;
};

} // namespace

void readDocument(Reading& reading) {
    DocumentReader reader(reading, false);
    reader.read();
    if (reader.skippedCommands && std::ranges::all_of(reading.blocks, &Block::remark)) {
        reading.blocks.clear();
        DocumentReader(reading, true).read();
    } else if (reader.commandLine > 0) {
        reading.notes.add("Line {} is a command, so its numbers were left out. To read them, paste them alone.",
                          reader.commandLine);
    }
}

} // namespace ffti::textio
