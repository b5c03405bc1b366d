#pragma once

#include "app/cli/command.h"
#include "core/experiment/assessment.h"

namespace ffti {

/// SIGNAL and TRANSFORM.
Options signalAndTransformOptions();
/// --a, --b, --plant and ROUTINE.
Options engineSideOptions();
/// --observed and --expected, with their storage.
Options ownSideOptions();

/// --strict and --tolerance.
Options criteriaOptions();
std::optional<double> toleranceFrom(const Arguments& arguments);
/// Those that are given replace the ones in `criteria`.
Criteria criteriaFrom(const Arguments& arguments, Criteria criteria = {});

struct Request {
    Experiment experiment;
    /// What was assumed on the way: a guessed length, or how a text was read.
    std::vector<Warning> warnings;
    /// Of the experiment, where settling a guess has worked them out already. Otherwise null.
    ComparisonPtr comparison;
    AssessmentPtr assessment;
};

/// With --observed, that is side B, and side A is --expected or else the reference. Without it, side B is left as
/// the reference unless --b names an engine or `choosesSecondEngine` lets cuFFT be taken where it can run.
/// ROUTINE is side B. `sideB` is the option that names that side's engine.
Request requestFrom(const Arguments& arguments, bool choosesSecondEngine, const std::string& sideB = "b");

std::optional<double> sampleRateFrom(const Arguments& arguments);
/// The id of the library that --fix-for names.
std::optional<std::string> fixLibraryFrom(const Arguments& arguments);

/// Each on a line of standard error.
void printWarnings(const std::vector<Warning>& warnings);

} // namespace ffti
