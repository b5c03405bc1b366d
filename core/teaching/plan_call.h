#pragma once

#include "core/array/layout.h"
#include "core/array/library.h"

namespace ffti {

/// Code that allocates for this transform and runs it. In C, it is the body of a function after its #include lines.
std::string planCall(const Transform& transform, Library library);

/// How the library keeps a real signal's spectrum, and in which order it keeps any array.
Layout spectrumLayoutOf(Library library);
Order orderOf(Library library);

} // namespace ffti
