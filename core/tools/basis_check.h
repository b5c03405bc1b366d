#pragma once

#include "core/experiment/experiment.h"
#include "core/support/progress.h"
#include "core/tools/measured_error.h"

namespace ffti {

enum class BasisFamily { Wave, Impulse };
constexpr auto namesOf(BasisFamily) {
    return std::to_array<Named<BasisFamily>>({{BasisFamily::Wave, "wave"}, {BasisFamily::Impulse, "impulse"}});
}

/// One product of cosines and sines, or one impulse. For C2R the engine gets its spectrum, and must give it back.
struct BasisCase {
    BasisFamily family = BasisFamily::Wave;
    /// A wave's frequency or an impulse's position.
    Position at;
    SignalSpec signal;
    /// Against the closed form.
    MeasuredError measured;
};

struct BasisCheck {
    Transform transform;
    EngineSpec engine = engines::fftw;
    /// The engine's version and card.
    std::string detail;
    /// Never empty.
    std::vector<BasisCase> cases;

    /// Each family has as many members as the shape has elements.
    Index possibleCases() const { return 2 * elementCount(transform.shape); }
    bool sampled() const { return std::ssize(cases) < possibleCases(); }
    Index failures() const;
    const BasisCase& worst() const;
    /// The verdict, with the counts and the worst case.
    std::string summary() const;
};

inline constexpr Index maxBasisCases = 1'000'000;

/// Tries at most `samples` frequencies and positions along each axis; 0 chooses what takes a few seconds.
/// Throws Error or Cancelled.
BasisCheck runBasisCheck(const Transform& transform, const EngineSpec& id, Index samples = 0,
                         const Progress& progress = {});
/// The same on any implementation. The result's `engine` is left to the caller.
BasisCheck runBasisCheck(const Transform& transform, Engine& subject, Index samples, const Progress& progress);

/// The case's input through the engine that was checked, beside the reference.
Experiment experimentOf(const BasisCheck& check, const BasisCase& basisCase);

/// A header, then a row for each case.
std::string basisCheckCsv(const BasisCheck& check);

/// One family on a grid of its last two axes. A cell stands for the worst case there.
struct BasisMap {
    /// The frequencies or positions tried. In one dimension there is one row.
    std::vector<Index> rows;
    std::vector<Index> columns;
    /// Row by row; indices into the check's cases.
    std::vector<std::size_t> worstCases;
};

BasisMap mapOf(const BasisCheck& check, BasisFamily family);

} // namespace ffti
