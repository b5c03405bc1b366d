// SPDX-License-Identifier: MIT
#include "library_places.h"

#include <glob.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <sstream>

namespace ffti::worker {
namespace {

using Folders = std::vector<std::string>;

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// The folders under `root` that match the pattern. A relative root has none, since it depends on the current folder.
Folders matching(const std::string& root, const std::string& pattern) {
    if (!root.starts_with('/'))
        return {};
    std::string literalRoot;
    for (const char letter : root) {
        if (letter != '/')
            literalRoot += '\\';
        literalRoot += letter;
    }
    glob_t found{};
    const std::unique_ptr<glob_t, decltype(&globfree)> owner(&found, globfree);
    glob((literalRoot + '/' + pattern + '/').c_str(), GLOB_BRACE, nullptr, &found);
    return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

void append(Folders& folders, const Folders& more) {
    folders.insert(folders.end(), more.begin(), more.end());
}

Place toolkits() {
    Folders roots{environment("CUDA_HOME"), environment("CUDA_PATH")};
    std::istringstream path(environment("PATH"));
    for (std::string folder; std::getline(path, folder, ':');)
        if (std::error_code ignored; std::filesystem::exists(folder + "/nvcc", ignored))
            roots.push_back(folder + "/..");
    append(roots, matching("/", "{usr/local,opt}/cuda"));
    Folders numbered = matching("/usr/local", "cuda-*");
    std::ranges::reverse(numbered);
    append(roots, numbered);

    Place place{"the toolkits at CUDA_HOME, nvcc, /usr/local/cuda* and /opt/cuda", {}};
    for (const std::string& root : roots)
        append(place.folders, matching(root, "{lib64,lib}"));
    return place;
}

/// Only Python knows its packages' folders, whether it is that of a virtual environment, of conda or of pyenv.
Place python() {
    const char* command = "python3 -c 'import sys; print(sys.prefix, *sys.path, sep=chr(10))' </dev/null 2>/dev/null";
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command, "r"), pclose);
    Folders lines;
    for (std::array<char, 4096> line{}; output && std::fgets(line.data(), line.size(), output.get()) != nullptr;)
        lines.emplace_back(line.data(), std::string_view(line.data()).find_last_not_of('\n') + 1);
    if (lines.empty())
        return {"PATH, for a python3", {}};
    Place place{"the packages of the Python in " + lines.front(), {}};
    for (const std::string& folder : lines)
        append(place.folders, matching(folder, "{nvidia/*,torch}/lib"));
    return place;
}

} // namespace

const std::vector<Place>& libraryPlaces() {
    static const std::vector<Place> places = [] {
        std::vector<Place> list{{"the system's library path", {""}}, toolkits()};
        if (const std::string conda = environment("CONDA_PREFIX"); !conda.empty())
            list.push_back({"the conda environment in " + conda, matching(conda, "lib")});
        list.push_back(python());
        return list;
    }();
    return places;
}

} // namespace ffti::worker
