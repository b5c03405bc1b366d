#pragma once

#include "tests/benchmark/measure.h"

namespace ffti::benchmark {

std::vector<Row> gpuRows();

} // namespace ffti::benchmark
