#pragma once

#include "core/experiment/comparison.h"

// From a spectrum, through the experiment's steps, back to a signal.
namespace ffti {

class SpectralMask;

/// The transform that takes this one's output back to its input, scale included even where the norm is None.
Transform undoing(const Transform& transform);
/// From the transform's spectrum to its signal, whichever of the two is its input.
Transform wayBack(const Transform& transform);

/// A step's second signal in the transform's shape: padded with zeros, and repeated along a batch.
Array secondSignal(const Combination& step, const Transform& transform);
/// The spectrum after the steps. The engine transforms their second signals.
Array shaped(const Array& spectrum, std::span<const SpectralStep> steps, const Transform& transform, Engine& engine);

/// The side's own engine. For a result that was loaded or recorded, or came from the user's code, FFTW.
EngineSpec returningEngine(const Comparison& comparison, SideId side);
/// The side's result, or the input if the transform is an inverse.
Array spectrumOf(const Comparison& comparison, SideId side);
/// What the side's engine makes of its spectrum after the steps.
Array returnedSignal(const Comparison& comparison, SideId side);
/// What an engine makes of a spectrum after one more mask, in as few passes over it as that engine allows.
Array returnedThrough(const SpectralMask& mask, const Array& spectrum, const Transform& transform,
                      const EngineSpec& by);
/// The way back as an experiment of its own: both engines get side A's spectrum after the steps.
Experiment returnExperiment(const Comparison& comparison);

} // namespace ffti
