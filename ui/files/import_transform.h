#pragma once

#include "ui/files/import_plan.h"

// Quick enough to follow every change in the dialog: they look at shapes, and at a few values.
namespace ffti {

/// The transform that the arrays suggest in their roles.
Transform suggestTransform(const ImportPlan& plan);

/// The layout and precision that a result shows beyond doubt. Anything else is left for the diagnosis to find.
Storage suggestStorage(const FoundArray& result, const Transform& transform);

/// Gives that storage to a side that is new, or was never declared for this transform. False for any other item.
bool followStorage(ImportItem& item, const ImportPlan& plan);

/// Whether `half` is the shape `full` with its last or first axis halved, or as many values in one row.
bool isHalfOf(const Shape& half, const Shape& full);

} // namespace ffti
