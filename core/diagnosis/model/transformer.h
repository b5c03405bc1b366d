#pragma once

#include "core/diagnosis/model/buffer.h"

#include <map>

namespace ffti::causes {

/// A plan's input and result.
struct Run {
    Parts input;
    Parts result;
    /// Of the result's parts.
    double rms = 0;
};

/// Runs plans in double precision. It keeps small plans, since making one costs more than a hundred runs of it.
class Transformer {
public:
    Transformer();
    ~Transformer();

    /// The plan reads as many parts as it needs. With no axes it only copies them.
    Run run(const Transform& plan, const View& input);
    /// The input from which the plan makes this result.
    Parts runBackwards(const Transform& plan, const View& result);

    /// How many plans were made so far.
    Index plansMade() const { return plansMade_; }

private:
    struct Planned;

    Parts transformed(const Transform& plan, const View& input, double scale, Parts* inputCopy);

    std::map<std::vector<Index>, std::unique_ptr<Planned>> plans_;
    Index keptParts_ = 0;
    Index plansMade_ = 0;
};

} // namespace ffti::causes
