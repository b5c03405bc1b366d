#include "core/engines/engine.h"
#include "core/support/text.h"
#include "tests/benchmark/rows.h"

#include <QApplication>

namespace ffti::benchmark {
namespace {

constexpr auto line = "{:<18}{:<58}{:>11}{:>11}{:>8}{:>8}  {}\n";

std::vector<Row> allRows() {
    std::vector<Row> rows;
    for (const auto& group :
         {exportRows(), pictureRows(), exploreRows(), diagnosisRows(), verifyRows(), textRows(), gpuRows()})
        rows.insert(rows.end(), group.begin(), group.end());
    return rows;
}

/// Each word chooses the rows whose names start with it.
std::vector<Row> chosenRows(const std::vector<std::string>& words) {
    std::vector<Row> rows = allRows();
    std::string names;
    for (const Row& row : rows)
        names += ' ' + row.name;
    for (const std::string& word : words)
        if (names.find(' ' + word) == names.npos)
            throw Error("usage: scripts/benchmark [ROW...], where a ROW is the start of any of:{}", names);
    std::erase_if(rows, [&](const Row& row) {
        return !words.empty() &&
               std::ranges::none_of(words, [&](const std::string& word) { return row.name.starts_with(word); });
    });
    return rows;
}

std::string formatAmount(double amount, Unit unit) {
    return unit == Unit::Bytes ? formatBytes(amount) : fmt::format("{:.{}f} ms", 1e3 * amount, amount < 0.1 ? 2 : 0);
}

/// 0 if every target that could be measured holds, 1 if one is missed, 2 if a row failed.
int measure(const std::vector<Row>& rows) {
    fmt::print("{}; cuFFT: {}\n\n", engine(engines::fftw).status().detail, engine(engines::cufft).status().detail);
    fmt::print(line, "row", "ours / baseline", "ours", "baseline", "ratio", "limit", "");
    int status = 0;
    for (const Row& row : rows) {
        try {
            row.measure([&](const Ratio& ratio) {
                const double value = ratio.ours / ratio.baseline;
                const bool holds = value <= ratio.limit;
                fmt::print(line, row.name, ratio.what, formatAmount(ratio.ours, ratio.unit),
                           formatAmount(ratio.baseline, ratio.unit), fmt::format("{:.3g}", value),
                           fmt::format("{:.3g}", ratio.limit), holds ? "holds" : "MISSED");
                std::fflush(stdout);
                status = std::max(status, holds ? 0 : 1);
            });
        } catch (const Skipped& reason) {
            fmt::print("{:<18}skipped: {}\n", row.name, reason.what());
        } catch (const Error& error) {
            fmt::print("{:<18}FAILED: {}\n", row.name, error.what());
            status = 2;
        }
    }
    return status;
}

} // namespace
} // namespace ffti::benchmark

int main(int argc, char** argv) {
    using namespace ffti::benchmark;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    try {
        return measure(chosenRows({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
