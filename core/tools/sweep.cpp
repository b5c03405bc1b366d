#include "core/tools/sweep.h"

#include "core/analysis/hermitian.h"
#include "core/signals/generate.h"
#include "core/support/stopwatch.h"
#include "core/support/text.h"
#include "core/tools/shape_list.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace ffti {
namespace {

std::vector<EngineSpec> enginesFor(const SweepRequest& request, const std::stop_token& stop) {
    std::vector<EngineSpec> engines = request.engines;
    for (const EngineSpec& id : engines)
        if (const EngineStatus status = engine(id).status(stop); !status.available)
            throw Error("{} can't run: {}", titleOf(id), status.detail);
    if (request.engines.empty())
        for (const EngineSpec& id : builtInEngines())
            if (engine(id).status(stop).available)
                engines.push_back(id);
    return engines;
}

std::vector<Transform> transformsFor(const SweepRequest& request) {
    std::vector<Transform> transforms;
    for (const Shape& shape : request.shapes) {
        for (const Precision precision : request.precisions) {
            transforms.push_back(withShape(request.pattern, shape));
            transforms.back().precision = precision;
        }
    }
    return transforms;
}

/// The first run pays for cold caches and fresh pages, so a quick transform is timed again.
Timing warmTiming(const SweepPoint& point, const Array& input, Timing best, const std::stop_token& stop) {
    constexpr int mostRuns = 5;
    constexpr double mostSeconds = 0.2;
    const double firstRun = best.transfer + best.transform;
    const Stopwatch watch;
    for (int run = 1; run < mostRuns && watch.seconds() + firstRun < mostSeconds; ++run) {
        const Timing again = engine(point.engine).run(point.transform, input, stop).timing;
        best.transfer = std::min(best.transfer, again.transfer);
        best.transform = std::min(best.transform, again.transform);
    }
    return best;
}

/// The points share a transform and a signal.
void measure(std::span<SweepPoint> points, const std::stop_token& stop) {
    const Transform& transform = points.front().transform;
    const Array input = generate(points.front().signal, transform);
    const bool nonHermitian = transform.kind == Kind::C2R && !checkHermitian(input, transform).holds();
    const EngineResult reference = engine(engines::reference).run(transform, input, stop);
    for (SweepPoint& point : points) {
        point.nonHermitian = nonHermitian;
        try {
            const EngineResult result =
                point.engine == engines::reference ? reference : engine(point.engine).run(transform, input, stop);
            point.timing = warmTiming(point, input, result.timing, stop);
            point.measured = MeasuredError::of(result.values, reference.values, transform);
        } catch (const Error& error) {
            point.failure = error.what();
        }
    }
}

std::string listOfSizes(const std::vector<const SweepPoint*>& points) {
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> sizes;
    for (std::size_t i = 0; i < std::min(points.size(), mostNamed); ++i)
        sizes.push_back(
            fmt::format("{} ({})", formatShape(points[i]->transform.shape), formatError(points[i]->measured.error)));
    if (points.size() > mostNamed)
        sizes.push_back(fmt::format("and {} more", points.size() - mostNamed));
    return fmt::format("{}", fmt::join(sizes, ", "));
}

} // namespace

Sweep runSweep(const SweepRequest& request, const Progress& progress) {
    const std::vector<Transform> transforms = transformsFor(request);
    progress.report(0, "Starting the engines");
    const std::vector<EngineSpec> engines = enginesFor(request, progress.stop);
    // Small sizes take their time in repeats and plans rather than in elements.
    const auto costOf = [](const Transform& transform) {
        return static_cast<double>(elementCount(transform.shape)) + 1e5;
    };
    double total = 0;
    for (const Transform& transform : transforms)
        total += costOf(transform);

    Sweep sweep;
    double done = 0;
    for (const Transform& transform : transforms) {
        progress.report(done / total, transform.describe());
        for (const EngineSpec& id : engines)
            sweep.push_back({transform, request.signal, id, engine(id).status(progress.stop).detail});
        const auto points = std::span(sweep).last(engines.size());
        try {
            measure(points, progress.stop);
        } catch (const Error& error) {
            for (SweepPoint& point : points)
                point.failure = error.what();
        }
        done += costOf(transform);
    }
    if (!sweep.empty() && std::ranges::none_of(sweep, &std::string::empty, &SweepPoint::failure))
        throw Error("{}", sweep.front().failure);
    return sweep;
}

Experiment experimentOf(const SweepPoint& point) {
    return {.signal = Signal{point.signal},
            .transform = point.transform,
            .b = {isSlow(point.engine) ? point.engine : engines::reference}};
}

std::string seriesOf(const SweepPoint& point) {
    return fmt::format("{}, {}", titleOf(point.engine), nameOf(point.transform.precision));
}

std::vector<std::string> findingsOf(const Sweep& sweep) {
    std::map<std::pair<EngineSpec, Precision>, std::vector<const SweepPoint*>> departures;
    std::vector<const SweepPoint*> failures;
    Index compared = 0;
    Index unknown = 0;
    bool explainedByInput = true;
    for (const SweepPoint& point : sweep) {
        if (!point.failure.empty()) {
            failures.push_back(&point);
        } else if (point.measured.departs()) {
            departures[{point.engine, point.transform.precision}].push_back(&point);
            explainedByInput = explainedByInput && point.nonHermitian;
        } else if (point.engine != engines::reference) {
            ++(std::isnan(point.measured.error) ? unknown : compared);
        }
    }
    std::vector<std::string> findings;
    findings.reserve(departures.size());
    for (const auto& [series, points] : departures)
        findings.push_back(fmt::format("{} departs from the reference in {} precision at {}.", titleOf(series.first),
                                       nameOf(series.second), listOfSizes(points)));
    if (!departures.empty() && explainedByInput)
        findings.emplace_back("The input is not Hermitian, and the result of C2R is undefined for such input.");
    if (compared > 0)
        findings.push_back(fmt::format("{} {}{} with the reference to rounding.", compared,
                                       departures.empty() ? "" : "other ",
                                       compared == 1 ? "result agrees" : "results agree"));
    if (unknown > 0)
        findings.push_back(fmt::format("{} couldn't be compared: the reference holds NaN or infinity.", unknown));
    if (!failures.empty())
        findings.push_back(fmt::format("{} couldn't run. The first: {}.", failures.size(), failures.front()->failure));
    if (findings.empty())
        findings.emplace_back("Only the reference ran, so there are times but no errors.");
    if (std::ranges::any_of(sweep, &SweepPoint::nonHermitian) &&
        std::ranges::none_of(sweep, isSlow, &SweepPoint::engine))
        findings.emplace_back("cuFFT took no part, so this says nothing of what a GPU does with non-Hermitian input.");
    return findings;
}

} // namespace ffti
