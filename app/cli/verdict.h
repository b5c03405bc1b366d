#pragma once

#include "app/cli/experiment_options.h"

class QJsonArray;

namespace ffti {

/// --fix-for, and the options that save a probe or an implied input.
Options verdictOptions();

/// Evaluates, diagnoses and prints, as `compare` and `diagnose` do.
ExitStatus printVerdict(const Request& request, const Arguments& arguments);

/// The fields of a verdict that say nothing of its sides.
QJsonObject diagnosisJson(const Diagnosis& diagnosis);
QJsonArray warningsJson(const std::vector<Warning>& warnings);

} // namespace ffti
