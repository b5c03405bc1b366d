#pragma once

#include "core/experiment/assessment.h"

#include <QString>

namespace ffti {

/// Rich text for the verdict panel. Everything that comes from data or users is escaped.
/// Without an assessment it says what the norms alone tell.
QString verdictHtml(const Comparison& comparison, const Assessment* assessment, const Explanation* chosen, bool dark);
QString failureHtml(const QString& message, bool dark);

} // namespace ffti
