#pragma once

#include "core/experiment/assessment.h"

#include <QString>

namespace ffti {

/// A labelled paragraph of plain text, for a report or a caption to set in its own way.
struct VerdictNote {
    QString label;
    QString text;
    /// It is about an explanation other than the best, or about causes that it wasn't.
    bool secondary = false;
};

/// The verdict, each explanation with its proof and fix, what was measured, the warnings, and the other causes.
std::vector<VerdictNote> verdictNotes(const Comparison& comparison, const Assessment& assessment);

} // namespace ffti
