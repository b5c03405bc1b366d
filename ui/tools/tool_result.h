#pragma once

#include "ui/figure/figure_file.h"
#include "ui/tools/tool_figure.h"

namespace ffti {

/// A sweep or a check, as the window and the command line show and save either. Copies share the result.
struct ToolResult {
    std::function<ToolFigure(const Theme&)> figure;
    std::function<std::string()> csv;
    /// These take the item of a figure's target.
    std::function<std::string(std::size_t)> describe;
    std::function<Experiment(std::size_t)> experiment;

    static ToolResult of(Sweep sweep);
    static ToolResult of(BasisCheck check);

    /// Throws an Error unless the extension is that of a table or of a figure.
    static void checkFileName(const std::filesystem::path& path);
    /// The table or the figure, by the extension. Atomic.
    void save(const std::filesystem::path& path, const Page& page, const Theme& theme) const;
};

} // namespace ffti
