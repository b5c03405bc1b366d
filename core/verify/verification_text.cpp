#include "core/verify/verification_text.h"

#include "core/experiment/assessment_text.h"
#include "core/support/text.h"
#include "core/tools/csv.h"

#include <cmath>

namespace ffti {
namespace {

std::string errorCell(double error) {
    return std::isnan(error) ? "-" : formatError(error);
}

} // namespace

std::string titleOf(Symptom symptom) {
    std::string title = symptom == Symptom::None ? "right" : nameOf(symptom);
    std::ranges::replace(title, '-', ' ');
    return title;
}

std::string patternOf(const Verification& verification) {
    const Transform& transform = verification.sizes.front().transform;
    std::string words = transform.describe();
    const std::string size = ' ' + formatShape(transform.shape);
    words.erase(words.find(size), size.size());
    if (const auto& format = verification.request.routine.options.format) {
        const std::string precision = nameOf(transform.precision) + " precision";
        words.replace(words.find(precision), precision.size(), nameOf(*format));
    }
    return words;
}

std::string extentOf(const Verification& verification) {
    const SizeFinding* smallest = verification.smallestFailing();
    if (smallest == nullptr)
        return {};
    const auto& sizes = verification.sizes;
    const Index tried = std::ssize(sizes) - std::ranges::count(sizes, Symptom::NotTried, &SizeFinding::symptom);
    std::string words =
        fmt::format("{} fails at {} of the {} sizes tried. The smallest is {}.", titleOf(verification.request.routine),
                    std::ranges::count_if(sizes, &SizeFinding::fails), tried, formatShape(smallest->transform.shape));
    if (tried == 1)
        words = fmt::format("{} fails at the size {}.", titleOf(verification.request.routine),
                            formatShape(smallest->transform.shape));
    if (const Transform& named = verification.decisive.testCase.transform; named != smallest->transform)
        words += fmt::format(" The cause was sought at {}, where there is more to go by.", formatShape(named.shape));
    return words;
}

std::string describe(const SizeFinding& size) {
    const std::string shape = formatShape(size.transform.shape);
    if (size.symptom == Symptom::NotTried)
        return fmt::format("{}: not tried, as {}", shape, size.remark);
    if (size.symptom == Symptom::None)
        return fmt::format("{}: right, with an error of {}, where FFTW's is {}", shape, formatError(size.shown.error),
                           formatError(size.fftwError));
    if (size.symptom != Symptom::WrongValues)
        return fmt::format("{}: it {}", shape, size.remark);
    return fmt::format("{}: it {}, off by {} where {} is allowed", shape, size.remark, formatError(size.shown.error),
                       formatError(size.shown.tolerance));
}

std::string verdictText(const Verification& verification) {
    const Assessment assessment{verification.diagnosis, SideId::B, extentOf(verification)};
    return assessmentText(assessment) + printedText(verification.decisive.printed);
}

std::string verificationText(const Verification& verification) {
    constexpr auto row = "{:>12}{:>10}{:>10}{:>10}  {}\n";
    std::string text = fmt::format("{} [{}]\n{}\n\n", titleOf(verification.request.routine), verification.detail,
                                   patternOf(verification));
    text += fmt::format(row, "shape", "error", "allowed", "FFTW's", "finding");
    for (const SizeFinding& size : verification.sizes) {
        const bool compared = !std::isnan(size.shown.error);
        text += fmt::format(row, formatShape(size.transform.shape), errorCell(size.shown.error),
                            compared ? formatError(size.shown.tolerance) : "-", errorCell(size.fftwError),
                            titleOf(size.symptom));
    }
    return text + '\n' + verdictText(verification);
}

std::string verificationCsv(const Verification& verification) {
    const auto number = [](double value) { return std::isnan(value) ? "" : fmt::format("{:.6g}", value); };
    std::string text =
        csvLine({"shape", "symptom", "error", "tolerance", "fftw_error", "signal", "remark", "transform"});
    for (const SizeFinding& size : verification.sizes)
        text += csvLine({formatShape(size.transform.shape), nameOf(size.symptom), number(size.shown.error),
                         number(size.shown.tolerance), number(size.fftwError), size.shown.testCase.name(), size.remark,
                         size.transform.describe()});
    return text;
}

} // namespace ffti
