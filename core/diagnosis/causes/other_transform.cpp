#include "core/diagnosis/fit/line_sample.h"
#include "core/diagnosis/model/phrases.h"
#include "core/diagnosis/search/policy.h"

#include <cmath>
#include <numbers>

// In a set of axes, bit i stands for axis i. Forms:
//   plan-hartley (set), plan-halfcomplex (set)   FFTW's DHT or R2HC along each of those axes in turn.
//   plan-trigonometric (set, kind, orthonormal)  A cosine or sine transform, by its place in `kinds`.
//   plan-twice                                   The complex transform is run on its own result.
namespace ffti::causes::other_transform {
namespace {

using stages::Line;

/// y[k] = 2 sum of x[n] cos(pi (k + binShift) (n + sampleShift) / (N + lengthShift)), or sin, as FFTW defines them.
struct Trigonometric {
    const char* name;
    bool sine;
    double binShift;
    double sampleShift;
    Index lengthShift;
    /// These samples count half.
    bool halvesFirst = false;
    bool halvesLast = false;
};
constexpr std::array<Trigonometric, 8> kinds{{{"DCT-II", false, 0, 0.5, 0},
                                              {"DCT-III", false, 0.5, 0, 0, true},
                                              {"DCT-I", false, 0, 0, -1, true, true},
                                              {"DCT-IV", false, 0.5, 0.5, 0},
                                              {"DST-II", true, 1, 0.5, 0},
                                              {"DST-III", true, 0.5, 1, 0, false, true},
                                              {"DST-I", true, 1, 1, 1},
                                              {"DST-IV", true, 0.5, 0.5, 0}}};

/// The transform of a complex line, from one that takes reals to reals.
stages::LineTransform byParts(const stages::LineTransform& ofReals) {
    return [ofReals](const Line& input) {
        Line real(input.size());
        Line imaginary(input.size());
        std::ranges::transform(input, real.begin(), [](Complex value) { return value.real(); });
        std::ranges::transform(input, imaginary.begin(), [](Complex value) { return value.imag(); });
        Line result = ofReals(real);
        imaginary = ofReals(imaginary);
        for (std::size_t k = 0; k < result.size(); ++k)
            result[k].imag(imaginary[k].real());
        return result;
    };
}

stages::LineTransform hartley(Index length, int /*sign*/) {
    return byParts([dft = stages::rightDft(length, -1)](const Line& input) {
        Line result = dft(input);
        for (Complex& value : result)
            value = value.real() - value.imag();
        return result;
    });
}

stages::LineTransform halfcomplex(Index length, int /*sign*/) {
    return byParts([dft = stages::rightDft(length, -1), length](const Line& input) {
        Line result = dft(input);
        for (Index k = 0; k < length; ++k)
            result[k] = 2 * k <= length ? result[k].real() : -result[k].imag();
        return result;
    });
}

/// Of the orthonormal forms, only that of DCT-II is known here: it is MATLAB's dct.
stages::LineTransform trigonometric(const Trigonometric& kind, bool orthonormal, Index length) {
    const long double exactAngle = std::numbers::pi_v<long double> / (length + kind.lengthShift);
    const auto angle = static_cast<double>(exactAngle);
    return byParts([=, sums = stages::sumsAtAngle(length, exactAngle)](Line values) {
        values.front() *= kind.halvesFirst ? 0.5 : 1;
        values.back() *= kind.halvesLast ? 0.5 : 1;
        for (Index n = 0; n < length; ++n)
            values[n] *= std::polar(2.0, angle * kind.binShift * static_cast<double>(n));
        values = sums(values);
        for (Index k = 0; k < length; ++k) {
            const Complex sum =
                values[k] * std::polar(1.0, angle * (static_cast<double>(k) + kind.binShift) * kind.sampleShift);
            values[k] = kind.sine ? sum.imag() : sum.real();
            if (orthonormal)
                values[k] /= std::sqrt(static_cast<double>((k == 0 ? 4 : 2) * length));
        }
        return values;
    });
}

const Trigonometric& kindIn(const Mistake& mistake) {
    return kinds.at(integerAt(mistake, 1, 0, std::ssize(kinds) - 1));
}

/// Twice over, a transform gives the input backwards, times N.
Effect runningTwice(const Transform& plan) {
    const double factor = static_cast<double>(plan.length()) * plan.scale() * plan.scale();
    Effect effect{.plan = plan};
    effect.plan->axes.clear();
    effect.input =
        movingCells(inputForm(plan), [=, grid = Indexer(plan.shape), axes = setOf(plan.axes)](const Coordinates& cell) {
            return Origin{grid.offset(grid.mirrored(cell, axes)), factor, factor};
        });
    return effect;
}

/// A real transform's half spectrum was meant, and as many reals were observed as there are samples.
bool showsAllReals(const Setting& setting) {
    const Context& context = *setting.context;
    const bool asManyReals = !context.observedIsComplex && elementCount(context.observedShape) == setting.form.cells();
    return setting.plan.kind == Kind::R2C && asManyReals;
}

/// Runs the kernel as a complex transform, so that nothing is cut from its result, and keeps the real parts.
void keepAllReals(Effect& effect, const Transform& plan) {
    effect.plan = plan;
    effect.plan->kind = Kind::C2C;
    effect.input = Step(inputForm(*effect.plan), [](Index part) {
        return part % 2 == 0 ? Source{part / 2} : Source{Source::constant, 0};
    });
    const double looseness = effect.output->looseness;
    effect.output = Step({plan.shape, false, false}, [](Index part) { return Source{2 * part}; });
    effect.output->looseness = looseness;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    if (mistake.form == "plan-twice")
        return plan.kind == Kind::C2C ? std::optional(runningTwice(plan)) : std::nullopt;
    Kernel kernel{axesAt(mistake, 0, plan.rank())};
    if ((kernel.axes & ~(setOf(plan.axes) & longAxes(plan.shape))) != 0)
        return std::nullopt;
    if (mistake.form == "plan-hartley")
        kernel.transformOf = hartley;
    else if (mistake.form == "plan-halfcomplex")
        kernel.transformOf = halfcomplex;
    else if (mistake.form == "plan-trigonometric")
        kernel.transformOf = [&kind = kindIn(mistake), orthonormal = integerAt(mistake, 2, 0, 1) == 1](
                                 Index length, int) { return trigonometric(kind, orthonormal, length); };
    else
        return std::nullopt;
    Effect effect = effectOfKernel(kernel, plan, 4 * roundingTolerance(plan));
    if (showsAllReals(setting))
        keepAllReals(effect, plan);
    return effect;
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    const AxisSet axes = setOf(plan.axes) & longAxes(plan.shape);
    if (!setting.onInput() || plan != setting.context->intended || axes == 0)
        return {};
    return {{"plan-twice", {}, Rarity::Rare, "The transform run twice"}};
}

Offers candidatesOn(AxisSet axes) {
    Offers candidates{{"plan-hartley", parametersOf(axes), Rarity::Uncommon}};
    // Along one axis, that is a packed format.
    if (axesIn(axes).size() > 1)
        candidates.push_back({"plan-halfcomplex", parametersOf(axes), Rarity::Uncommon});
    candidates.push_back({"plan-trigonometric", parametersOf(axes, 0, 1), Rarity::Uncommon});
    for (Index kind = 0; kind < std::ssize(kinds); ++kind)
        candidates.push_back({"plan-trigonometric", parametersOf(axes, kind, 0), Rarity::Uncommon});
    return candidates;
}

Offers inferOn(const LineSample& line, AxisSet axes, const Trial& trial) {
    return reproducing(line, trial, causeNamed("other-transform"), candidatesOn(axes));
}

Offers infer(const Trial& trial) {
    const Setting setting = trial.program().next(BufferId::Input);
    if (!showsAllReals(setting))
        return inferKernels(trial, inferOn);
    // Such a result has no line of the half spectrum to try them on, so each is run whole.
    if (trial.program().length() > 0 || setting.form.cells() > policy::longestKernelLine)
        return {};
    return candidatesOn(setOf(setting.plan.axes) & longAxes(setting.plan.shape));
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "plan-twice")
        return {.summary = "The transform was run twice: this is the input backwards, times a factor.",
                .remedy = "Run the transform once. In place, its result replaces the input, so fill the buffer again "
                          "before each run.",
                .changesCall = true};
    std::string name = "the Hartley transform, with cos + sin";
    if (mistake.form == "plan-halfcomplex")
        name = "the real halfcomplex transform (FFTW's R2HC), taken along each axis in turn";
    if (mistake.form == "plan-trigonometric")
        name = fmt::format("the {}{} transform {}", numberAt(mistake, 2) == 1 ? "orthonormal " : "",
                           kindIn(mistake).sine ? "sine" : "cosine", kindIn(mistake).name);
    const int rank = setting.plan.rank();
    const std::string where = rank > 1 ? fmt::format("Along {}, this", axesPhrase(axesAt(mistake, 0, rank))) : "This";
    return {.summary = fmt::format("{} is not the Fourier transform but {}.", where, name), .changesCall = true};
}

} // namespace

Cause cause() {
    return {.id = "other-transform",
            .place = 176,
            .title = "a Hartley, cosine or sine transform, or the transform run twice",
            .layer = Layer::Plan,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::other_transform
