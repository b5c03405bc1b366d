#include "core/diagnosis/fit/stage_site.h"

#include <numbers>
#include <numeric>

// Every form starts with a StageSite.
//   plan-butterfly (kind)   The stages have that stages::Butterfly.
//   plan-unmerged           A recursive FFT drops what its calls return, so its last butterflies combine samples.
//   plan-running-sum        A direct DFT doesn't clear its sum between bins.
//   plan-split (kind)       A real FFT, made of a complex one of half the size, has that Split as its last step.
namespace ffti::causes::butterfly {
namespace {

using stages::Butterfly;
using stages::Line;

constexpr std::size_t firstOwn = StageSite::parameterCount;

struct Fault {
    const char* what;
    const char* remedy;
};

constexpr const char* useTemporaries = "Compute both outputs of a butterfly from its old values, kept in temporaries.";
constexpr const char* rightProduct =
    "Multiply v by w as (vr wr - vi wi, vr wi + vi wr), and compute both parts before you store either.";

/// By Butterfly, after Right.
constexpr std::array<Fault, 10> faults{{
    {"no butterflies are run", "Run every stage, from size 2 up to and including N: check the bounds of that loop."},
    {"each butterfly stores its sum first, and then takes the difference from the value that it has overwritten",
     useTemporaries},
    {"each butterfly stores its difference first, and then takes the sum from the value that it has overwritten",
     useTemporaries},
    {"the real part of the complex product is vr wr + vi wi, with the wrong sign", rightProduct},
    {"the imaginary part of the complex product is vi wr - vr wi, with the wrong sign", rightProduct},
    {"the imaginary part of the complex product is vr wi - vi wr, with the wrong sign", rightProduct},
    {"the complex product stores its real part, and then computes its imaginary part from that", rightProduct},
    {"the complex product is taken part by part, as (vr wr, vi wi)", rightProduct},
    {"each butterfly takes its difference the other way round", "Subtract the second value from the first."},
    {"the radix-4 butterflies have i where -i belongs",
     "Give the butterfly's quarter turn the sign of the exponent: -i in a forward transform."},
}};

/// With Z the transform of x[2n] + i x[2n+1] and M = N/2, the right step is
/// X[k] = (Z[k] + conj Z[M-k]) / 2 - i w^k (Z[k] - conj Z[M-k]) / 2, where w = exp(-2 pi i / N).
enum class Split { ConjugatedTwiddle, TwiddleOfHalfSize, NoConjugate, PartnerOffByOne, OddPartNegated, NoQuarterTurn };
constexpr std::array splitFaults{"its twiddles are conjugated",
                                 "its twiddles are those of the size N/2",
                                 "Z[N/2 - k] isn't conjugated",
                                 "it pairs Z[k] with Z[N/2 - 1 - k]",
                                 "the odd samples' part has the wrong sign",
                                 "the odd samples' part isn't multiplied by -i"};

stages::LineTransform realFftWith(Split split, Index length) {
    const Index half = length / 2;
    return [=, inner = stages::rightDft(half, -1)](const Line& input) {
        Line pairs(half);
        for (Index n = 0; n < half; ++n)
            pairs[n] = {input[2 * n].real(), input[2 * n + 1].real()};
        pairs = inner(pairs);
        double angle = -2 * std::numbers::pi / static_cast<double>(length);
        if (split == Split::ConjugatedTwiddle)
            angle = -angle;
        if (split == Split::TwiddleOfHalfSize)
            angle *= 2;
        Complex quarterTurn(0, split == Split::OddPartNegated ? 1 : -1);
        if (split == Split::NoQuarterTurn)
            quarterTurn = 1;
        Line result(length);
        for (Index k = 0; k <= half; ++k) {
            const Complex own = pairs[k % half];
            Complex partner = pairs[(2 * half - k - (split == Split::PartnerOffByOne ? 1 : 0)) % half];
            if (split != Split::NoConjugate)
                partner = std::conj(partner);
            const Complex twiddle = std::polar(1.0, angle * static_cast<double>(k));
            result[k] = (own + partner + quarterTurn * twiddle * (own - partner)) / 2.0;
            if (k > 0 && k < half)
                result[length - k] = std::conj(result[k]);
        }
        return result;
    };
}

stages::LineTransform runningSums(Index length, int sign) {
    return [dft = stages::rightDft(length, sign)](const Line& input) {
        Line result = dft(input);
        std::partial_sum(result.begin(), result.end(), result.begin());
        return result;
    };
}

stages::LineTransform lastStageAlone(Index length, int sign) {
    return [fft = stages::StagedFft(stages::Algorithm::Radix2Time, length, sign), length](const Line& input) {
        Line buffer(length);
        for (Index n = 0; n < length; ++n)
            buffer[n / 2 + n % 2 * length / 2] = input[n];
        fft.run(fft.stages.back(), buffer);
        return buffer;
    };
}

Butterfly butterflyIn(const Mistake& mistake) {
    return static_cast<Butterfly>(integerAt(mistake, firstOwn, 1, std::ssize(faults)));
}

Split splitIn(const Mistake& mistake) {
    return static_cast<Split>(integerAt(mistake, firstOwn, 0, std::ssize(splitFaults) - 1));
}

bool occursIn(Butterfly kind, stages::Algorithm algorithm) {
    switch (kind) {
    case Butterfly::FirstStoredEarly:
    case Butterfly::SecondStoredEarly:
    case Butterfly::DifferenceReversed:
        return stages::radixOf(algorithm) == 2;
    case Butterfly::QuarterTurnReversed:
        return stages::radixOf(algorithm) == 4;
    default:
        return true;
    }
}

bool couldBeSplit(const Setting& setting, const StageSite& site) {
    const Transform& plan = setting.plan;
    const bool realInput = plan.kind == Kind::R2C || (setting.context->realInput && !plan.isInverse());
    return realInput && site.axes == 1U << plan.halvedAxis() && plan.shape[plan.halvedAxis()] % 2 == 0;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    const StageSite site = StageSite::of(mistake, plan);
    if (!site.fits(plan))
        return std::nullopt;
    if (mistake.form == "plan-running-sum")
        return effectOfKernel({site.axes, runningSums}, plan, carelessRounding(plan));
    if (mistake.form == "plan-split" && couldBeSplit(setting, site)) {
        const auto realFft = [split = splitIn(mistake)](Index length, int) { return realFftWith(split, length); };
        return effectOfKernel({site.axes, realFft}, plan, 4 * roundingTolerance(plan));
    }
    if (mistake.form == "plan-unmerged" && site.algorithm == stages::Algorithm::Radix2Time)
        return effectOfKernel({site.axes, lastStageAlone}, plan, roundingTolerance(plan));
    if (mistake.form != "plan-butterfly" || !site.algorithm)
        return std::nullopt;
    const Butterfly kind = butterflyIn(mistake);
    if (!occursIn(kind, *site.algorithm))
        return std::nullopt;
    return site.spoiling(plan, [kind](stages::Stage& stage, const stages::StagedFft&) { stage.butterfly = kind; });
}

Offers offer(const Setting& setting) {
    const auto everywhere = plantingSite(setting);
    if (!everywhere)
        return {};
    StageSite first = *everywhere;
    first.stageSize = 2;
    Offers offers{
        first.offer("plan-butterfly", parametersOf(Butterfly::Skipped), Rarity::Unsearched),
        everywhere->offer("plan-butterfly", parametersOf(Butterfly::ProductAddsInRealPart), Rarity::Unsearched)};
    offers[0].title = "The first stage skipped";
    offers[1].title = "A wrong sign in the complex product";
    return offers;
}

Offers inferOn(const LineSample& line, AxisSet axes, const Trial& trial) {
    const StageSite direct{axes};
    Offers candidates{direct.offer("plan-running-sum", {}, Rarity::Common),
                      StageSite{axes, stages::Algorithm::Radix2Time}.offer("plan-unmerged")};
    for (const StageSite& site : stageSitesFor(line, trial.program().plan(), axes))
        for (Index number = 1; number <= std::ssize(faults); ++number) {
            // One product serves all stages, and with none of them run there would be no FFT to speak of.
            const auto kind = static_cast<Butterfly>(number);
            const bool isOfProduct = kind >= Butterfly::ProductAddsInRealPart && kind <= Butterfly::ProductByParts;
            const bool likely = site.stageSize == 0 ? kind != Butterfly::Skipped : !isOfProduct;
            // At small sizes this is also one radix-2 stage's twiddles conjugated, which is the commoner mistake.
            const Rarity rarity = kind == Butterfly::QuarterTurnReversed ? Rarity::Rare : Rarity::Uncommon;
            if (likely)
                candidates.push_back(site.offer("plan-butterfly", parametersOf(kind), rarity));
        }
    for (Index split = 0; split < std::ssize(splitFaults); ++split)
        candidates.push_back(direct.offer("plan-split", parametersOf(split)));
    const Cause& self = causeNamed("butterfly");
    Offers offers = reproducing(line, trial, self, candidates);
    if (offers.empty() && std::popcount(axes) > 1)
        return reproducingArray(trial, self, candidates);
    return offers;
}

Offers infer(const Trial& trial) {
    return inferKernels(trial, inferOn);
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const StageSite site = StageSite::of(mistake, setting.plan);
    if (mistake.form == "plan-running-sum")
        return {.summary = "Each value is the sum of all the right ones up to it, as in a direct DFT whose sum isn't "
                           "cleared between bins.",
                .remedy = "Set the sum to 0 at the start of each bin."};
    if (mistake.form == "plan-unmerged")
        return {.summary = "Only the last stage shows, and it combines the even and odd samples themselves, as in a "
                           "recursive FFT that drops what its calls return.",
                .remedy = "Combine the transforms of the two halves: keep what the recursive calls return, or pass "
                          "the halves by reference."};
    if (mistake.form == "plan-split")
        return {.summary = fmt::format("In the step that makes a real FFT of the half-size complex one Z, {}.",
                                       splitFaults.at(static_cast<std::size_t>(splitIn(mistake)))),
                .remedy = "With P = conj(Z[N/2 - k]) and Z[N/2] = Z[0], compute "
                          "X[k] = (Z[k] + P) / 2 - i exp(-2 pi i k / N) (Z[k] - P) / 2."};
    const Fault& fault = faults.at(static_cast<std::size_t>(butterflyIn(mistake)) - 1);
    return {.summary = fmt::format("{} {}. {}", site.opening(setting.plan), fault.what, site.closing()),
            .remedy = fault.remedy};
}

} // namespace

Cause cause() {
    return {.id = "butterfly",
            .place = 177,
            .title = "a stage missing, or a wrong butterfly or sum",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer,
            .inferQuickly = infer};
}

} // namespace ffti::causes::butterfly
