#pragma once

#include "core/experiment/assessment.h"

#include <QString>

namespace ffti {

/// A labelled paragraph of plain text, for a report or a caption to set in its own way.
struct VerdictNote {
    QString label;
    QString text;
    /// It is about an explanation other than the best.
    bool alternative = false;
};

/// The verdict, then each explanation with its proof and fix or else what was ruled out, then the warnings.
std::vector<VerdictNote> verdictNotes(const Assessment& assessment);

} // namespace ffti
