#include "core/verify/inquiries.h"

#include "core/diagnosis/model/phrases.h"
#include "core/support/stopwatch.h"
#include "core/support/text.h"
#include "core/verify/factor_faults.h"

#include <cmath>
#include <numbers>

// A linear routine is a matrix, and an impulse gives one column of it: the factors from one input to every output.
namespace ffti {
namespace {

constexpr Index mostImpulses = 1024;
constexpr double mostImpulseSeconds = 20;
constexpr Complex imaginaryUnit(0, 1);

/// A response to each impulse of 1, one after another.
using Matrix = std::vector<Complex>;

struct Responses {
    Index inputs = 0;
    Index outputs = 0;
    /// To real impulses, and to imaginary ones if the input is complex.
    std::array<Matrix, 2> seen;
    std::array<Matrix, 2> right;
    /// As a share of a right entry: what rounding may do to one.
    double slack = 0;
};

std::optional<Responses> measureResponses(Examiner& examiner, const TestCase& like) {
    const Transform& transform = like.transform;
    Responses responses{like.input.size(), like.expected.size()};
    const double level = examiner.caseOf(transform, "impulse").level;
    const Stopwatch watch;
    for (Index at = 0; at < responses.inputs; ++at) {
        if (watch.seconds() > mostImpulseSeconds)
            return std::nullopt;
        for (int part = 0; part < (like.input.isComplex() ? 2 : 1); ++part) {
            ArrayBuilder<Complex> impulse(like.input.shape(), 0);
            impulse[at] = part == 0 ? Complex(level) : level * imaginaryUnit;
            TestCase testCase = examiner.caseOf(transform, "impulse", impulse.finish());
            testCase.isPatterned = true;
            const Graded attempt = examiner.attempt(testCase);
            if (attempt.result.values.shape() != testCase.expected.shape() || std::isinf(attempt.error))
                return std::nullopt;
            if (attempt.grade != Grade::Unknown)
                responses.slack = std::max(responses.slack, 4 * attempt.tolerance);
            for (Index cell = 0; cell < responses.outputs; ++cell) {
                responses.seen.at(part).push_back(attempt.result.values.at(cell) / level);
                responses.right.at(part).push_back(testCase.expected.at(cell) / level);
            }
        }
    }
    return responses;
}

class ImpulseReader {
public:
    ImpulseReader(const Attempt& noisy, Responses responses)
        : noisy_(noisy), transform_(noisy.testCase.transform), responses_(std::move(responses)),
          seen_(factorsIn(responses_.seen)), right_(factorsIn(responses_.right)),
          noise_(responses_.slack * transform_.scale()) {}

    Diagnosis read() {
        const double misfit = misfitOfSum();
        if (!(misfit <= responses_.slack))
            return observing("not-linear", "its result for noise is not the sum of its results for impulses");
        // Otherwise the error is too fine to be read this way.
        if (!(noisy_.error > 4 * responses_.slack))
            return {};
        Diagnosis diagnosis = readMatrix(misfit);
        for (Explanation& explanation : diagnosis.explanations)
            explanation.error = misfit;
        return diagnosis;
    }

private:
    Diagnosis readMatrix(double misfit) {
        proof_ = fmt::format("Each of the {} inputs was given an impulse, and the sum of those results reproduces the "
                             "result for noise to {}.",
                             responses_.inputs, formatError(misfit));
        if (treatsPartsUnlike())
            return readUnlikeParts();
        const auto wrong = [&](Index entry) { return !isNear(seen_[entry], right_[entry]); };
        const auto firstWrong = firstEntry(wrong);
        if (!firstWrong)
            return {};
        for (const bool onInput : {true, false})
            if (const auto map = indexMap(onInput))
                return explainedByMap(noisy_, *map, onInput, proof_);
        return readFactors(*firstWrong, countEntries(wrong));
    }

    /// The real output of C2R holds each factor's two parts in two responses.
    Matrix factorsIn(const std::array<Matrix, 2>& parts) const {
        Matrix factors = parts[0];
        if (transform_.kind == Kind::C2R)
            for (std::size_t entry = 0; entry < factors.size(); ++entry)
                factors[entry] -= imaginaryUnit * parts[1][entry];
        return factors;
    }

    bool isNear(Complex one, Complex other) const { return std::abs(one - other) <= noise_; }
    bool meetsNoTwiddle(Index entry) const { return entry < responses_.outputs || entry % responses_.outputs == 0; }

    std::optional<Index> firstEntry(const std::function<bool(Index)>& holds) const {
        for (Index entry = 0; entry < std::ssize(seen_); ++entry)
            if (holds(entry))
                return entry;
        return std::nullopt;
    }

    Index countEntries(const std::function<bool(Index)>& holds) const {
        Index count = 0;
        for (Index entry = 0; entry < std::ssize(seen_); ++entry)
            count += holds(entry) ? 1 : 0;
        return count;
    }

    std::string inputName(Index cell) const { return "input " + causes::formatCell(cell, transform_.inputShape()); }
    std::string outputName(Index cell) const { return "output " + causes::formatCell(cell, transform_.outputShape()); }
    std::string pathName(Index entry) const {
        return fmt::format("from {} to {}", inputName(entry / responses_.outputs),
                           outputName(entry % responses_.outputs));
    }

    double misfitOfSum() const {
        const Array& input = noisy_.testCase.input;
        ArrayBuilder<Complex> sum(noisy_.testCase.expected.shape(), 0);
        for (Index entry = 0; entry < std::ssize(seen_); ++entry) {
            const Complex value = input.at(entry / responses_.outputs);
            sum[entry % responses_.outputs] += value.real() * responses_.seen[0][entry];
            if (input.isComplex())
                sum[entry % responses_.outputs] += value.imag() * responses_.seen[1][entry];
        }
        return measureError(sum.finish(), noisy_.result.values).relativeL2;
    }

    Diagnosis observing(const std::string& id, const std::string& what) const {
        return {.observations = {{id, fmt::format("At the size {}, {}.", formatShape(transform_.shape), what)}}};
    }

    Diagnosis naming(const std::string& cause, const std::string& summary, const std::string& fix) const {
        return explainedBy(noisy_, cause, summary, proof_, fix);
    }

    bool isUnlike(Index entry) const {
        return !isNear(responses_.seen[1][entry], imaginaryUnit * responses_.seen[0][entry]);
    }
    bool treatsPartsUnlike() const {
        return transform_.kind == Kind::C2C && firstEntry([&](Index entry) { return isUnlike(entry); });
    }

    Diagnosis readUnlikeParts() const {
        const std::string path = pathName(firstEntry([&](Index entry) { return isUnlike(entry); }).value());
        const auto spoilsPlainSum = [&](Index entry) {
            return meetsNoTwiddle(entry) && (isUnlike(entry) || !isNear(seen_[entry], right_[entry]));
        };
        if (firstEntry(spoilsPlainSum))
            return observing("impulses", "real and imaginary parts meet different factors, first " + path);
        return naming("butterfly",
                      fmt::format("The paths without a twiddle are right, and on others the real and the imaginary "
                                  "part meet different factors, first {}. No complex product does that.",
                                  path),
                      "Check each product with a twiddle: (a + ib)(c + id) is ac - bd + i(ad + bc), and both parts "
                      "need the old a and b.");
    }

    /// As explainedByMap takes it. Nothing unless each input, or each output, has the right factors of some other.
    std::optional<std::vector<Index>> indexMap(bool onInput) const {
        const Index lines = onInput ? responses_.inputs : responses_.outputs;
        const Index length = std::ssize(seen_) / lines;
        const auto entryOf = [&](Index line, Index along) {
            return onInput ? line * responses_.outputs + along : along * responses_.outputs + line;
        };
        const auto matches = [&](Index line, Index other) {
            for (Index along = 0; along < length; ++along)
                if (!isNear(seen_[entryOf(line, along)], right_[entryOf(other, along)]))
                    return false;
            return true;
        };
        std::vector<Index> map;
        for (Index line = 0; line < lines; ++line) {
            Index step = 0;
            while (step < lines && !matches(line, (line + step) % lines))
                ++step;
            if (step == lines)
                return std::nullopt;
            map.push_back((line + step) % lines);
        }
        if (!onInput)
            return map;
        // That says where each input goes, and not where each place reads.
        std::vector<Index> sources(lines, -1);
        for (Index line = 0; line < lines; ++line)
            sources[map[line]] = line;
        return std::ranges::count(sources, -1) == 0 ? std::optional(sources) : std::nullopt;
    }

    Diagnosis readFactors(Index firstWrong, Index wrong) const {
        const auto isMissing = [&](Index entry) { return isNear(seen_[entry], 0) && !isNear(right_[entry], 0); };
        const int decimals = decimalsToTellApart(seen_[firstWrong], right_[firstWrong]);
        std::string measured = fmt::format(
            "{} of the {} factors from an input to an output are wrong. The first, {}, is {} where {} is right", wrong,
            seen_.size(), pathName(firstWrong), factorName(seen_[firstWrong], decimals),
            factorName(right_[firstWrong], decimals));
        if (const auto missing = firstEntry(isMissing))
            measured = fmt::format("{} of the {} paths from an input to an output are missing, first {}",
                                   countEntries(isMissing), seen_.size(), pathName(*missing));
        const auto fault = faultInFactors(transform_, seen_, right_, noise_);
        if (!fault)
            return observing("impulses", measured);
        return naming(fault->cause, fmt::format("{}. {}", measured, fault->reason), fault->fix);
    }

    /// Enough for two digits of the difference.
    int decimalsToTellApart(Complex one, Complex other) const {
        const double needed = 1 - std::floor(std::log10(std::abs(one - other) / transform_.scale()));
        return static_cast<int>(std::clamp(needed, 3.0, 15.0));
    }

    std::string factorName(Complex factor, int decimals) const {
        const auto rounded = [&](double value) {
            const double unit = std::pow(10.0, decimals);
            return std::round(value * unit) / unit + 0.0;
        };
        return fmt::format("{:.15g} at {:.15g} degrees", rounded(std::abs(factor) / transform_.scale()),
                           rounded(std::arg(factor) * 180 / std::numbers::pi));
    }

    const Attempt& noisy_;
    const Transform& transform_;
    Responses responses_;
    Matrix seen_;
    Matrix right_;
    double noise_;
    std::string proof_;
};

} // namespace

Diagnosis readImpulses(Examiner& examiner, const Attempt& noisy) {
    const TestCase& testCase = noisy.testCase;
    if (testCase.input.size() > mostImpulses || noisy.result.values.shape() != testCase.expected.shape())
        return {};
    auto responses = measureResponses(examiner, testCase);
    if (!responses || responses->slack == 0 || std::isinf(noisy.error))
        return {};
    return ImpulseReader(noisy, std::move(*responses)).read();
}

} // namespace ffti
