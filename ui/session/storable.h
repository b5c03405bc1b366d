#pragma once

#include "core/experiment/comparison.h"

#include <QString>

// An experiment as a file can hold it. A file names no code of the user's, and no other machine.
namespace ffti {

/// The reference takes the place of every other engine. This runs nothing.
Experiment withBuiltInEngines(Experiment experiment);

struct Storable {
    Experiment experiment;
    /// A sentence for each result that had to be left out.
    QString remark;
};

/// With the result of a slow engine, which is computed unless `shown` has it. Keep it off the GUI thread.
Storable withSlowResults(const Experiment& experiment, const ComparisonPtr& shown = {});

} // namespace ffti
