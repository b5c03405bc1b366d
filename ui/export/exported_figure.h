#pragma once

#include "core/experiment/assessment.h"
#include "ui/figure/figure_file.h"
#include "ui/plots/scene.h"

namespace ffti {

enum class Preset { OneColumn, TwoColumn, Slide };
constexpr auto namesOf(Preset) {
    using enum Preset;
    return std::to_array<Named<Preset>>({{OneColumn, "one-column"}, {TwoColumn, "two-column"}, {Slide, "slide"}});
}

/// In place of a panel's id among the edited titles: the figure's own heading, which names the slice.
inline constexpr const char* headingId = "heading";

/// What an export adds to a scene. The view's FigureEdits say what it takes from it.
struct FigureSettings {
    Page page;
    QString title;
    bool caption = false;
    bool marksCursor = false;
    /// The view, the input and the verdict.
    bool wholeWindow = false;
};

/// A column's height depends on how much the figure holds.
Page pageOf(Preset preset, const FigureSettings& settings, const FigureEdits& edits);

/// The view with every panel that an export can ask for.
ViewState withAllPanels(ViewState view);

/// Only the whole window needs the assessment, and makes it if none is given. Keep it off the GUI thread.
Figure exportedFigure(Scene scene, const FigureSettings& settings, const Assessment* assessment = nullptr);

/// One line, without the control characters that XML forbids and fonts can't draw.
QString printable(QString text);

} // namespace ffti
