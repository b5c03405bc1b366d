#pragma once

#include "core/diagnosis/stages/staged_fft.h"
#include "core/experiment/assessment.h"

namespace ffti {

/// One line of a comparison's input on its way through an FFT, stage by stage.
struct StageTrace {
    /// Where the values in `buffers` come from.
    enum class Source {
        /// The right stages. Nothing is known of a side's own.
        Right,
        /// The stages with the fault that was planted or proved.
        Fault,
        /// A side's result, with the right stages undone one by one.
        Result,
    };

    int axis = 0;
    /// Of the line, with 0 along its axis.
    Position start;
    stages::StagedFft right;
    /// The right one too, unless the source is a fault.
    stages::StagedFft used;
    Source source = Source::Right;
    SideId side = SideId::B;
    /// The buffer as it is loaded, and after each stage.
    std::vector<stages::Line> rightBuffers;
    std::vector<stages::Line> buffers;

    Index length() const { return std::ssize(right.order); }
    Index stageCount() const { return std::ssize(right.stages); }
    bool isFaulty(Index stage) const;
    /// The sample that is loaded at that place of the buffer, and the bin that ends there.
    Index sampleAt(Index place) const;
    Index binAt(Index place) const;
    /// For each buffer, how far each value is from the right one, relative to the RMS of that buffer.
    std::vector<std::vector<double>> errors() const;
};

/// That in which a side has a planted or proved fault, if it has. `assessment` may be null.
std::optional<stages::Algorithm> algorithmOfFault(const Comparison& comparison, const Assessment* assessment);

/// Whether that mistake lies in stages that can be traced.
bool liesInStages(const Comparison& comparison, const Explanation& explanation);

/// The line through the cell `through`. A fault brings its own algorithm.
/// `assessment` may be null. Throws an Error that says why, if there are no stages to trace.
StageTrace traceStages(const Comparison& comparison, const Assessment* assessment, stages::Algorithm algorithm,
                       Position through);

} // namespace ffti
