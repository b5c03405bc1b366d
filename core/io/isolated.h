#pragma once

#include "core/io/formats.h"

namespace ffti {

/// Lists a file through the reader process, which lives as long as the entries do. The libraries for these formats
/// crash, loop or print on some damaged files. `format` is "MAT", "HDF5" or "image". A stop throws Cancelled.
Listing listIsolated(Source& source, const std::string& format, const std::stop_token& stop);

} // namespace ffti
