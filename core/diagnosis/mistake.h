#pragma once

#include <string>
#include <vector>

namespace ffti {

/// One particular mistake, as plain data that can be saved: saved experiments depend on each field's meaning.
struct Mistake {
    /// The cause's public id, such as "scale".
    std::string cause;
    /// Which of the cause's forms it is.
    std::string form;
    std::vector<double> parameters;

    bool operator==(const Mistake&) const = default;
};

using Chain = std::vector<Mistake>;

} // namespace ffti
