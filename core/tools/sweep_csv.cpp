#include "core/tools/sweep_csv.h"

#include "core/support/text.h"
#include "core/tools/csv.h"
#include "core/tools/shape_list.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace ffti {
namespace {

constexpr std::uintmax_t maxFileBytes = 64 << 20;

std::string lowerCase(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

/// A row's cells by the names in the header, so columns may be moved or added.
class Record {
public:
    Record(const CsvRow& header, const CsvRow& row) : header_(header), row_(row) {}

    std::string text(std::string_view column) const {
        const auto index = std::ranges::find(header_, column) - header_.begin();
        if (index == std::ssize(header_))
            throw Error("there is no column '{}'; give a CSV file that a sweep wrote", column);
        if (index >= std::ssize(row_))
            throw Error("it ends before the column '{}'", column);
        return row_[index];
    }

    double number(std::string_view column) const {
        std::string digits = text(column);
        std::ranges::replace(digits, ',', '.');
        const double value = parseNumber(digits, column);
        if (value < 0)
            throw Error("{} can't be negative", column);
        return value;
    }

    template <typename Enum>
    Enum choice(std::string_view column) const {
        return parseName<Enum>(lowerCase(text(column)), column);
    }

private:
    const CsvRow& header_;
    const CsvRow& row_;
};

SweepPoint pointOf(const Record& record) {
    SweepPoint point{.transform = {.kind = record.choice<Kind>("kind"),
                                   .shape = parseShape(record.text("shape")),
                                   .axes = parseAxisList(record.text("axes")),
                                   .direction = record.choice<Direction>("direction"),
                                   .norm = record.choice<Norm>("norm"),
                                   .precision = record.choice<Precision>("precision"),
                                   .placement = record.choice<Placement>("placement")},
                     .signal = SignalSpec::parse(record.text("signal")),
                     .engine = engineFromRecord(record.text("engine"), "engine"),
                     .detail = record.text("detail"),
                     .nonHermitian = lowerCase(record.text("non_hermitian")) == "true",
                     .failure = record.text("failure")};
    if (point.transform.isReal())
        point.transform.direction = Direction::Forward;
    point.transform.validate();
    if (point.failure.empty()) {
        point.measured = {record.number("error"), record.number("tolerance")};
        point.timing = {record.number("plan_s"), record.number("transfer_s"), record.number("transform_s")};
    }
    return point;
}

} // namespace

std::string sweepCsv(const Sweep& sweep) {
    std::string text = csvLine({"shape", "elements", "precision", "engine", "error", "tolerance", "departs", "plan_s",
                                "transfer_s", "transform_s", "kind", "direction", "axes", "norm", "placement", "signal",
                                "non_hermitian", "detail", "failure"});
    for (const SweepPoint& point : sweep) {
        const Transform& transform = point.transform;
        const auto number = [&](double value) { return point.failure.empty() ? fmt::format("{:.6g}", value) : ""; };
        text += csvLine(
            {formatShape(transform.shape), fmt::to_string(elementCount(transform.shape)), nameOf(transform.precision),
             nameOf(point.engine), number(point.measured.error), number(point.measured.tolerance),
             fmt::to_string(point.measured.departs()), number(point.timing.plan), number(point.timing.transfer),
             number(point.timing.transform), nameOf(transform.kind),
             nameOf(transform.isInverse() ? Direction::Inverse : Direction::Forward),
             fmt::format("{}", fmt::join(transform.axes, " ")), nameOf(transform.norm), nameOf(transform.placement),
             point.signal.text(), fmt::to_string(point.nonHermitian), point.detail, point.failure});
    }
    return text;
}

Sweep parseSweepCsv(std::string_view text) {
    if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; text.starts_with(byteOrderMark))
        text.remove_prefix(byteOrderMark.size());
    // No name in the header holds a separator, so the first one met is the file's.
    const auto separator = text.find_first_of(",;\t");
    std::vector<CsvRow> rows = parseCsv(text, separator == text.npos ? ',' : text[separator]);
    if (rows.size() < 2)
        throw Error("it has no rows under a header; give a CSV file that a sweep wrote");
    std::ranges::transform(rows[0], rows[0].begin(), lowerCase);
    Sweep sweep;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        try {
            sweep.push_back(pointOf({rows[0], rows[row]}));
        } catch (const Error& error) {
            throw Error("row {}: {}", row + 1, error.what());
        }
    }
    return sweep;
}

Sweep readSweepCsv(const std::filesystem::path& path) {
    try {
        std::error_code problem;
        const auto bytes = file_size(path, problem);
        std::ifstream file(path, std::ios::binary);
        if (problem || !file)
            throw Error("{}", (problem ? problem : std::error_code(errno, std::generic_category())).message());
        if (bytes > maxFileBytes)
            throw Error("the limit for a sweep is {}", formatBytes(maxFileBytes));
        std::ostringstream text;
        text << file.rdbuf();
        return parseSweepCsv(text.view());
    } catch (const Error& error) {
        throw Error("can't read {}: {}", path.string(), error.what());
    }
}

} // namespace ffti
