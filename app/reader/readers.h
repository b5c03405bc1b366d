#pragma once

#include "core/io/reader_protocol.h"
#include "core/io/source.h"
#include "core/support/error.h"

namespace ffti {

struct Contents {
    std::vector<Variable> variables;
    /// The values of the variable with that index, in its order.
    std::function<Array(std::size_t)> read;
};

Contents openMat(Source& source);
Contents openHdf5(Source& source);
Contents openImage(Source& source, std::string_view extension);

} // namespace ffti
