#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/fit/spacing.h"
#include "core/diagnosis/model/phrases.h"

// Forms:
//   input-step (axis, step)   Sample n is taken from (step n) mod the length.
//   plan-contiguous           The strides are ignored, so each transform takes the next cells of the buffer.
//   input-spacing (stride, distance)            The plan reads its input at this Spacing.
//   output-spacing (stride, distance, overlap)  It writes its result at this one.
namespace ffti::causes::stride {
namespace {

/// Which transform's value stays where several write to one place. On a GPU it may be any.
enum class Overlap { Last, First, Any };

/// Marks a cell that holds one of several values.
constexpr Index contested = Source::unscored - 1;

Batch batchOf(const Setting& setting) {
    return {setting.form.shape, batchAxes(setting.plan)};
}

bool isBatch(const Setting& setting) {
    const bool asPlanned = setting.isNatural() && setting.plan == setting.context->intended;
    return asPlanned && batchAxes(setting.plan) != 0 && batchOf(setting).length() > 1;
}

Spacing spacingIn(const Mistake& mistake, const Form& form) {
    return {integerAt(mistake, 0, 1, 2 * form.cells()), integerAt(mistake, 1, 0, 2 * form.cells())};
}

/// For each cell, the cell that it is filled from, or else Source::unscored or `contested`.
std::vector<Index> originsOf(const Mistake& mistake, const Setting& setting) {
    const Batch batch = batchOf(setting);
    const Spacing spacing = spacingIn(mistake, setting.form);
    const Index cells = setting.form.cells();
    const auto overlap = static_cast<Overlap>(setting.onInput() ? 0 : integerAt(mistake, 2, 0, 2));
    std::vector<Index> origins(cells, Source::unscored);
    std::vector<bool> written(cells);
    for (Index transform = 0; transform < batch.count(); ++transform)
        for (Index element = 0; element < batch.length(); ++element) {
            const Index address = transform * spacing.distance + element * spacing.stride;
            if (address >= cells)
                break;
            if (setting.onInput())
                origins[batch.offsetOf(transform, element)] = address;
            else if (!written[address] || overlap == Overlap::Last)
                origins[address] = batch.offsetOf(transform, element);
            else if (overlap == Overlap::Any)
                origins[address] = contested;
            written[address] = true;
        }
    return origins;
}

Effect atSpacing(const Mistake& mistake, const Setting& setting) {
    const auto origins = std::make_shared<const std::vector<Index>>(originsOf(mistake, setting));
    const auto source = [origins, width = setting.form.width()](Index part) {
        const Index origin = (*origins)[part / width];
        return origin < 0 ? Source{Source::unscored, 0} : Source{origin * width + part % width};
    };
    Effect effect = Effect::of(setting, Step(setting.form.rearranged(), source));
    effect.namedParts = std::ranges::count(*origins, contested) * setting.form.width();
    effect.choices = 128;
    return effect;
}

/// The plan as a library runs it when it takes the batch for the slowest axes.
Transform contiguous(const Transform& plan) {
    Transform result = plan;
    result.shape.clear();
    result.axes.clear();
    for (const bool transformed : {false, true})
        for (int axis = 0; axis < plan.rank(); ++axis) {
            if (plan.transforms(axis) != transformed)
                continue;
            if (transformed)
                result.axes.push_back(result.rank());
            result.shape.push_back(plan.shape[axis]);
        }
    return result;
}

bool needsStrides(const Transform& plan) {
    const Axes batch = axesIn(batchAxes(plan));
    return !batch.empty() && batch.back() > std::ranges::min(plan.axes) && std::ranges::is_sorted(plan.axes);
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    Offers offers;
    if (!setting.onInput() || plan != setting.context->intended)
        return offers;
    // For a square, that is a transform over the other axis, which is the plainer thing to say.
    if (needsStrides(plan) && contiguous(plan).shape != plan.shape)
        offers.push_back({"plan-contiguous", {}, Rarity::Common, "The strides ignored"});
    if (setting.form.shape[plan.halvedAxis()] > 2)
        offers.push_back({"input-step", parametersOf(plan.halvedAxis(), 2), Rarity::Uncommon});
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "plan-contiguous" && needsStrides(setting.plan))
        return Effect{.plan = contiguous(setting.plan), .output = Step(outputForm(setting.plan).rearranged())};
    if (formName(mistake) == "spacing" && isBatch(setting))
        return atSpacing(mistake, setting);
    if (mistake.form != "input-step")
        return std::nullopt;
    const Form& form = setting.form;
    const auto axis = static_cast<int>(integerAt(mistake, 0, 0, rankOf(form.shape) - 1));
    const Index step = integerAt(mistake, 1, 2, form.shape[axis]);
    return Effect{.input = movingCells(form,
                                       [=, indexer = Indexer(form.shape)](Coordinates cell) {
                                           cell[axis] = cell[axis] * step % indexer.lengths[axis];
                                           return Origin{indexer.offset(cell)};
                                       }),
                  .hasLookalikes = true};
}

/// Transforms that all lie in one place, or a batch that is only transposed, have plainer names in other causes.
Rarity rarityOf(Spacing spacing, const Batch& batch) {
    const bool isTransposed = spacing.distance == 1 && spacing.stride == batch.count();
    return spacing.distance == 0 || isTransposed ? Rarity::Uncommon : Rarity::Common;
}

/// Where several transforms write to one cell, it must hold what one of them wrote. A sample of the cells is tried.
bool holdsOneWriterEach(const Trial& trial, const Setting& output, Spacing spacing, double slack) {
    const Batch batch = batchOf(output);
    const View meant = trial.predicted();
    const View seen = trial.observedBuffer();
    const bool complex = output.form.complex;
    constexpr Index samples = 64;
    for (Index address = 0; address < output.form.cells(); address += output.form.cells() / samples | 1) {
        bool isWritten = false;
        bool isHeld = false;
        for (Index transform = 0; transform < batch.count(); ++transform) {
            const Index offset = address - transform * spacing.distance;
            if (offset < 0 || offset % spacing.stride != 0 || offset / spacing.stride >= batch.length())
                continue;
            const Complex written = meant.cell(batch.offsetOf(transform, offset / spacing.stride), complex);
            isWritten = true;
            isHeld = isHeld || !(std::abs(seen.cell(address, complex) - written) > 2 * slack);
        }
        if (isWritten && !isHeld)
            return false;
    }
    return true;
}

Offers infer(const Trial& trial) {
    const Setting output = trial.program().next(BufferId::Output);
    if (trial.program().length() > 0 || !isBatch(output))
        return {};
    Offers offers;
    const double slack = trial.allowance().ofOneNumber() + 2 * trial.observed().rmsUnit();
    for (const Spacing found :
         spacingsOf(trial.predicted(), trial.observedBuffer(), output.form, batchOf(output), slack))
        for (const Overlap overlap : {Overlap::Last, Overlap::First, Overlap::Any})
            if (overlap != Overlap::Any || holdsOneWriterEach(trial, output, found, slack))
                offers.push_back({"output-spacing", parametersOf(found.stride, found.distance, overlap),
                                  rarityOf(found, batchOf(output))});
    if (!offers.empty() || trial.knownShare() < 1 || trial.impliedInput() == nullptr)
        return offers;
    const Setting input = trial.program().next(BufferId::Input);
    for (const Spacing found : spacingsOf({trial.impliedInput()}, {&trial.givenInput()}, input.form, batchOf(input),
                                          8 * impliedNoise(trial, 1)))
        offers.push_back(
            {"input-spacing", parametersOf(found.stride, found.distance), rarityOf(found, batchOf(input))});
    return offers;
}

/// "istride = 1 and idist = 64"
std::string argumentsPhrase(Spacing spacing, bool input) {
    return fmt::format("{0}stride = {1} and {0}dist = {2}", input ? 'i' : 'o', spacing.stride, spacing.distance);
}

/// The arguments that address the intended array on that side, or nothing if no two numbers do.
std::string rightArguments(const Transform& plan, bool input) {
    const auto spacing = Batch(input ? plan.inputShape() : plan.outputShape(), batchAxes(plan)).ownSpacing();
    return spacing ? argumentsPhrase(*spacing, input) : "";
}

Wording describeSpacing(const Mistake& mistake, const Setting& setting) {
    const bool input = setting.onInput();
    Wording wording{
        .summary = fmt::format("The batch was {} with {}: element t of transform b at b {}dist + t {}stride.",
                               input ? "read" : "written", argumentsPhrase(spacingIn(mistake, setting.form), input),
                               input ? 'i' : 'o', input ? 'i' : 'o'),
        .changesCall = true};
    if (const std::string right = rightArguments(setting.plan, input); !right.empty())
        wording.remedy = fmt::format("To cufftPlanMany or fftw_plan_many, pass {}.", right);
    return wording;
}

std::string remedyForIgnored(const Transform& plan) {
    if (rightArguments(plan, true).empty())
        return "";
    return fmt::format("To cufftPlanMany or fftw_plan_many, pass {}, and {}. cuFFT ignores them unless inembed and "
                       "onembed are given too.",
                       rightArguments(plan, true), rightArguments(plan, false));
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    if (formName(mistake) == "spacing")
        return describeSpacing(mistake, setting);
    if (mistake.form == "input-step")
        return {.summary = fmt::format("The input was read in steps of {}{}, wrapping around at its end.",
                                       numberAt(mistake, 1),
                                       plan.rank() > 1 ? fmt::format(" along axis {}", numberAt(mistake, 0)) : ""),
                .remedy = "Read the input's samples one after another."};
    return {.summary = fmt::format("The strides were ignored: each transform took {} values that lie one after another "
                                   "in the buffer, not those along {}.",
                                   plan.length(), axesPhrase(setOf(plan.axes))),
            .remedy = remedyForIgnored(plan),
            .changesCall = true};
}

} // namespace

Cause cause() {
    return {.id = "stride",
            .place = 95,
            .title = "a wrong stride or batch distance",
            .layer = Layer::Shape,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::stride
