#include "core/diagnosis/fit/completeness.h"
#include "core/diagnosis/fit/spacing.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>

// A row is one transform of the batch. Rows are counted in row-major order over the batch's axes.
// Forms:
//   output-rows ((first, count, source)...)   These runs of rows hold the row `source`, or what Content says.
namespace ffti::causes::batch {
namespace {

/// What a row holds, if not another row's result.
enum Content : Index { Stale = -1, Input = -2, Zeros = -3 };

struct RowRun {
    Index first;
    Index count;
    Index source;
};

/// A batch whose rows are addressed by part.
class Rows : public Batch {
public:
    Rows(const Form& form, AxisSet batch) : Batch(form.shape, batch), width_(form.width()) {}

    Index parts() const { return length() * width_; }
    Index partAt(Index row, Index place) const { return offsetOf(row, place / width_) * width_ + place % width_; }

private:
    Index width_;
};

bool hasRows(const Setting& setting) {
    const Transform& plan = setting.plan;
    if (plan.axes != setting.context->intended.axes)
        return false;
    if (setting.onInput() || batchAxes(plan) == 0 || rankOf(setting.form.shape) != plan.rank())
        return false;
    return std::ranges::all_of(axesIn(batchAxes(plan)),
                               [&](int axis) { return setting.form.shape[axis] == plan.shape[axis]; });
}

std::vector<RowRun> runsIn(const Mistake& mistake, Index rows) {
    std::vector<RowRun> runs;
    for (std::size_t first = 0; first < mistake.parameters.size(); first += 3) {
        const Index start = integerAt(mistake, first, 0, rows - 1);
        runs.push_back(
            {start, integerAt(mistake, first + 1, 1, rows - start), integerAt(mistake, first + 2, Zeros, rows - 1)});
    }
    return runs;
}

Offers offer(const Setting& setting) {
    if (!hasRows(setting))
        return {};
    const Index rows = Rows(setting.form, batchAxes(setting.plan)).count();
    return {{"output-rows", parametersOf(1, rows - 1, 0), Rarity::Common, "Every row of the batch is the first"}};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form != "output-rows" || !hasRows(setting) || mistake.parameters.empty())
        return std::nullopt;
    const Rows rows(setting.form, batchAxes(setting.plan));
    const std::vector<RowRun> runs = runsIn(mistake, rows.count());
    Step step = movingCells(setting.form, [rows, runs, indexer = Indexer(setting.form.shape)](const Coordinates& cell) {
        const Index row = rows.transformOf(cell);
        for (const RowRun& run : runs) {
            if (row < run.first || row >= run.first + run.count)
                continue;
            if (run.source >= 0)
                return Origin{indexer.offset(cell) - rows.offsetOf(row, 0) + rows.offsetOf(run.source, 0)};
            return run.source == Zeros ? zeroCell : unscoredCell;
        }
        return Origin{indexer.offset(cell)};
    });
    Index rowsOfInput = 0;
    for (const RowRun& run : runs)
        rowsOfInput += run.source == Input ? run.count : 0;
    return Effect{.output = std::move(step),
                  .choices = std::pow(static_cast<double>(rows.count()), static_cast<double>(runs.size())),
                  .namedParts = rowsOfInput * rows.parts()};
}

/// Finds out what each observed row holds, from a sample of its numbers if it is long.
class RowReader {
public:
    explicit RowReader(const Trial& trial)
        : trial_(trial), predicted_(trial.predicted()), observed_(trial.observedBuffer()),
          rows_(trial.program().form(), batchAxes(trial.program().plan())),
          stride_(trial.program().form().parts() > (1 << 16) ? rows_.parts() / 16 | 1 : 1) {
        // The first row sets the scale.
        Index largest = 0;
        for (Index place = 0; place < rows_.parts(); ++place)
            if (std::abs(predicted_[rows_.partAt(0, place)]) > std::abs(predicted_[largest]))
                largest = rows_.partAt(0, place);
        const double ratio = observed_[largest] / predicted_[largest];
        scale_ = std::isnormal(ratio) && std::abs(ratio - 1) > 0.01 ? ratio : 1;
    }

    Index count() const { return rows_.count(); }

    /// The row whose result it holds, or its Content. Nothing if it is partly right.
    std::optional<Index> sourceOf(Index row) const {
        if (holdsResultOf(row, row))
            return row;
        if (matches(row, [](Index) { return 0.0; }))
            return Zeros;
        constexpr Index mostCompared = 64;
        for (Index other = 0; other < count(); ++other) {
            const bool near = other < mostCompared || std::abs(other - row) <= 2;
            if (near && holdsResultOf(row, other))
                return other;
        }
        if (holdsInput(row))
            return Input;
        return isUnrelated(row) ? std::optional<Index>(Stale) : std::nullopt;
    }

private:
    double slackAt(double value) const {
        return 0.01 * std::abs(value) + trial_.observed().rmsUnit() +
               std::abs(scale_) * trial_.allowance().ofOneNumber();
    }

    template <typename Value>
    bool matches(Index row, Value wanted, Index parts = maxElements) const {
        for (Index place = 0; place < std::min(parts, rows_.parts()); place += stride_) {
            const double value = observed_[rows_.partAt(row, place)];
            if (!(std::abs(value - wanted(place)) <= slackAt(value)))
                return false;
        }
        return true;
    }

    bool holdsResultOf(Index row, Index source) const {
        return matches(row, [&](Index place) { return scale_ * predicted_[rows_.partAt(source, place)]; });
    }

    bool holdsInput(Index row) const {
        if (!trial_.problem().canRun())
            return false;
        const Transform& plan = trial_.program().plan();
        const Rows inputRows(inputForm(plan), batchAxes(plan));
        const Parts& input = trial_.givenInput();
        return matches(
            row, [&](Index place) { return input[inputRows.partAt(row, place)]; }, inputRows.parts());
    }

    /// A row that resembles its result was computed, if wrongly.
    bool isUnrelated(Index row) const {
        long double products = 0;
        long double predictions = 0;
        long double values = 0;
        for (Index place = 0; place < rows_.parts(); ++place) {
            const long double prediction = predicted_[rows_.partAt(row, place)];
            const long double value = observed_[rows_.partAt(row, place)];
            products += prediction * value;
            predictions += prediction * prediction;
            values += value * value;
        }
        return !(2 * products * products > predictions * values);
    }

    const Trial& trial_;
    View predicted_;
    View observed_;
    Rows rows_;
    Index stride_;
    double scale_ = 1;
};

Offers infer(const Trial& trial) {
    if (!hasRows(trial.program().next(BufferId::Output)) || !isWhole(trial) || trial.reading() == Reading::RealParts)
        return {};
    const RowReader reader(trial);
    constexpr std::size_t mostRuns = 8;
    std::vector<RowRun> runs;
    for (Index row = 0; row < reader.count(); ++row) {
        const auto source = reader.sourceOf(row);
        if (!source || (row == 0 && *source == Stale) || runs.size() > mostRuns)
            return {};
        if (*source == row)
            continue;
        if (!runs.empty() && runs.back().source == *source && runs.back().first + runs.back().count == row)
            ++runs.back().count;
        else
            runs.push_back({row, 1, *source});
    }
    Offer found{"output-rows"};
    for (const RowRun& run : runs) {
        const bool reachesEnd = run.first + run.count == reader.count();
        // A loop that stops short leaves its last rows. Anywhere else, "stale" would only mean "wrong".
        if (run.source == Stale && !reachesEnd)
            return {};
        if (run.source == Stale || run.source == Zeros || runs.size() > 1)
            found.rarity = Rarity::Uncommon;
        for (const double parameter : parametersOf(run.first, run.count, run.source))
            found.parameters.push_back(parameter);
    }
    return {found};
}

std::string contentPhrase(const RowRun& run) {
    const char* ending = run.count == 1 ? "s" : "";
    if (run.source >= 0)
        return fmt::format("repeat{} row {}", ending, run.source);
    if (run.source == Input)
        return fmt::format("still hold{} the input", ending);
    return fmt::format("hold{} {}", ending, run.source == Zeros ? "zeros" : "unrelated values, as if stale");
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Rows rows(setting.form, batchAxes(setting.plan));
    const Index width = setting.form.width();
    std::vector<std::string> faults;
    Highlight highlight{"The rows that are wrong"};
    for (const RowRun& run : runsIn(mistake, rows.count())) {
        const Index last = run.first + run.count - 1;
        const std::string which =
            run.count == 1 ? fmt::format("row {}", last) : fmt::format("rows {} to {}", run.first, last);
        faults.push_back(which + " " + contentPhrase(run));
        const Index cells = rows.parts() / width;
        for (const Index each : cellRange(0, run.count * cells))
            highlight.outputCells.push_back(rows.partAt(run.first + each / cells, each % cells * width) / width);
    }
    std::string counting;
    if (const AxisSet axes = batchAxes(setting.plan) & longAxes(setting.plan.shape); std::popcount(axes) > 1)
        counting = fmt::format(" (one for each transform, counted through {})", axesPhrase(axes));
    return {.summary = fmt::format("Of the batch's {} rows{}, {}. The others are right.", rows.count(), counting,
                                   listed(faults)),
            .remedy = fmt::format(
                "Transform all {} rows, and advance both the input and the result by one row each time.", rows.count()),
            .changesCall = true,
            .highlight = highlight};
}

std::string excluded(const Trial& intended) {
    const bool known = intended.problem().hasInput();
    return known && batchAxes(intended.program().plan()) == 0 ? "this transform has no batch" : "";
}

} // namespace

Cause cause() {
    return {.id = "batch",
            .place = 175,
            .title = "rows of a batch repeated, stale or skipped",
            .layer = Layer::Rows,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer,
            .excluded = excluded};
}

} // namespace ffti::causes::batch
