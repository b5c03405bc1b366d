#include "core/io/describe.h"

namespace ffti {

std::string describe(const FoundArray& found) {
    const Dataset& dataset = found.dataset;
    const std::string type = nameOf(dataset.values.type());
    std::string text = fmt::format("{} {}, from {}", formatShape(dataset.values.shape()), type, found.format);
    if (!dataset.printing)
        return found.storedType == type ? text : fmt::format("{} of {}", text, found.storedType);
    const int digits = dataset.printing->digits;
    text += dataset.printing->integers ? " in whole numbers"
                                       : fmt::format(" with {} digit{}", digits, digits == 1 ? "" : "s");
    if (const Index missing = dataset.missingCount(); missing > 0)
        text += fmt::format("; {} cell{} missing", missing, missing == 1 ? "" : "s");
    for (const Gap& gap : dataset.printing->gaps)
        text += fmt::format("; an unknown number left out before index {} of axis {}", gap.before, gap.axis);
    return text;
}

} // namespace ffti
