#include "core/io/text/read_text.h"
#include "core/support/error.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace {

using namespace ffti;

void require(bool condition) {
    if (!condition)
        std::abort();
}

/// What the rest of the program relies on.
void checkContract(const Dataset& dataset, int mostAxes) {
    const Shape& shape = dataset.values.shape();
    require(!dataset.values.empty() && rankOf(shape) >= 1 && rankOf(shape) <= mostAxes);
    require(dataset.printing && dataset.printing->lastDigit.shape() == shape);
    for (const double unit : dataset.printing->lastDigit.values<double>())
        require(std::isnan(unit) || (unit > 0 && std::isfinite(unit)));
    for (const Gap& gap : dataset.printing->gaps) {
        require(gap.axis >= 0 && gap.axis < rankOf(shape) && gap.before >= 0 && gap.before <= shape[gap.axis]);
        require(std::ranges::count(dataset.printing->gaps, gap.axis, &Gap::axis) == 1);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A low limit, so that the time goes into parsing and not into filling arrays with missing cells.
    constexpr Index cellsLeftOut = 4096;
    static const std::vector<ReadOptions> options = {
        {}, {.pairing = Pairing::None},
        {}, {.pairing = Pairing::Interleaved},
        {}, {.hexType = "int16"},
        {}, {.hexType = "float32"},
        {}, {.columns = {ColumnRole::Indices, ColumnRole::Decibels, ColumnRole::Phase}},
        {}};
    const ReadOptions& chosen = options[size % options.size()];
    try {
        const std::string_view text(reinterpret_cast<const char*>(data), size);
        const std::vector<FoundArray> arrays = readText(text, chosen, cellsLeftOut);
        require(!arrays.empty());
        for (const FoundArray& array : arrays) {
            // A last axis of parts may be one too many, until the caller pairs them.
            checkContract(array.dataset, maxRank + (chosen.pairing == Pairing::Interleaved ? 1 : 0));
            require(array.table.names.size() == array.table.roles.size());
            for (const auto& [offset, length] : array.source.numbers)
                require(offset >= 0 && offset + length <= std::ssize(*array.source.text));
        }
    } catch (const Error& error) {
        require(std::string_view(error.what()).find('\n') == std::string_view::npos);
    }
    return 0;
}
