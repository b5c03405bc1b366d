#include "core/io/text/columns.h"

#include "core/io/text/placement.h"
#include "core/support/memory.h"

#include <map>
#include <set>

namespace ffti::textio {
namespace {

struct Column {
    /// Where it is in the table, and where its imaginary part is if that has a column of its own.
    Index re = 0;
    std::optional<Index> im;
    std::string name;
    Meaning meaning;
    bool key = false;
};

/// Whether names only number their columns: c0, c1 or A, B.
bool areSerial(const std::vector<Column>& columns) {
    const auto stem = [](const Column& column) {
        return column.name.size() == 1 ? std::string_view() : trimmed(column.name, "0123456789");
    };
    return std::ranges::all_of(columns, [&](const Column& column) { return stem(column) == stem(columns[0]); });
}

class ColumnReader {
public:
    ColumnReader(Table& table, const ColumnRules& rules) : table_(table), rules_(rules), notes_(table.notes) {}

    std::vector<Block> read(Allowance& allowance) {
        if (table_.endNotes > 0)
            notes_.push_back(fmt::format(
                "'{}' at the end of line {} was left out as a note{}.", excerpt(table_.firstEndNote.text),
                table_.firstEndNote.line,
                table_.endNotes > 1 ? fmt::format(", and so were the ends of {} more", table_.endNotes - 1) : ""));
        if (isList())
            return single(list());
        describeColumns();
        dropEmptyColumns();
        takeIndices();
        if (rules_.pairing == Pairing::Auto)
            pairNamedParts();
        if (rules_.pairing != Pairing::None)
            dropSideColumns();

        std::vector<std::vector<Column>> groups = grouped();
        std::vector<Block> blocks;
        for (std::vector<Column>& group : groups) {
            blocks.push_back(gathered(group, groups.size() == 1));
            place(blocks.back(), table_, indices_, allowance);
        }
        return blocks;
    }

private:
    static std::vector<Block> single(Block block) {
        std::vector<Block> blocks;
        blocks.push_back(std::move(block));
        return blocks;
    }

    bool isList() const {
        const bool plainRow = table_.fields.size() == 1 || (table_.fields.size() == 2 && table_.fields[0].key);
        return table_.wrapped || (table_.rows == 1 && plainRow && table_.header.namesFor(table_.width, false).empty());
    }

    Block emptyBlock() const {
        return {.heading = table_.heading,
                .notes = notes_,
                .line = table_.firstLine,
                .pairs = table_.pairs,
                .delimited = table_.delimited};
    }

    /// One row, or one list wrapped over rows, without the keys that begin them.
    Block list() {
        Block block = emptyBlock();
        const Index keys = table_.fields[0].key ? table_.fields[0].count : 0;
        block.label = table_.fields.back().label;
        block.cells = std::move(table_.cells);
        if (keys > 0) {
            Index kept = 0;
            for (Index offset = 0; offset < std::ssize(block.cells); ++offset)
                if (offset % table_.width >= keys)
                    block.cells[kept++] = block.cells[offset];
            block.cells.resize(kept);
        }
        block.shape = {1, std::ssize(block.cells)};
        if (table_.gapColumn && !table_.wrapped)
            block.gaps.push_back({1, std::clamp<Index>(*table_.gapColumn - keys, 0, block.shape[1])});
        if (!table_.gapRows.empty() && block.gaps.empty())
            block.gaps.push_back({0, 1});
        return block;
    }

    void describeColumns() {
        const bool counts = table_.fields[0].key || table_.counts(0);
        const std::vector<std::string> names = table_.header.namesFor(table_.width, counts);
        requireMemory(static_cast<double>(table_.width) * sizeof(Column), "the text");
        for (const Field& field : table_.fields) {
            const Meaning meaning = meaningOf(field.label);
            for (Index i = 0; i < field.count; ++i) {
                Column column{std::ssize(columns_), std::nullopt, field.label, meaning, field.key};
                if (field.label.empty() && !names.empty()) {
                    column.name = names[column.re];
                    column.meaning = meaningOf(column.name);
                    fromHeader_ = true;
                } else if (field.count > 1 && !field.key) { // "bin 3 1.5 2.5" labels only the 3.
                    const bool index = meaning.role == Role::Index;
                    column.meaning.role = index && i == 0 ? Role::Index : Role::Plain;
                    column.name = index && i > 0 ? "" : field.label;
                }
                columns_.push_back(std::move(column));
            }
        }
        for (std::size_t i = 1; i < columns_.size(); ++i)
            if (areLetterParts(columns_[i - 1].name, columns_[i].name) && !columns_[i].key &&
                !(i == 1 && table_.counts(0)) && (i + 1 == columns_.size() || lowered(columns_[i + 1].name) != "z")) {
                columns_[i - 1].meaning = {Role::Real};
                columns_[i].meaning = {Role::Imaginary};
                notes_.push_back(fmt::format("'{}' and '{}' were read as real and imaginary parts. To keep them "
                                             "apart, use --pairing none.",
                                             columns_[i - 1].name, columns_[i].name));
            }
    }

    template <typename Predicate>
    bool allCells(const Column& column, Predicate matches) const {
        for (Index row = 0; row < table_.rows; ++row)
            if (!matches(table_.at(row, column.re)))
                return false;
        return true;
    }
    bool isReal(const Column& column) const {
        return !column.im && allCells(column, [](const Cell& cell) { return !cell.isComplex(); });
    }
    bool isWhole(const Column& column) const {
        return allCells(column, [](const Cell& cell) { return cell.isWhole(); });
    }

    /// A spreadsheet's empty columns and columns of text.
    void dropEmptyColumns() {
        std::erase_if(columns_, [&](const Column& column) {
            const Table::Text text = column.re < std::ssize(table_.texts) ? table_.texts[column.re] : Table::Text{};
            const bool empty = table_.delimited && allCells(column, [](const Cell& cell) { return cell.isMissing(); });
            const bool part = column.meaning.role == Role::Real || column.meaning.role == Role::Imaginary;
            if (text.line > 0 && (!empty || part))
                throw notANumber(text.line, text.text);
            if (empty && (text.line > 0 || !column.name.empty()))
                notes_.push_back(fmt::format("The column '{}' has no numbers, and was left out.", column.name));
            return empty;
        });
        if (std::ranges::all_of(columns_, &Column::key))
            throw Error("line {}: the table has no numbers, only empty cells", table_.firstLine);
    }

    void takeIndices() {
        const bool mayGuess = rules_.pairing != Pairing::None;
        if (mayGuess && fromHeader_ && columns_[0].meaning.role != Role::Index) {
            const auto index = std::ranges::find_if(columns_, [&](const Column& column) {
                return column.meaning.role == Role::Index && table_.counts(column.re);
            });
            if (index != columns_.end())
                std::rotate(columns_.begin(), index, index + 1);
        }
        std::size_t taken = 0;
        for (; taken + 1 < columns_.size(); ++taken) {
            const Column& column = columns_[taken];
            const bool named = column.meaning.role == Role::Index && (mayGuess || !fromHeader_);
            if ((column.key || named) && (isWhole(column) || table_.counts(column.re)))
                indices_.push_back(column.re);
            else if (!column.key)
                break;
        }
        columns_.erase(columns_.begin(), columns_.begin() + static_cast<Index>(taken));
        const Role role = columns_[0].meaning.role;
        if (taken > 0 || !mayGuess || rules_.matrix || role == Role::Real || role == Role::Imaginary ||
            (table_.bracketed && table_.fields.size() == 1))
            return;
        const Index count = bareIndexCount(table_, columns_[0].re, std::ssize(columns_) - 1);
        // Parts that the caller pairs come in twos.
        if (count == 0 || (rules_.pairing != Pairing::Auto && (std::ssize(columns_) - count) % 2 != 0))
            return;
        for (Index i = 0; i < count; ++i)
            indices_.push_back(columns_[0].re + i);
        if (columns_[0].name.empty() || !fromHeader_)
            notes_.push_back(fmt::format("The first {} read as an index. To keep every column as values, use "
                                         "--pairing none.",
                                         count == 1 ? "column was" : fmt::format("{} columns were", count)));
        std::erase_if(columns_, [&](const Column& column) { return column.re <= indices_.back(); });
    }

    /// Each real part takes the next free imaginary part with the same stem.
    void pairNamedParts() {
        std::multimap<std::string, Index> imaginary;
        for (const Column& column : columns_)
            if (column.meaning.role == Role::Imaginary && isReal(column))
                imaginary.emplace(column.meaning.stem, column.re);
        std::set<Index> used;
        for (Column& column : columns_) {
            const auto match = imaginary.lower_bound(column.meaning.stem);
            if (column.meaning.role != Role::Real || match == imaginary.end() || match->first != column.meaning.stem ||
                !isReal(column))
                continue;
            column.im = match->second;
            column.name = column.meaning.stem;
            used.insert(match->second);
            imaginary.erase(match);
        }
        std::erase_if(columns_, [&](const Column& column) { return used.contains(column.re); });
        // "X[0] = 1.5, imag = 2.5", or "out: re = 1.5, im = 2.5", whose stems differ.
        if (columns_.size() == 2 && columns_[1].meaning.role == Role::Imaginary && isReal(columns_[0]))
            pairUp(columns_);
    }

    static void pairUp(std::vector<Column>& two) {
        two[0].im = two[1].re;
        two.pop_back();
    }

    /// Times, frequencies, magnitudes and phases beside the values themselves.
    void dropSideColumns() {
        for (const Role role : {Role::Coordinate, Role::Derived}) {
            const auto aside = [role](const Column& column) { return column.meaning.role == role; };
            const bool hasValues = std::ranges::any_of(columns_, [&](const Column& column) {
                return !aside(column) && (role == Role::Coordinate || !isReal(column) || !fromHeader_);
            });
            if (!hasValues || std::ranges::none_of(columns_, aside))
                continue;
            notes_.push_back(fmt::format("The column '{}'{} left out. To keep every column, use --pairing none.",
                                         std::ranges::find_if(columns_, aside)->name,
                                         std::ranges::count_if(columns_, aside) > 1 ? " and its like were" : " was"));
            std::erase_if(columns_, aside);
        }
    }

    /// Columns with names of their own are arrays of their own, except for a spreadsheet's wide table of reals.
    std::vector<std::vector<Column>> grouped() {
        const auto real = [&](const Column& column) { return isReal(column); };
        const bool oneTable =
            rules_.pairing != Pairing::Auto ||
            (fromHeader_ && (areSerial(columns_) || (columns_.size() > 2 && std::ranges::all_of(columns_, real))));
        std::vector<std::vector<Column>> groups;
        for (Column& column : columns_) {
            if (groups.empty() || (!oneTable && column.name != groups.back().back().name))
                groups.emplace_back();
            groups.back().push_back(std::move(column));
        }
        if (std::ssize(groups) > maxArrays)
            throw tooManyArrays(table_.firstLine);
        return groups;
    }

    Block gathered(std::vector<Column>& group, bool alone) {
        Block block = emptyBlock();
        if (!fromHeader_ || !alone || group.size() == 1)
            block.label = group[0].name;
        if (!alone)
            block.heading.clear();
        if (group.size() == 2 && rules_.pairing == Pairing::Auto && !rules_.matrix && !table_.gapColumn &&
            isReal(group[0])) {
            const bool unit = allCells(group[1], [](const Cell& cell) { return cell.re.notation == Notation::Absent; });
            if (isReal(group[1]))
                block.notes.emplace_back("Two columns were read as real and imaginary parts. For a matrix of reals, "
                                         "use --pairing none.");
            if (unit || isReal(group[1]))
                pairUp(group);
        }
        block.shape = {table_.rows, std::ssize(group)};
        if (table_.gapColumn)
            block.gaps.push_back(
                {1, std::ranges::count_if(group, [&](const Column& column) { return column.re < *table_.gapColumn; })});
        if (block.shape[1] == table_.width) {
            block.cells = std::move(table_.cells);
            return block;
        }
        reserveMore(block.cells, elementCount(block.shape));
        for (Index row = 0; row < table_.rows; ++row)
            for (const Column& column : group)
                block.cells.push_back(column.im ? paired(table_.at(row, column.re), table_.at(row, *column.im))
                                                : table_.at(row, column.re));
        return block;
    }

    Table& table_;
    ColumnRules rules_;
    std::vector<std::string>& notes_;
    std::vector<Column> columns_;
    std::vector<Index> indices_;
    bool fromHeader_ = false;
};

} // namespace

std::vector<Block> arraysOf(Table table, const ColumnRules& rules, Allowance& allowance) {
    if (rules.pairing != Pairing::None && !rules.matrix)
        unpackPositions(table);
    return ColumnReader(table, rules).read(allowance);
}

} // namespace ffti::textio
