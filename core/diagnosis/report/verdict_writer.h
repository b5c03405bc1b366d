#pragma once

#include "core/diagnosis/search/findings.h"

namespace ffti::causes {

/// Puts a verdict into a diagnosis, with all that goes with it. Call one of its functions, once.
class VerdictWriter {
public:
    VerdictWriter(const Evidence& evidence, Diagnosis& diagnosis) : evidence_(evidence), diagnosis_(diagnosis) {}

    /// For a whole array that wasn't printed, and was judged by its norms alone.
    void agree(const Judgement& judgement, const ErrorNorms& norms, const Array& expected);
    void agree(const Trial& intended);
    /// `proved` holds the best chain first, and those that tie with it.
    void explained(const Trial& intended, const std::vector<Trial>& proved);
    void unexplained(const Trial& intended, const Findings& findings);
    /// They differ, or may, and there was no search for a cause. The warning says why.
    void unexplained(const Trial& intended, const Warning& obstacle);

private:
    /// Returns how far apart they are, in words.
    std::string measure(const Trial& intended);
    void addNearest(const Candidate& nearest, const Trial& intended);
    void listCauses(const Trial& intended, const Findings& findings);

    const Evidence& evidence_;
    Diagnosis& diagnosis_;
};

} // namespace ffti::causes
