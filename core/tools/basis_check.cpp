#include "core/tools/basis_check.h"

#include "core/array/operations.h"
#include "core/signals/closed_form.h"
#include "core/signals/generate.h"
#include "core/support/text.h"
#include "core/tools/csv.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <map>
#include <set>

namespace ffti {
namespace {

/// At most `samples` indices from 0 to `last`, with both ends. Those between are odd: even ones skip twiddle factors.
std::set<Index> spread(Index last, Index samples) {
    std::set<Index> indices{0, last};
    for (Index i = 1; i < std::min(last, samples - 1); ++i)
        indices.insert(last < samples ? i : (i * last / (samples - 1) - 1) | 1);
    return indices;
}

/// What a case does along one axis.
struct Factor {
    Index at;
    bool sine;
};

std::vector<Factor> factorsOf(BasisFamily family, Index length, Index samples) {
    std::vector<Factor> factors;
    for (const Index at : spread(family == BasisFamily::Wave ? length / 2 : length - 1, samples)) {
        factors.push_back({at, false});
        // At DC and Nyquist a sine is zero on every sample.
        if (family == BasisFamily::Wave && 2 * at % length != 0)
            factors.push_back({at, true});
    }
    return factors;
}

/// An upper bound, exact where nothing is left out.
double caseCount(const Shape& shape, Index samples) {
    double waves = 1;
    double impulses = 1;
    for (const Index length : shape) {
        waves *= static_cast<double>(std::min(length, 2 * samples - 1));
        impulses *= static_cast<double>(std::min(length, samples));
    }
    return waves + impulses;
}

Index affordableSamples(const Shape& shape) {
    // Enough for every case of 4096 elements.
    constexpr double elementBudget = 2.0 * 4096 * 4096;
    const double affordable = elementBudget / static_cast<double>(elementCount(shape));
    Index samples = 3;
    while (samples < std::ranges::max(shape) && caseCount(shape, samples + 1) <= affordable)
        ++samples;
    return samples;
}

void addCases(std::vector<BasisCase>& cases, BasisFamily family, const Shape& shape, Index samples) {
    std::vector<std::vector<Factor>> factors;
    Shape counts;
    for (const Index length : shape)
        counts.push_back(std::ssize(factors.emplace_back(factorsOf(family, length, samples))));
    const bool wave = family == BasisFamily::Wave;
    Position choice(shape.size());
    do {
        SignalTerm term{wave ? Generator::Basis : Generator::Impulse};
        Position at;
        for (int axis = 0; axis < rankOf(shape); ++axis) {
            const Factor factor = factors[axis][choice[axis]];
            at.push_back(factor.at);
            term.options[wave ? "k" : "at"].push_back(static_cast<double>(factor.at));
            if (wave)
                term.options["of"].push_back(factor.sine ? 1 : 0);
        }
        cases.push_back({family, at, {{term}}});
    } while (advance(choice, counts));
}

struct Question {
    Array input;
    Array answer;
};

Question questionOf(const SignalSpec& signal, const Transform& transform) {
    if (transform.kind != Kind::C2R)
        return {generate(signal, transform), closedFormSpectrum(signal, transform).value()};
    const Transform analysis{.kind = Kind::R2C, .shape = transform.shape, .axes = transform.axes};
    return {converted(closedFormSpectrum(signal, analysis).value(), transform.inputType()),
            scaled(generate(signal, analysis), static_cast<double>(transform.length()) * transform.scale())};
}

} // namespace

BasisCheck runBasisCheck(const Transform& transform, Engine& subject, Index samples, const Progress& progress) {
    transform.validate();
    if (samples == 1 || samples < 0)
        throw Error("a check takes at least 2 samples along each axis, not {}", samples);
    samples = samples == 0 ? affordableSamples(transform.shape) : std::min(samples, maxBasisCases);
    if (caseCount(transform.shape, samples) > maxBasisCases)
        throw Error("that many samples at {} make more than {} cases: choose fewer", formatShape(transform.shape),
                    maxBasisCases);
    progress.report(0, "Starting the engine");
    BasisCheck check{.transform = transform, .detail = subject.status(progress.stop).detail};
    for (const auto& family : namesOf(BasisFamily{}))
        addCases(check.cases, family.value, transform.shape, samples);
    double done = 0;
    for (BasisCase& basisCase : check.cases) {
        progress.report(done++ / static_cast<double>(check.cases.size()),
                        basisCase.family == BasisFamily::Wave ? "Cosines and sines" : "Impulses");
        const Question question = questionOf(basisCase.signal, transform);
        const Array result = subject.run(transform, question.input, progress.stop).values;
        basisCase.measured = MeasuredError::of(result, question.answer, transform);
    }
    return check;
}

BasisCheck runBasisCheck(const Transform& transform, const EngineSpec& id, Index samples, const Progress& progress) {
    BasisCheck check = runBasisCheck(transform, engine(id), samples, progress);
    check.engine = id;
    return check;
}

Index BasisCheck::failures() const {
    return std::ranges::count_if(cases, &MeasuredError::departs, &BasisCase::measured);
}

const BasisCase& BasisCheck::worst() const {
    return *std::ranges::max_element(cases, {}, [](const BasisCase& each) { return each.measured.error; });
}

std::string BasisCheck::summary() const {
    const std::string tried = sampled() ? fmt::format("{} basis signals sampled from {}", cases.size(), possibleCases())
                                        : fmt::format("{} basis signals", cases.size());
    const std::string verdict = failures() == 0 ? "matches the closed forms of all"
                                                : fmt::format("misses the closed form on {} of", failures());
    const MeasuredError& measured = worst().measured;
    return fmt::format("{} {} {}. The worst is {}, off by {}; rounding allows {}.", titleOf(engine), verdict, tried,
                       worst().signal.text(), formatError(measured.error), formatError(measured.tolerance));
}

Experiment experimentOf(const BasisCheck& check, const BasisCase& basisCase) {
    Signal signal{basisCase.signal};
    if (check.transform.kind == Kind::C2R)
        signal.source =
            Dataset{questionOf(basisCase.signal, check.transform).input, "spectrum of " + basisCase.signal.text()};
    if (!isBuiltIn(check.engine))
        return {.signal = signal, .transform = check.transform, .a = {engines::reference}, .b = {check.engine}};
    return {.signal = signal,
            .transform = check.transform,
            .a = {check.engine == engines::reference ? engines::fftw : check.engine}};
}

std::string basisCheckCsv(const BasisCheck& check) {
    std::string text =
        csvLine({"family", "at", "signal", "error", "tolerance", "departs", "transform", "engine", "detail"});
    const std::string transform = check.transform.describe();
    for (const BasisCase& each : check.cases)
        text += csvLine({nameOf(each.family), fmt::format("{}", fmt::join(each.at, " ")), each.signal.text(),
                         fmt::format("{:.6g}", each.measured.error), fmt::format("{:.6g}", each.measured.tolerance),
                         fmt::to_string(each.measured.departs()), transform, nameOf(check.engine), check.detail});
    return text;
}

BasisMap mapOf(const BasisCheck& check, BasisFamily family) {
    std::map<std::pair<Index, Index>, std::size_t> cells;
    for (std::size_t index = 0; index < check.cases.size(); ++index) {
        const BasisCase& each = check.cases[index];
        if (each.family != family)
            continue;
        const Index row = each.at.size() > 1 ? each.at[each.at.size() - 2] : 0;
        std::size_t& worst = cells.try_emplace({row, each.at.back()}, index).first->second;
        if (each.measured.error > check.cases[worst].measured.error)
            worst = index;
    }
    BasisMap map;
    for (const auto& [cell, worst] : cells) {
        if (map.rows.empty() || map.rows.back() != cell.first)
            map.rows.push_back(cell.first);
        if (map.rows.size() == 1)
            map.columns.push_back(cell.second);
        map.worstCases.push_back(worst);
    }
    return map;
}

} // namespace ffti
