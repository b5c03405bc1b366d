#include "tests/benchmark/rows.h"

#include "core/io/text/read_text.h"

#include <fmt/format.h>

#include <sys/resource.h>

#include <random>

namespace ffti::benchmark {
namespace {

constexpr Index columns = 1000;

std::string csvText(Index values) {
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    std::string text;
    for (Index i = 1; i <= values; ++i)
        fmt::format_to(std::back_inserter(text), "{:.8g}{}", normal(random), i % columns == 0 ? '\n' : ',');
    return text;
}

std::string numpyText(Index values) {
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    std::string text = "[[";
    for (Index i = 1; i <= values; ++i) {
        const char* after = i == values ? "]]\n" : i % columns == 0 ? "]\n [" : i % columns % 3 == 0 ? "\n  " : " ";
        fmt::format_to(std::back_inserter(text), "{: .8f}{:+.8f}j{}", normal(random), normal(random), after);
    }
    return text;
}

double userSeconds() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec) + 1e-6 * static_cast<double>(usage.ru_utime.tv_usec);
}

/// User time only: the small text is read into memory that the allocator already has, and the large one isn't.
double readingSeconds(const std::string& text, Index values, int reads) {
    const double start = userSeconds();
    for (int read = 0; read < reads; ++read)
        if (readText(text).at(0).dataset.values.shape() != Shape{values / columns, columns})
            throw Error("the text was misread");
    return (userSeconds() - start) / reads;
}

Row rowOf(const std::string& name, const std::string& style, std::string (*print)(Index)) {
    return {name, [=](const Report& report) {
                constexpr Index million = 1'000'000;
                const std::string large = print(10 * million);
                const std::string small = print(million);
                std::vector<double> largeTimes;
                std::vector<double> smallTimes;
                // Turns of equal length, so that a change in the processor's speed meets both alike.
                for (int turn = 0; turn < 3; ++turn) {
                    largeTimes.push_back(readingSeconds(large, 10 * million, 1));
                    smallTimes.push_back(readingSeconds(small, million, 10));
                }
                // Linear is 10; the rest allows for the larger text's missing the caches.
                report({fmt::format("10 million values of {} / 1 million", style), median(largeTimes),
                        median(smallTimes), 13});
            }};
}

} // namespace

std::vector<Row> textRows() {
    return {rowOf("text-csv", "real CSV", csvText), rowOf("text-numpy", "complex NumPy print", numpyText)};
}

} // namespace ffti::benchmark
