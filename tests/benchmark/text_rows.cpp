#include "tests/benchmark/rows.h"

#include "core/io/text/read_text.h"

#include <fmt/format.h>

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

double readingSeconds(const std::string& text, Index values) {
    return medianSeconds(3, 0, [&](int) {
        if (readText(text).at(0).dataset.values.shape() != Shape{values / columns, columns})
            throw Error("the text was misread");
    });
}

Row rowOf(const std::string& name, const std::string& style, std::string (*print)(Index)) {
    return {name, [=](const Report& report) {
                constexpr Index million = 1'000'000;
                // Linear is 10; the rest allows for the larger text's missing the caches.
                report({fmt::format("10 million values of {} / 1 million", style),
                        readingSeconds(print(10 * million), 10 * million), readingSeconds(print(million), million),
                        13});
            }};
}

} // namespace

std::vector<Row> textRows() {
    return {rowOf("text-csv", "real CSV", csvText), rowOf("text-numpy", "complex NumPy print", numpyText)};
}

} // namespace ffti::benchmark
