#pragma once

#include "core/experiment/experiment.h"

// Changes to one setting that bring the others along, so that the experiment still makes sense.
namespace ffti {

/// `shape` is the source's, before zero-padding. A change of rank transforms all axes again.
void setShape(Experiment& experiment, const Shape& shape);
void setKind(Experiment& experiment, Kind kind, Direction direction);
void setAxes(Experiment& experiment, const Axes& axes);
void setPadding(Experiment& experiment, int factor);
void setSignalSpec(Experiment& experiment, const SignalSpec& spec);

/// Drops what belonged to the experiment as it was: explanations of results that have changed, mistakes that can
/// no longer be made, and a repair of another input.
void dropOutdated(Experiment& edited, const Experiment& before);

/// "0,1"; negative axes count from the end.
Axes parseAxes(std::string_view text, int rank);

/// The source's shape, before zero-padding.
Shape unpaddedShape(const Experiment& experiment);

/// What the window opens on.
Experiment exampleExperiment();

} // namespace ffti
