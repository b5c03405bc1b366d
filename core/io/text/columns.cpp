#include "core/io/text/columns.h"

#include <bit>
#include <utility>

namespace ffti::textio {
namespace {

/// A wider table is a matrix, whose columns are not paired, listed or given roles one by one.
constexpr Index mostNamedColumns = 256;

/// Other words may have run into an index's label: "level": "info", "k": 3.
const Pattern endsWithIndexLetter(".+ [ikn]$");

using ColumnGroup = std::vector<Column*>;

/// Whether names only number their columns: c0, c1 or A, B.
bool areSerial(const ColumnGroup& columns) {
    const auto stem = [](const Column* column) {
        return column->name.size() == 1 ? std::string_view() : trimmed(column->name, "0123456789");
    };
    return std::ranges::all_of(columns, [&](const Column* column) { return stem(column) == stem(columns[0]); });
}

/// One row, or one list wrapped over rows, without the keys that begin them.
Block listOf(Table& table) {
    Block block = table.origin;
    const Index keys = table.fields[0].key ? table.fields[0].count : 0;
    block.label = table.fields.back().label;
    block.cells = std::move(table.cells);
    std::erase_if(block.cells, [&](const Cell& cell) { return (&cell - block.cells.data()) % table.width < keys; });
    block.shape = {1, std::ssize(block.cells)};
    if (table.gapColumn && !table.wrapped)
        block.gaps.push_back({1, std::clamp<Index>(*table.gapColumn - keys, 0, block.shape[1])});
    if (!table.gapRows.empty() && block.gaps.empty())
        block.gaps.push_back({0, 1});
    return block;
}

/// Gives each column a role, and then gathers the arrays that the roles describe.
class ColumnReader {
public:
    ColumnReader(Table& table, const ReadOptions& options) : table_(table), options_(options) {}

    std::vector<Block> read(Allowance& allowance) {
        describeColumns();
        const bool chosen = std::ssize(options_.columns) == table_.width;
        if (chosen)
            takeChosenRoles();
        else
            guessRoles();
        std::vector<Index> indices;
        for (const Column& column : columns_) {
            const auto text = table_.texts.find(column.at);
            if (text != table_.texts.end() && (column.holdsValues() || column.isPartner))
                throw notANumber(text->second.line, text->second.text);
            if (column.role == Role::Indices)
                indices.push_back(column.at);
        }
        std::vector<ColumnGroup> groups = grouped(chosen || options_.pairing != Pairing::Auto);
        std::vector<Block> blocks;
        for (ColumnGroup& group : groups) {
            if (!chosen)
                pairBareColumns(group);
            blocks.push_back(gathered(group, groups.size() == 1));
            place(blocks.back(), table_, indices, allowance);
        }
        return blocks;
    }

private:
    void describeColumns() {
        const bool counts = table_.fields[0].key || countsRows(table_, 0);
        const std::vector<std::string> names = table_.header.namesFor(table_.width, counts);
        requireMemory(static_cast<double>(table_.width) * sizeof(Column), "the text");
        for (const Field& field : table_.fields) {
            const bool indexed = meaningOf(field.label).role == Role::Indices;
            for (Index i = 0; i < field.count; ++i) {
                const Index at = std::ssize(columns_);
                const bool headed = field.label.empty() && !names.empty();
                std::string name = headed ? names[at] : field.label;
                if (indexed && i > 0 && !field.key) // "bin 3 1.5 2.5" labels only the 3.
                    name.clear();
                const Meaning meaning =
                    headed || field.count == 1 || field.key || indexed ? meaningOf(name) : Meaning{};
                columns_.push_back({at, name, meaning.role, meaning.stem, field.key, countsRows(table_, at),
                                    table_.allCells(at, &Cell::isWhole), !table_.anyCell(at, &Cell::isComplex)});
                fromHeader_ = fromHeader_ || headed;
            }
        }
    }

    void takeChosenRoles() {
        for (Column& column : columns_) {
            column.role = options_.columns[column.at];
            column.stem.clear();
            if (column.role == Role::Indices && !column.whole)
                column.role = Role::Coordinate;
        }
        pairParts();
        pairPolar(false);
    }

    void guessRoles() {
        skipEmptyColumns();
        if (options_.pairing == Pairing::Auto)
            nameLetterParts();
        findIndices();
        if (options_.pairing == Pairing::Auto) {
            pairParts();
            if (std::ranges::all_of(values(), &Column::real))
                pairPolar(true);
        }
        if (mayGuess_)
            skipDerivedColumns();
    }

    ColumnGroup values() {
        ColumnGroup found;
        for (Column& column : columns_)
            if (column.holdsValues())
                found.push_back(&column);
        return found;
    }

    void setAside(Column& column, Role role, std::string_view as) {
        column.role = role;
        const std::string name = column.name.empty() ? std::to_string(column.at + 1) : "'" + column.name + "'";
        notes_.add(unpaired("to keep every column as values"), "Column {} was {}.", name, as);
    }

    /// A spreadsheet's empty columns and columns of text.
    void skipEmptyColumns() {
        for (Column& column : columns_) {
            const bool hasText = table_.texts.contains(column.at);
            if (!table_.origin.delimited || (hasText && column.isPart()) ||
                !table_.allCells(column.at, &Cell::isMissing))
                continue;
            column.role = Role::Skip;
            if (hasText || !column.name.empty())
                notes_.add("The column '{}' has no numbers, and was left out.", column.name);
        }
    }

    /// Only what leads up to the values, or counts the rows, can be an index. The last column standing never is.
    void findIndices() {
        const auto isFilled = [](const Column& column) { return column.role != Role::Skip; };
        Index left = std::ranges::count_if(columns_, isFilled);
        bool leading = true;
        bool found = false;
        for (Column& column : columns_) {
            if (!isFilled(column))
                continue;
            if (column.counts && endsWithIndexLetter(column.name))
                column.role = Role::Indices;
            const Role named = std::exchange(column.role, Role::Value);
            // Where only an axis is left, the values were in a column that was taken for text.
            if (left == 1 && leading && (named == Role::Indices || named == Role::Coordinate))
                for (const auto& [at, first] : table_.texts)
                    if (std::ranges::any_of(first.text, isDigit))
                        throw notANumber(first.line, first.text);
            const bool isIndex = column.key || (named == Role::Indices && (mayGuess_ || !fromHeader_) &&
                                                (leading || (column.counts && !found)));
            if (isIndex && left > 1 && (column.counts || column.whole) && !isTick(column))
                column.role = Role::Indices;
            else if (left > 1 && (column.key || (mayGuess_ && named == Role::Coordinate)))
                setAside(column, Role::Coordinate, "read as a time or a frequency, and left out");
            else if (named != Role::Indices && named != Role::Coordinate)
                column.role = named;
            found = found || column.role == Role::Indices;
            left -= column.holdsValues() ? 0 : 1;
            leading = leading && !column.holdsValues();
        }
        const bool keyedByAxis = columns_[0].key && meaningOf(columns_[0].name).role == Role::Coordinate;
        // A real count before complex values, as in (0, Complex(1, 2)), is no element of the list.
        const bool areLists = table_.bracketed && table_.fields.size() == 1 &&
                              !(columns_[0].counts && columns_[0].whole && !columns_.back().real);
        if (mayGuess_ && !found && !keyedByAxis && !table_.matrix && !areLists)
            findBareIndices();
    }

    /// Subscripts that leap evenly pick every so many bins, but bare numbers before a colon are more often a clock's.
    bool isTick(const Column& column) const {
        const double step = column.key && table_.fields[0].rest.empty() ? evenStep(table_, column.at).value_or(0) : 0;
        return step > 2 && !std::has_single_bit(static_cast<std::uint64_t>(step));
    }

    /// Any indices, and a time or a frequency before or after them, in the first columns of values.
    void findBareIndices() {
        const ColumnGroup rest = values();
        const Index count = std::ssize(rest);
        if (count < 2 || rest[0]->isPart() || isMagnitude(rest[0]->role) || (rest[0]->at > 0 && !rest[0]->name.empty()))
            return;
        // A count that is printed with decimals, beside zeros or a slope, is the real part of a ramp.
        const auto step = count == 2 && !rest[0]->whole ? evenStep(table_, rest[1]->at) : std::nullopt;
        if (step && (*step != 0 || table_.at(0, rest[1]->at).value == 0.0))
            return;
        Index indices = bareIndexCount(table_, rest[0]->at, count - 1);
        const Index axis = indices;
        // After an index, only room for two parts beside it tells an axis from a ramp of real parts.
        const Index axes = (axis == 0 || count == axis + 3) && isUnnamedAxis(*rest[axis], *rest[axis + 1]) ? 1 : 0;
        if (axes == 1 && indices == 0)
            indices = bareIndexCount(table_, rest[1]->at, count - 2);
        // Parts that the caller pairs come in twos.
        if (options_.pairing != Pairing::Auto && (count - axes - indices) % 2 != 0)
            return;
        for (Index i = 0; i < axes + indices; ++i)
            if (axes == 1 && i == axis)
                setAside(*rest[i], Role::Coordinate, "read as a time or a frequency, since it rises steadily");
            else
                setAside(*rest[i], Role::Indices, "read as an index");
        if (count == 2 && axes + indices == 1 && !fromHeader_ && table_.fields.size() == 1 && rest[1]->real)
            notes_.back().remedy = {"if it holds real parts", ReadSetting::PartPairing, "interleaved"};
    }

    /// A column with a name of its own, as in "in=0.5 out=3", holds a ramp. So does one beside a known axis.
    bool isUnnamedAxis(const Column& column, const Column& next) const {
        if (column.name != next.name && next.role != Role::Real && !fromHeader_)
            return false;
        if (isMagnitude(column.role) || std::ranges::count(columns_, Role::Coordinate, &Column::role) > 0)
            return false;
        return isAxis(table_, column.at, next.at);
    }

    void nameLetterParts() {
        for (Index i = columns_[0].key || columns_[0].counts ? 2 : 1; i < table_.width; ++i) {
            Column& first = columns_[i - 1];
            Column& second = columns_[i];
            const bool inSpace = i + 1 < table_.width && toLower(columns_[i + 1].name[0]) == 'z';
            const auto& [re, im] =
                areLetterParts(second.name, first.name) ? std::tie(second, first) : std::tie(first, second);
            if (second.key || inSpace || !areLetterParts(re.name, im.name))
                continue;
            re.role = Role::Real;
            im.role = Role::Imaginary;
            notes_.add(unpaired("to keep them apart"), "'{}' and '{}' were read as real and imaginary parts.", re.name,
                       im.name);
        }
    }

    /// Gives each real column the first free one that belongs with it.
    void pairWhere(const auto& belongTogether) {
        const ColumnGroup rest = table_.width <= mostNamedColumns ? values() : ColumnGroup();
        for (Column* first : rest)
            for (Column* second : rest)
                if (first != second && first->real && second->real && belongTogether(*first, *second))
                    join(*first, *second);
    }
    static void join(Column& first, Column& second) {
        first.partner = &second;
        second.isPartner = true;
        first.real = second.real = false;
    }

    void pairParts() {
        pairWhere([](const Column& a, const Column& b) {
            return a.role == Role::Real && b.role == Role::Imaginary && a.stem == b.stem;
        });
        // "X[0] = 1.5, imag = 2.5", or "out: re = 1.5, im = 2.5", whose stems differ.
        const bool onlyTwo = values().size() == 2;
        pairWhere([&](const Column& a, const Column& b) {
            return b.role == Role::Imaginary && b.at == a.at + 1 &&
                   (onlyTwo || (a.role == Role::Real && b.stem.empty()));
        });
    }

    void pairPolar(bool guessed) {
        pairWhere([](const Column& a, const Column& b) { return isMagnitude(a.role) && isPhase(b.role); });
        for (const Column& column : columns_)
            if (isMagnitude(column.role) && column.partner != nullptr)
                convertPolar(table_, column, *column.partner, guessed);
    }

    /// Magnitudes and phases beside the complex values that they were worked out from.
    void skipDerivedColumns() {
        const ColumnGroup rest = values();
        const auto isDerived = [](const Column* column) {
            return (isMagnitude(column->role) || isPhase(column->role) || column->name == "power") && !column->partner;
        };
        const auto isSource = [&](const Column* column) {
            return !isDerived(column) && (!column->real || column->name.empty() || table_.fields[0].key);
        };
        const bool hasSource = std::ranges::any_of(rest, isSource);
        for (Column* column : rest)
            if (hasSource && isDerived(column))
                setAside(*column, Role::Skip, "left out");
    }

    /// Columns with names of their own are arrays of their own, except for a spreadsheet's wide table of reals.
    std::vector<ColumnGroup> grouped(bool together) {
        const ColumnGroup rest = values();
        if (rest.empty())
            throw Error("line {}: no column of the table holds values", table_.origin.line);
        if (together ||
            (fromHeader_ && (areSerial(rest) || (rest.size() > 2 && std::ranges::all_of(rest, &Column::real)))))
            return {rest};
        std::vector<ColumnGroup> groups;
        for (Column* column : rest) {
            if (groups.empty() || column->name != groups.back().back()->name)
                groups.emplace_back();
            groups.back().push_back(column);
        }
        if (std::ssize(groups) > maxArrays)
            throw tooManyArrays(table_.origin.line);
        return groups;
    }

    void pairBareColumns(ColumnGroup& group) {
        if (group.size() != 2 || options_.pairing != Pairing::Auto || table_.matrix || table_.numberedColumns ||
            table_.gapColumn || !group[0]->real)
            return;
        if (const auto number = integersIn(group[0]->name); fromHeader_ && !number.empty() && number[0] > 1)
            return; // The last block of a wide data frame.
        const auto hasRealPart = [](const Cell& cell) { return cell.re.notation != Notation::Absent; };
        if (group[1]->real)
            notes_.add(unpaired("for a matrix of reals"), "Two columns were read as real and imaginary parts.");
        else if (table_.anyCell(group[1]->at, hasRealPart))
            return;
        join(*group[0], *group[1]);
        group.pop_back();
    }

    /// What each column is to the array of this group.
    SourceTable sourceOf(const ColumnGroup& group) const {
        SourceTable source{table_.number};
        for (const Column& column : columns_) {
            source.names.push_back(column.name);
            source.roles.push_back(column.role == Role::Indices || column.role == Role::Coordinate ? column.role
                                                                                                   : Role::Skip);
        }
        for (const Column* column : group) {
            source.roles[column->at] = Role::Value;
            if (const Column* partner = column->partner) {
                source.roles[column->at] = isPhase(partner->role) ? column->role : Role::Real;
                source.roles[partner->at] = isPhase(partner->role) ? partner->role : Role::Imaginary;
            }
        }
        return source;
    }

    Block gathered(const ColumnGroup& group, bool alone) {
        Block block = table_.origin;
        if (!fromHeader_ || !alone || group.size() == 1)
            block.label = group[0]->partner && group[0]->role != Role::Value ? group[0]->stem : group[0]->name;
        if (!alone)
            block.heading.clear();
        if (table_.width <= mostNamedColumns)
            block.table = sourceOf(group);
        block.shape = {table_.rows, std::ssize(group)};
        if (table_.gapColumn)
            block.gaps.push_back({1, std::ranges::count_if(
                                         group, [&](const Column* column) { return column->at < *table_.gapColumn; })});
        if (block.shape[1] == table_.width) {
            block.cells = std::move(table_.cells);
            return block;
        }
        block.cells.reserve(elementCount(block.shape));
        for (Index row = 0; row < table_.rows; ++row)
            for (const Column* column : group) {
                const Cell& cell = table_.at(row, column->at);
                block.cells.push_back(column->partner ? paired(cell, table_.at(row, column->partner->at)) : cell);
            }
        return block;
    }

    Table& table_;
    const ReadOptions& options_;
    Notes& notes_ = table_.origin.notes;
    bool mayGuess_ = options_.pairing != Pairing::None;
    std::vector<Column> columns_;
    bool fromHeader_ = false;
};

} // namespace

std::vector<Block> arraysOf(Table table, const ReadOptions& options, Allowance& allowance) {
    const bool plainRow = table.fields.size() == 1 || (table.fields.size() == 2 && table.fields[0].key);
    if (table.wrapped || (table.rows == 1 && plainRow && table.header.namesFor(table.width, false).empty())) {
        std::vector<Block> blocks;
        blocks.push_back(listOf(table));
        return blocks;
    }
    if (options.pairing != Pairing::None && !table.matrix)
        unpackPositions(table);
    return ColumnReader(table, options).read(allowance);
}

} // namespace ffti::textio
