#pragma once

#include "ui/figure/figure_file.h"
#include "ui/tools/tool_figure.h"

namespace ffti {

/// What a tool found, as the window and the command line show and save it. Copies share the result.
struct ToolResult {
    std::function<ToolFigure(const Theme&)> figure;
    std::function<std::string()> csv;
    /// These take the item of a figure's target.
    std::function<std::string(std::size_t)> describe;
    std::function<Experiment(std::size_t)> experiment;
    /// Only from `verify`: its verdict in full, and the case that it rests on.
    std::string report;
    std::optional<Experiment> decisive;

    static ToolResult of(Verification verification);
    static ToolResult of(Sweep sweep);
    static ToolResult of(BasisCheck check);

    /// Throws an Error unless the extension is that of a table or of a figure.
    static void checkFileName(const std::filesystem::path& path);
    /// The table, the figure or the decisive case, by the extension. Atomic.
    void save(const std::filesystem::path& path, const Page& page, const Theme& theme) const;
};

} // namespace ffti
