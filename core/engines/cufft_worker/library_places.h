// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <vector>

namespace ffti::worker {

/// Where people have a cuFFT.
struct Place {
    /// For a message: "the conda environment in /opt/conda".
    std::string title;
    /// Absolute, each with a slash at its end. An empty one leaves the search to the system.
    std::vector<std::string> folders;
};

/// The system's library path, then the toolkits, the active conda environment and the active Python.
const std::vector<Place>& libraryPlaces();

} // namespace ffti::worker
