#pragma once

#include "core/diagnosis/measure/contrast.h"

namespace ffti::causes {

/// Where the difference lies, as a sentence and as cells, if it keeps to some part of the array.
/// `noun` is what a cell is called, such as "value".
std::optional<Highlight> locationOf(const Contrast& contrast, std::string_view noun);

/// The same for a result, with a sentence for a difference that is everywhere too.
Highlight errorSiteOf(const Contrast& contrast);

} // namespace ffti::causes
