#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

#include <functional>
#include <string>
#include <vector>

namespace ffti::benchmark {

enum class Unit { Seconds, Bytes };

/// One line of the table: ours over the baseline, which may be at most `limit`.
struct Ratio {
    std::string what;
    double ours = 0;
    double baseline = 0;
    double limit = 1;
    Unit unit = Unit::Seconds;
};

using Report = std::function<void(const Ratio&)>;

/// A measurement that can be chosen by name.
struct Row {
    std::string name;
    std::function<void(const Report&)> measure;
};

/// The row needs something that this machine lacks.
struct Skipped : Error {
    using Error::Error;
};

double median(std::vector<double> values);

/// The median over `runs` calls of work(run), after as many as `warmUps` that aren't counted.
double medianSeconds(int runs, int warmUps, const std::function<void(int run)>& work);

template <typename Sample>
double medianOf(const std::vector<Sample>& samples, double Sample::*figure) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), figure);
    return median(values);
}

struct ProcessCost {
    double seconds = 0;
    double peakBytes = 0;
    /// The number that its output starts with, if any.
    double printed = 0;
};

/// Runs a program to its end. Throws an Error unless it exits with that status.
ProcessCost costOf(const std::vector<std::string>& command, int status = 0);

/// The Python that has all of these modules: Debian's, or else the one on the PATH. Throws Skipped if neither does.
std::string pythonWith(const std::vector<std::string>& modules);
std::string besideBenchmark(std::string_view name);

/// R2C in single precision.
Transform squareTransform(Index side);
Array noise(const Transform& transform, int seed);

} // namespace ffti::benchmark
