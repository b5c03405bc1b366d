#pragma once

#include "app/cli/command.h"
#include "ui/tools/tool_result.h"

namespace ffti {

/// What the tools share: the transform but for its shape and precision, --out with its page, and ROUTINE.
Options toolOptions();

/// For withShape.
Transform patternFrom(const Arguments& arguments, Kind defaultKind);

/// Throws, before the work is done in vain, if the output's format or size is one that can't be written.
void checkOutOption(const Arguments& arguments, const std::optional<std::string>& out);
void saveResult(const Arguments& arguments, const std::optional<std::string>& out, const ToolResult& result);

/// shape, kind, direction, axes, norm, placement and precision.
QJsonObject transformJson(const Transform& transform);
/// Adds error, tolerance and departs.
void addMeasured(QJsonObject& object, const MeasuredError& measured);

} // namespace ffti
