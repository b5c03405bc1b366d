#pragma once

#include "core/analysis/hermitian.h"
#include "core/analysis/tolerance.h"
#include "core/array/dataset.h"
#include "core/array/transform.h"
#include "core/diagnosis/mistake.h"

#include <stop_token>

namespace ffti {

class Engine;

/// Everything known about a result. It has an input, an expected result, or both.
struct Evidence {
    /// The transform that was intended.
    Transform transform;
    /// In the transform's input shape.
    std::optional<Dataset> input;
    /// With an input, the reference's result if that is already known. Without one, the result that is trusted,
    /// in the transform's output shape.
    std::optional<Dataset> expected;
    /// As the user has it: any shape, real or complex, perhaps partial.
    Dataset observed;
    /// A library's id. Empty is generic.
    std::string fixFor;
    Criteria criteria;
    /// `observed` was put in order from a declared storage, so code that converts it would not suit the user's array.
    bool observedWasRearranged = false;
};

enum class Verdict { Agree, Explained, Unexplained };
constexpr auto namesOf(Verdict) {
    using enum Verdict;
    return std::to_array<Named<Verdict>>({{Agree, "agree"}, {Explained, "explained"}, {Unexplained, "unexplained"}});
}

/// Cells to point at.
struct Highlight {
    std::string label;
    /// Offsets into the transform's input shape and output shape. Long lists are thinned to a few thousand.
    std::vector<Index> inputCells;
    std::vector<Index> outputCells;
};

struct Explanation {
    Chain chain;
    /// Relative L2 once the chain is allowed for.
    double error = 0;
    std::string summary;
    std::string fix;
    Highlight highlight;
    /// It is one of several, the first among them, that fit as well and as simply as each other.
    bool tied = false;
    /// False if the chain only describes the result, as `accuracy` does, and leaves undo() nothing to take back.
    bool canUndo = true;
    /// The statements of the fix that compute the intended result `y` from the input `x`. May be empty.
    std::string code;
    /// NumPy statements that turn the observed array `y` into the intended one. Empty unless the mistakes are all on
    /// the result and lose nothing.
    std::string convert;
    /// A sentence on what shows it to be right.
    std::string proof;
};

/// Something that was measured of the difference. It rests on no catalogue of mistakes.
struct Observation {
    std::string id;
    std::string message;
    /// The cells that it is about. None, if it is about all alike.
    Highlight highlight;
};

struct Warning {
    std::string id;
    std::string message;
};

/// An input on which tied explanations give different results.
struct Probe {
    Array input;
    std::string advice;
};

struct Diagnosis {
    Verdict verdict = Verdict::Unexplained;
    /// Relative L2, as observed.
    double error = 0;
    double tolerance = 0;
    Index compared = 0;
    /// The verdict in a sentence or two.
    std::string headline;
    /// Best first.
    std::vector<Explanation> explanations;
    /// The most telling first.
    std::vector<Observation> observations;
    std::vector<Warning> warnings;
    std::optional<Probe> probe;

    // For an unexplained result:
    /// The chain that comes closest. It is not proved, and has no fix.
    std::optional<Explanation> nearest;
    /// Each cause is in one of these three, as "id: title": those that a measurement excludes, those whose forms were
    /// tried with no exact fit, and those that weren't tried.
    std::vector<std::string> ruledOut;
    std::vector<std::string> tried;
    std::vector<std::string> notTried;
    /// Where the error sits; its label says so in words.
    Highlight errorSite;
    /// The input that would have given the observed result, if that is complete.
    Array impliedInput;
};

/// Throws Cancelled soon after a stop is requested, and an Error if the evidence leaves nothing to compare.
Diagnosis diagnose(const Evidence& evidence, const std::stop_token& stop = {});

/// Whether the observed values agree, by the rules of diagnose(), without asking why not or whether they are whole.
/// The evidence has an expected result, and `norms` are the observed values' against it, cell for cell.
Judgement agreementOf(const Evidence& evidence, const ErrorNorms& norms);

/// Of a C2R input, allowing for its printed digits.
HermitianCheck checkHermitian(const Dataset& input, const Transform& transform);

/// The observed values on the output's bins, taken as the diagnosis takes them before it suspects a mistake: as a
/// flat buffer if the shape differs, and so on. Bins that weren't observed are missing.
Dataset observedOnBins(const Evidence& evidence);

struct Undone {
    /// The observed result with the chain undone, in the output shape. Cells that can't be recovered are missing.
    Dataset observed;
    /// Where the mistake destroyed information, it is made on the other side too, and this is that side.
    std::optional<Array> counterpart;
};
Undone undo(const Chain& chain, const Evidence& evidence);

struct PlantableMistake {
    Mistake mistake;
    std::string title;
};
/// Typical forms of every cause that can apply to this transform.
std::vector<PlantableMistake> plantableMistakes(const Transform& transform);

/// False if the mistakes lie inside the transform, or skip it: then plant() computes the result by itself.
bool usesEngine(const Chain& chain, const Transform& transform);

/// What a program with these mistakes would get from the engine, read in the transform's output shape.
/// Throws an Error if a mistake can't be made in this transform.
Array plant(const Chain& chain, const Transform& transform, const Array& input, Engine& engine);

} // namespace ffti
