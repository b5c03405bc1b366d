#pragma once

#include "core/analysis/hermitian.h"
#include "core/analysis/norms.h"
#include "core/experiment/experiment.h"
#include "core/support/progress.h"

namespace ffti {

struct SideResult {
    /// On logical bins: in the transform's output shape and scale. Its name is the side's label, such as "FFTW",
    /// "cuFFT (recorded)" or "Reference (altered)".
    Dataset data;
    /// What the diagnosis is given: an own result keeps its shape here, unless its storage was declared.
    Dataset observed;
    /// The version and the card, or where the values came from.
    std::string detail;
    std::optional<Timing> timing;
    /// A stored result stood in for the engine.
    bool recorded = false;
    /// It was given the mistake that the other side can't undo.
    bool counterpart = false;
    /// What an engine gave, before any explanation was applied to either side.
    Dataset computed;
    std::vector<EngineNote> notes;

    const Array& values() const { return data.values; }
};

/// An evaluated experiment. It is shared between threads, and never changes.
struct Comparison {
    Experiment experiment;
    /// What the engines were given.
    std::optional<Dataset> input;
    SideResult a;
    SideResult b;
    /// Against the more trusted side.
    ErrorNorms norms;
    /// What rounding and printed digits allow, as relative L2.
    double tolerance = 0;
    bool agree = false;
    /// Of the input, for C2R.
    std::optional<HermitianCheck> hermitian;

    const Transform& transform() const { return experiment.transform; }
    const SideResult& side(SideId id) const { return id == SideId::A ? a : b; }
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

/// Hears of the one side that is ready while a slow engine is still at work.
using EarlySideListener = std::function<void(SideId ready, const SideResult& result)>;

/// Whatever `previous` holds that hasn't changed is reused. Throws Error or Cancelled.
ComparisonPtr evaluate(const Experiment& experiment, const Progress& progress = {}, const ComparisonPtr& previous = {},
                       const EarlySideListener& earlySide = {});

/// Whether the two differ only in what no comparison depends on: their steps and pins.
bool compareAlike(Experiment a, const Experiment& b);

/// The comparison's experiment, fit to be saved. It holds the result of an engine that needs hardware, and the result
/// of an engine that isn't built in has taken that engine's place.
Experiment withRecording(const Comparison& comparison);

/// Whether the experiment holds a recording of its own signal and transform.
bool hasRecording(const Experiment& experiment);
/// The same, by that engine.
bool hasRecording(const Experiment& experiment, const EngineSpec& engine);

} // namespace ffti
