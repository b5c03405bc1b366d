#pragma once

#include "core/diagnosis/model/program.h"

#include <map>

namespace ffti::causes {

/// A plan's result.
struct Run {
    Parts result;
    /// Of its parts.
    double rms = 0;
};

/// Runs plans. It keeps small ones, since making one costs more than a hundred runs of it.
/// They run in double precision, but for huge single-precision ones: those run as they are, in half the time and
/// memory.
class Transformer {
public:
    Transformer();
    ~Transformer();

    /// The plan reads as many parts as it needs. With no axes it only copies them.
    Run run(const Transform& plan, const View& input);
    /// The program, up to the steps on its result.
    Run run(const Program& program, const Parts& input);
    /// The input from which the plan makes this result.
    Parts runBackwards(const Transform& plan, const View& result);

    /// How many plans were made so far.
    Index plansMade() const { return plansMade_; }

private:
    struct Planned;

    Parts transformed(const Transform& plan, const View& input, double scale);
    Planned& keptPlan(const Transform& plan);

    std::map<std::vector<Index>, std::unique_ptr<Planned>> plans_;
    Index keptParts_ = 0;
    Index plansMade_ = 0;
};

} // namespace ffti::causes
