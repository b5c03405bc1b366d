#pragma once

#include "core/array/array.h"
#include "core/io/zip_archive.h"

namespace ffti {

/// The array in an NPY member, whose checksum has been verified.
Array readNpyMember(const ZipReader& archive, const std::string& name);

} // namespace ffti
