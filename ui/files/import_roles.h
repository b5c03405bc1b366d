#pragma once

#include "ui/files/import_plan.h"

namespace ffti {

/// Gives the new arrays the roles that their names, shapes and sums suggest, and then the plan its transform and
/// storage. It may read every value.
void suggestAll(ImportPlan& plan);

} // namespace ffti
