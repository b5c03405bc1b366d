#pragma once

#include "tests/benchmark/measure.h"

namespace ffti::benchmark {

std::vector<Row> exportRows();
std::vector<Row> pictureRows();
std::vector<Row> exploreRows();
std::vector<Row> diagnosisRows();
std::vector<Row> verifyRows();
std::vector<Row> textRows();
std::vector<Row> gpuRows();

} // namespace ffti::benchmark
