#pragma once

#include "app/cli/command.h"
#include "ui/tools/tool_result.h"

namespace ffti {

/// What `check` and `sweep` share: the transform but for its shape and precision, and --out.
Options toolOptions();

/// For withShape.
Transform patternFrom(const Arguments& arguments, Kind defaultKind);

/// Throws, before the work is done in vain, if --out names a format that the tools don't write.
void checkOutOption(const Arguments& arguments);
void saveIfAsked(const Arguments& arguments, const ToolResult& result);

/// shape, kind, direction, axes, norm, placement and precision.
QJsonObject transformJson(const Transform& transform);
/// Adds error, tolerance and departs.
void addMeasured(QJsonObject& object, const MeasuredError& measured);

} // namespace ffti
