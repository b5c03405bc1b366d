#include "core/experiment/assessment.h"

#include "core/array/cells.h"
#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/experiment/evidence.h"
#include "core/experiment/round_trip.h"
#include "core/support/text.h"

namespace ffti {
namespace {

std::string labelOf(const Comparison& comparison, SideId id) {
    return fmt::format("{} ({})", nameOf(id), comparison.side(id).data.name);
}

bool warns(const Diagnosis& diagnosis, std::string_view id) {
    return std::ranges::count(diagnosis.warnings, id, &Warning::id) > 0;
}

void addWarnings(Diagnosis& to, const Diagnosis& from) {
    for (const Warning& warning : from.warnings)
        if (!warns(to, warning.id))
            to.warnings.push_back(warning);
}

/// Each side is right for its own input, so it is the inputs that differ.
void blameInputs(Diagnosis& diagnosis, const Array& inputA, const Array& inputB) {
    const ErrorNorms inputs = measureError(inputB, inputA);
    const auto summary = fmt::format(
        "Each side is the right transform of its own input, and the inputs differ by {}, most at sample {}.",
        formatError(inputs.relativeL2), formatPosition(positionOf(inputs.worstOffset, inputA.shape())));
    diagnosis.verdict = Verdict::Explained;
    diagnosis.headline = summary;
    diagnosis.explanations = {{.chain = {{"input-differs", "own-input", {}}},
                               .error = diagnosis.error,
                               .summary = summary,
                               .fix = "Give both transforms the same input.",
                               .highlight = {"The sample that differs most", {inputs.worstOffset}, {}},
                               .canUndo = false,
                               .proof = "Each side agrees with the reference's transform of its own input."}};
}

Assessment assessOne(const Comparison& comparison, SideId suspect, const Evidence& evidence,
                     const std::stop_token& stop) {
    Assessment assessment{diagnose(evidence, stop), suspect, {}};
    if (assessment.diagnosis.verdict != Verdict::Agree)
        assessment.blame =
            evidence.input ? fmt::format("{} departs from the reference.", labelOf(comparison, suspect))
                           : fmt::format("{} is checked against {}; without the input, either may be the wrong one.",
                                         labelOf(comparison, suspect), labelOf(comparison, otherSide(suspect)));
    return assessment;
}

/// For a diagnosis whose cells and chains belong to a transform that the comparison doesn't hold.
void detachFromComparison(Diagnosis& diagnosis) {
    diagnosis.errorSite.outputCells.clear();
    diagnosis.impliedInput = {};
    diagnosis.nearest.reset();
    for (Observation& observation : diagnosis.observations)
        observation.highlight = {};
    for (Explanation& explanation : diagnosis.explanations) {
        explanation.highlight = {};
        explanation.canUndo = false;
    }
}

/// Sides are compared on the stored half, so the other half of a full spectrum is checked here.
void checkMirroredHalf(Assessment& assessment, const Comparison& comparison, SideId id, const std::stop_token& stop) {
    const auto* own = std::get_if<OwnResult>(&comparison.experiment.side(id).source);
    const Transform& transform = comparison.transform();
    if (own == nullptr || own->storage.layout != Layout::Full || transform.kind != Kind::R2C)
        return;
    Evidence evidence = evidenceFor(comparison, id);
    evidence.transform.kind = Kind::C2C;
    Storage storage = own->storage;
    storage.layout = Layout::Natural;
    evidence.observed = onLogicalBins(own->data, storage, evidence.transform);
    const Array& full = evidence.observed.values;
    const Dataset mirrored = withCellsMoved(evidence.observed, [&](const Array& cells) {
        return fullSpectrum(resized(cells, transform.halfShape()), transform);
    });
    const ErrorNorms norms = measureError(full, mirrored.values);
    if (norms.relativeL2 <= 2 * comparison.tolerance &&
        (norms.nonFiniteInOne == 0 || evidence.observed.missingCount() > 0))
        return;
    const Warning warning{
        "mirror-differs",
        fmt::format("The second half of {} is not the conjugate mirror of its first: off by {}, most at "
                    "bin {}. The plots show only the first half; choose C2C to see all of it.",
                    labelOf(comparison, id), formatError(norms.relativeL2),
                    formatPosition(positionOf(norms.worstOffset, transform.shape)))};
    // The first half alone must not pass for the whole.
    if (assessment.diagnosis.verdict == Verdict::Agree) {
        evidence.expected = evidence.input ? std::nullopt : std::optional(mirrored);
        assessment = assessOne(comparison, id, evidence, stop);
        detachFromComparison(assessment.diagnosis);
    }
    assessment.diagnosis.warnings.push_back(warning);
}

Assessment assessSides(const Comparison& comparison, const std::stop_token& stop) {
    Evidence forA = evidenceFor(comparison, SideId::A);
    Evidence forB = evidenceFor(comparison, SideId::B);
    const bool sameInput = forA.input == forB.input;
    if (comparison.b.counterpart || (sameInput && isPlainReference(comparison, SideId::B)) ||
        (forA.input && !forB.input && !comparison.a.counterpart))
        return assessOne(comparison, SideId::A, forA, stop);
    if (!forA.input || !forB.input || (sameInput && isPlainReference(comparison, SideId::A)))
        return assessOne(comparison, SideId::B, forB, stop);

    if (sameInput && forA.transform == forB.transform && !forA.input->printing)
        forA.expected = forB.expected =
            Dataset{engine(engines::reference).run(forA.transform, forA.input->values, stop).values, "Reference", {}};
    const Assessment a = assessOne(comparison, SideId::A, forA, stop);
    const Assessment b = assessOne(comparison, SideId::B, forB, stop);
    const bool aIsRight = a.diagnosis.verdict == Verdict::Agree;
    const bool bIsRight = b.diagnosis.verdict == Verdict::Agree;

    Assessment assessment = bIsRight && !aIsRight ? a : b;
    Diagnosis& diagnosis = assessment.diagnosis;
    addWarnings(diagnosis, (assessment.suspect == SideId::A ? b : a).diagnosis);
    if (aIsRight != bIsRight) {
        assessment.blame = fmt::format("{} is off; {} matches the reference.", labelOf(comparison, assessment.suspect),
                                       labelOf(comparison, otherSide(assessment.suspect)));
    } else if (!aIsRight) {
        assessment.blame = "Both sides depart from the reference.";
        diagnosis.warnings.push_back(
            {"both-sides-off", fmt::format("{} is off too. {}", labelOf(comparison, SideId::A), a.diagnosis.headline)});
    } else {
        if (!comparison.agree && !sameInput)
            blameInputs(diagnosis, forA.input->values, forB.input->values);
        else if (comparison.agree && !warns(diagnosis, "partial"))
            diagnosis.headline =
                fmt::format("These agree, and both match the reference: they differ by {}, and rounding allows {}.",
                            formatError(comparison.norms.relativeL2), formatError(comparison.tolerance));
        if (comparison.agree || !sameInput) {
            diagnosis.error = comparison.norms.relativeL2;
            diagnosis.tolerance = comparison.tolerance;
        }
    }
    return assessment;
}

/// Engines that agree on the spectrum may still make different signals of it once it has been shaped.
void checkWayBack(Assessment& assessment, const Comparison& comparison, const std::stop_token& stop) {
    if (assessment.diagnosis.verdict != Verdict::Agree)
        return;
    const Experiment way = returnExperiment(comparison);
    if (way.a == way.b)
        return;
    Assessment back = assessSides(*evaluate(way, {stop}), stop);
    if (back.diagnosis.verdict != Verdict::Agree) {
        detachFromComparison(back.diagnosis);
        back.blame = "The spectra agree, but the signals that come back don't. " + back.blame;
        std::swap(assessment, back);
    }
    addWarnings(assessment.diagnosis, back.diagnosis);
}

} // namespace

Assessment assess(const Comparison& comparison, const std::stop_token& stop) {
    Assessment assessment = assessSides(comparison, stop);
    for (const SideId id : {SideId::A, SideId::B}) {
        checkMirroredHalf(assessment, comparison, id, stop);
        for (const EngineNote& note : comparison.side(id).notes)
            assessment.diagnosis.warnings.push_back({note.id, note.message});
    }
    if (!comparison.experiment.steps.empty())
        checkWayBack(assessment, comparison, stop);
    return assessment;
}

} // namespace ffti
