#pragma once

#include "core/experiment/experiment.h"

// Changes to one setting that bring the others along, so that the experiment still makes sense.
namespace ffti {

/// `shape` is the source's, before zero-padding. A change of rank takes the default axes again.
void setShape(Experiment& experiment, const Shape& shape);
void setKind(Experiment& experiment, Kind kind, Direction direction);
void setAxes(Experiment& experiment, const Axes& axes);
void setPadding(Experiment& experiment, int factor);
void setSignalSpec(Experiment& experiment, const SignalSpec& spec);
/// Nothing takes all of the source.
void setSegment(Experiment& experiment, const std::optional<SignalSegment>& segment);
/// Also for each generator that is given in hertz or seconds. Without a rate, hertz become the bins that they were.
void setSampleRate(Experiment& experiment, double rate);
/// Exchanges the signal with the second signal of that step.
void swapSignals(Experiment& experiment, std::size_t step);
/// The experiment has a signal.
Pin pinOf(const Experiment& experiment);
/// The oldest pin makes room if there are too many.
void pinResult(Experiment& experiment);

/// Drops what belonged to the experiment as it was: explanations of results that have changed, mistakes that can
/// no longer be made, a repair of another input, and strokes on another grid.
void dropOutdated(Experiment& edited, const Experiment& before);

/// "0,1"; negative axes count from the end.
Axes parseAxes(std::string_view text, int rank);

/// FROM:TO for each axis, such as "100:612" or "0.5s:1s,:". TO is the first sample that is left out.
SignalSegment parseSegment(std::string_view text, const Shape& whole, double sampleRate);
std::string formatSegment(const SignalSegment& segment);
/// Above 0. `what` names the setting in the error.
double parseSampleRate(std::string_view text, std::string_view what);
/// The source's shape, before zero-padding.
Shape unpaddedShape(const Experiment& experiment);

/// What the window opens on: a pulse, with a mistake planted in side B. The mistake goes when the case changes.
Experiment openingExperiment();
/// Whichever engines run it.
bool isOpeningExperiment(const Experiment& experiment);

} // namespace ffti
