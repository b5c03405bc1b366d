#include "core/io/text/document.h"

#include "core/io/text/columns.h"
#include "core/io/text/display.h"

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
const Pattern startsWithNumber(R"("?[-+]?\.?\d)");

/// "Y" of "Y =", "Y = fft(x)" or "# Y:".
std::string nameIn(std::string_view line) {
    line = trimmed(line.substr(0, 400), " \t#%/*-=:;,\"'`|");
    const Match variable = assignedVariable(line);
    return excerpt(variable ? variable[1] : line);
}

enum class Commands { Skip, Read };

class DocumentReader : RowSink {
public:
    bool skippedCommands = false;
    /// The first command with a list of numbers that was skipped, or 0.
    Index commandLine = 0;

    DocumentReader(std::string_view text, const ReadOptions& options, Commands commands, Allowance& allowance)
        : tokens_(text), options_(options), commands_(commands), allowance_(allowance) {}

    std::vector<Block> read() {
        while (!tokens_.cursor().atEnd())
            readNextLine();
        endArray();
        return std::move(blocks_);
    }

private:
    void readNextLine() {
        const bool prompt = tokens_.skipMargin();
        const std::string_view line = tokens_.restOfLine();
        previousLine_ = std::exchange(line_, line);
        if (prompt && commands_ == Commands::Skip) {
            skipCommand();
        } else if (const auto marker = line == "\"\"" || line == "-" ? std::nullopt : markerOf(line, tokens_.line())) {
            addMarker(*marker, line);
            tokens_.skipLine();
        } else if (!open_.empty() && isLetter(tokens_.cursor().peek()) && contains(line, "dtype: ")) {
            endArray(); // The footer of a pandas series.
            blocks_.back().declaredType = typeNamedIn(line.substr(line.find("dtype: ")));
            tokens_.skipLine();
        } else if (!readFields(line)) {
            if (commands_ == Commands::Read)
                tokens_.take(arrowAssignment);
            readLine(tokens_, row_, *this, allowance_);
        }
    }

    /// With the further lines that its brackets or Python's "..." continue it on.
    void skipCommand() {
        addCommand(tokens_.restOfLine(), tokens_.line());
        Index depth = 0;
        do {
            for (const char c : tokens_.restOfLine())
                depth += int{isOneOf(c, "[{")} - int{isOneOf(c, "]}")};
            tokens_.skipLine();
        } while (!trimmed(tokens_.restOfLine()).empty() && (depth > 0 || tokens_.restOfLine().starts_with("...")));
    }

    /// Without a header, an empty field is told from alignment by a row nearby that has as many fields, all full.
    Header columnsAround(std::string_view line) const {
        const Match empty = emptyField(line);
        if (!empty)
            return {};
        const char delimiter = empty.has(1) ? empty[1][0] : ',';
        const Index delimiters = std::ranges::count(line, delimiter);
        if (!open_.empty() && !open_.back().isRemark())
            return open_.back().width == delimiters + 1 ? Header(delimiter, delimiters + 1) : Header();
        Cursor ahead = tokens_.cursor();
        for (int row = 0; row < 8; ++row, ahead.skip())
            if (const auto full = ahead.takeRestOfLine(); startsWithNumber(full) && !emptyField(full))
                return std::ranges::count(full, delimiter) == delimiters ? Header(delimiter, delimiters + 1) : Header();
        return {};
    }

    bool readFields(std::string_view line) {
        const Header& header = open_.empty() || open_.back().isRemark() ? header_ : open_.back().header;
        if (!header.readFields(line, row_) && !columnsAround(line).readFields(line, row_))
            return false;
        row_.line = tokens_.line();
        row_.text = line;
        addRow(row_);
        tokens_.skipLine();
        return true;
    }

    void addMarker(const Marker& marker, std::string_view line) {
        switch (marker.kind) {
        case Marker::Kind::Blank:
            afterBlank_ = true;
            emptyLines_ += line.empty() ? 1 : 0;
            break;
        case Marker::Kind::Fence:
            endArray();
            break;
        case Marker::Kind::Heading:
            addHeading(line);
            break;
        case Marker::Kind::Gap:
            // Julia's ";;; ..." stands between pages, whose numbers show the gap.
            if (!open_.empty() && !contains(line, ";;;"))
                if (Table& table = open_.back(); table.gapRows.empty() || table.gapRows.back() < table.rows)
                    table.gapRows.push_back(table.rows);
            break;
        default:
            closeTables();
            if (!display_.continuesWith(marker))
                endArray();
            display_.mark(marker);
        }
    }

    void addHeading(std::string_view line) override {
        if (notAHeading(line))
            return;
        endArray();
        if (line.starts_with("Out[") && !heading_.empty()) // The command above it is the better name.
            return;
        const bool assignment = trimmed(line).ends_with('=');
        Header header(line);
        // A row of units may follow the header, and Octave's "Diagonal Matrix" the variable's name.
        if (header_.namesParts() && header.isDelimited() && !header.namesParts())
            return header_.addUnits(header);
        if (underAssignment_ && !assignment && trimmed(line).ends_with("Matrix"))
            return;
        if (!header.isDelimited() && !header.namesParts())
            heading_ = nameIn(line);
        header_ = std::move(header);
        underAssignment_ = assignment;
    }

    void addGarbled(std::string_view line, Index lineNumber) override {
        if (!open_.empty() && !open_.back().isRemark() && !afterBlank_)
            throw notANumber(lineNumber, line);
        addHeading(line);
    }

    void addCommand(std::string_view line, Index lineNumber) override {
        endArray();
        forgetHeading();
        heading_ = nameIn(line);
        skippedCommands = true;
        if (commandLine == 0 && holdsList(line))
            commandLine = lineNumber;
    }

    void addLiteral(Block block) override {
        if (!open_.empty() || display_.hasPieces())
            endArray();
        const bool small = std::ssize(block.cells) <= usualRank && std::ranges::all_of(block.cells, &Cell::isWhole);
        block.remark = block.remark || (small && namesSize(block.label));
        if (block.label.empty() || block.label.starts_with("Out["))
            block.heading = heading_;
        display_.apply(block);
        display_ = {};
        if (!block.remark)
            forgetHeading();
        addBlock(std::move(block));
    }

    void addRow(Row& row) override {
        const bool labelled = row.isLabelled();
        const Index empty = std::exchange(emptyLines_, 0);
        if (empty > 0 && !open_.empty() && open_.back().namedColumn && row.isBareValue()) {
            append(open_.back().cells, {}, empty);
            open_.back().rows += empty;
            afterBlank_ = false;
        }
        const bool afterBlank = std::exchange(afterBlank_, false);
        ++rowCount_;
        for (auto open = open_.rbegin(); open != open_.rend() && (labelled || open == open_.rbegin()); ++open)
            if (rowCount_ - open->lastRow <= maxInterleaved && open->add(row, afterBlank)) {
                open->lastRow = rowCount_;
                if (open->rows == 2)
                    forgetHeading();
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
        const bool namedColumn = row.line == 2 && row.isBareValue() && columnName(previousLine_);
        if (!row.isLabelled() && !row.bracketed)
            if (const auto damaged = Header(std::exchange(previousLine_, {})).damagedNumber(row.width()))
                throw notANumber(row.line - 1, *damaged);
        Table& table = open_.emplace_back(row);
        table.lastRow = rowCount_;
        table.heading = heading_;
        table.header = header_;
        table.namedColumn = namedColumn;
        table.matrix = underAssignment_;
        if (!table.isRemark()) {
            forgetHeading();
        } else if (row.text.size() < 4096 && !endsWithValue(row.text) && !anyComplex(table.cells)) {
            // "Run 2" and "ch 1,ch 2" may head what follows.
            header_ = Header(table.fields[0].assigned ? "" : row.text);
            if (heading_.empty() && !header_.isDelimited())
                heading_ = nameIn(row.text);
        }
    }

    void forgetHeading() {
        heading_.clear();
        header_ = {};
        underAssignment_ = false;
    }

    void close(Table table) {
        const bool sentence = table.isSentence();
        const bool remark = sentence || table.isRemark();
        const bool labelled = !table.fields.back().label.empty();
        if (labelled && table.rows == 1)
            table.heading.clear();
        table.number = remark ? 0 : ++tableCount_;
        table.matrix = table.matrix || display_.isMarked();
        for (Block& block : arraysOf(std::move(table), options_, allowance_)) {
            block.remark = remark;
            block.sentence = sentence;
            if (display_.isCut() && !labelled) {
                display_.addPiece(std::move(block));
                continue;
            }
            if (!labelled)
                std::exchange(display_, {}).apply(block);
            addBlock(std::move(block));
        }
    }

    void closeTables() {
        const bool inTurns =
            std::ranges::count(open_, false, &Table::isRemark) > 1 && open_[1].firstLine < open_[0].lastLine;
        for (Table& table : open_) {
            if (inTurns)
                table.heading.clear();
            close(std::move(table));
        }
        open_.clear();
    }

    void endArray() {
        closeTables();
        if (display_.hasPieces())
            addBlock(display_.joined(allowance_));
        display_ = {};
    }

    void addBlock(Block block) {
        if (std::ssize(blocks_) == maxArrays)
            throw tooManyArrays(block.line);
        blocks_.push_back(std::move(block));
    }

    Tokenizer tokens_;
    const ReadOptions& options_;
    Commands commands_;
    Allowance& allowance_;
    std::vector<Block> blocks_;

    std::string_view line_;
    std::string_view previousLine_;
    Row row_;
    std::vector<Table> open_;
    Index rowCount_ = 0;
    Index tableCount_ = 0;
    bool afterBlank_ = false;
    Index emptyLines_ = 0;
    Display display_;
    /// The latest words, until an array takes them.
    std::string heading_;
    Header header_;
    bool underAssignment_ = false;
};

} // namespace

void readDocument(std::string_view text, const ReadOptions& options, Allowance& allowance, std::vector<Block>& blocks,
                  Notes& notes) {
    DocumentReader reader(text, options, Commands::Skip, allowance);
    std::vector<Block> found = reader.read();
    if (reader.skippedCommands && blocks.empty() && std::ranges::all_of(found, &Block::remark))
        found = DocumentReader(text, options, Commands::Read, allowance).read();
    else if (reader.commandLine > 0)
        notes.push_back(
            {fmt::format("Line {} is a command, so its numbers were left out. To read them, paste them alone.",
                         reader.commandLine)});
    std::ranges::move(found, std::back_inserter(blocks));
    std::ranges::stable_sort(blocks, {}, &Block::line);
}

} // namespace ffti::textio
