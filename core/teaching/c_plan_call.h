#pragma once

#include "core/array/transform.h"

namespace ffti {

std::string fftwPlanCall(const Transform& transform);
std::string cufftPlanCall(const Transform& transform);

} // namespace ffti
