#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/model/phrases.h"

#include <bit>
#include <cmath>

// Forms, each input- or output-: doubles-as-floats, floats-as-doubles. Bytes are little-endian.
// And input-doubles-as-nan: doubles read as floats, where that spoils the whole result.
// input-unsigned, input-signed, input-byte-order (bits): whole numbers of that size read with the other sign or order.
// output-byte-order: the result's floats were read with their bytes in the other order.
namespace ffti::causes::element_type {
namespace {

using Halves = std::array<float, 2>;

/// The last bits of a result are rounding noise, and reinterpreting them magnifies it.
constexpr double loosenessOfResult = 1e-4;

Step doublesAsFloats(const Setting& setting) {
    const auto halfOf = [result = !setting.onInput()](double value, Index part, const View& before) {
        const bool noise = part % 2 == 0 || std::abs(value) < before.negligible;
        if (std::isnan(value) || (result && noise && before.holes == View::Holes::Marked))
            return notANumber;
        return static_cast<double>(std::bit_cast<Halves>(value)[part % 2]);
    };
    Step step(setting.form.rearranged({2 * setting.form.cells()}),
              [halfOf](const View& before, Index part) { return halfOf(before[part / 2], part, before); });
    step.computeBlock = [halfOf](const View& before, Index first, std::span<double> to) {
        const Index count = std::ssize(to);
        before.read(first / 2, to.first((first + count + 1) / 2 - first / 2));
        // From the back, so that no double is overwritten before both of its halves are taken.
        for (Index i = count; i-- > 0;)
            to[i] = halfOf(to[(first + i) / 2 - first / 2], first + i, before);
    };
    return step;
}

Step floatsAsDoubles(const Setting& setting) {
    return {setting.form.rearranged(), [](const View& before, Index part) {
                const Halves halves{static_cast<float>(before[2 * part]), static_cast<float>(before[2 * part + 1])};
                return std::isnan(halves[0] + halves[1]) ? notANumber : std::bit_cast<double>(halves);
            }};
}

std::uint64_t withBytesReversed(std::uint64_t word, Index bits) {
    return __builtin_bswap64(word) >> (64 - bits);
}

bool readsIntegers(const Mistake& mistake) {
    return mistake.form == "input-unsigned" || mistake.form == "input-signed" || mistake.form == "input-byte-order";
}

/// What a whole number becomes when its word is read in that way.
std::function<double(double)> misreading(const Mistake& mistake) {
    const Index bits = integerAt(mistake, 0, 8, 32);
    const bool isSigned =
        mistake.form == "input-signed" || (mistake.form == "input-byte-order" && numberAt(mistake, 1) == 1);
    return [=, reverses = mistake.form == "input-byte-order",
            range = std::ldexp(1, static_cast<int>(bits))](double value) {
        if (!(std::abs(value) < range))
            return value;
        auto word = static_cast<std::uint64_t>(value < 0 ? value + range : value);
        if (reverses)
            word = withBytesReversed(word, bits);
        const auto read = static_cast<double>(word);
        return isSigned && 2 * read >= range ? read - range : read;
    };
}

Offers offer(const Setting& setting) {
    const bool single = setting.plan.precision == Precision::Single;
    const bool result = !setting.onInput();
    return {
        {setting.named("doubles-as-floats"), {}, Rarity::Uncommon, result && single ? "Doubles read as floats" : ""},
        {setting.named("floats-as-doubles"), {}, Rarity::Uncommon, result && !single ? "Floats read as doubles" : ""}};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (readsIntegers(mistake)) {
        const auto misread = [read = misreading(mistake)](double value, Index) { return read(value); };
        return Effect{.input = changingNumbers(setting.form, misread), .choices = 8};
    }
    if (mistake.form == "input-doubles-as-nan" || mistake.form == "output-byte-order")
        return Effect{.output = Step(outputForm(setting.plan),
                                     [](Index) {
                                         return Source{Source::unscored, notANumber};
                                     }),
                      .selfEvident = true,
                      .describesOnly = true};
    const bool narrows = formName(mistake) == "doubles-as-floats";
    if (!narrows && formName(mistake) != "floats-as-doubles")
        return std::nullopt;
    Step step = narrows ? doublesAsFloats(setting) : floatsAsDoubles(setting);
    step.gain = 0;
    step.looseness = loosenessOfResult;
    Effect effect = Effect::of(setting, std::move(step));
    if (setting.onInput() && narrows) {
        effect.plan = setting.plan;
        effect.plan->precision = Precision::Single;
    }
    return effect;
}

/// Half of a double is any float at all, so one is often NaN or overflows, and then every value of the result is NaN.
/// That proves little alone, so the types must speak for it too: an input of doubles, and a result of floats.
Offers doublesAsNan(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    if (trial.program().length() > 0 || !trial.problem().hasInput() || trial.fit().nonFinite < observed.knownCount())
        return {};
    const Parts& input = trial.givenInput();
    const bool floatResult = observed.dataset().values.precision() == Precision::Single;
    if (input.array().precision() != Precision::Double || !floatResult)
        return {};
    const double overflowing = std::numeric_limits<float>::max() / static_cast<double>(trial.program().plan().length());
    for (Index part = 0; part < input.size(); ++part)
        if (!(std::abs(std::bit_cast<Halves>(input[part / 2])[part % 2]) < overflowing))
            return {{"input-doubles-as-nan"}};
    return {};
}

/// The ways of misreading whole numbers that turn a sample of the input into the implied input.
Offers misreadIntegers(const Trial& trial) {
    if (!trial.problem().hasInput() || trial.program().length() > 1 || !trial.program().runsAsIntended())
        return {};
    const Parts& input = trial.givenInput();
    constexpr Index samples = 256;
    const Index stride = input.size() / samples | 1;
    for (Index part = 0; part < input.size(); part += stride)
        if (input[part] != std::floor(input[part]))
            return {};
    if (trial.knownShare() < 1 || trial.impliedInput() == nullptr)
        return {};
    const Parts& implied = *trial.impliedInput();
    Offers offers;
    for (const double bits : {8, 16, 32}) {
        offers.insert(offers.end(), {{"input-unsigned", {bits}}, {"input-signed", {bits}}});
        if (bits > 8)
            offers.insert(offers.end(), {{"input-byte-order", {bits, 1}}, {"input-byte-order", {bits, 0}}});
    }
    std::erase_if(offers, [&](const Offer& each) {
        const auto read = misreading({"", each.form, each.parameters});
        double products = 0;
        double readSquares = 0;
        double impliedSquares = 0;
        Index changed = 0;
        for (Index part = 0; part < input.size(); part += stride) {
            products += read(input[part]) * implied[part];
            readSquares += std::pow(read(input[part]), 2);
            impliedSquares += std::pow(implied[part], 2);
            changed += read(input[part]) != input[part] ? 1 : 0;
        }
        return changed == 0 || !(products * products > 0.999 * readSquares * impliedSquares);
    });
    // Small numbers with their bytes reversed are only a power of two larger.
    if (rmsOf(input) < 128)
        std::erase_if(offers, [](const Offer& each) { return each.form == "input-byte-order"; });
    return offers;
}

/// Every observed number is right once its bytes are reversed.
bool hasOtherByteOrder(const Trial& trial) {
    const ObservedResult& observed = trial.observed();
    constexpr Index fewestValues = 4;
    if (observed.isPrinted() || trial.program().length() > 0 || trial.fit().informativeCells < fewestValues)
        return false;
    const bool single = observed.dataset().values.precision() == Precision::Single;
    Index right = 0;
    for (Index part = 0; part < observed.parts().size(); ++part) {
        const double seen = observed.parts()[part];
        // A NaN doesn't keep its bits on the way here.
        if (std::isnan(seen))
            continue;
        double value = std::bit_cast<double>(withBytesReversed(std::bit_cast<std::uint64_t>(seen), 64));
        if (single)
            value = std::bit_cast<float>(__builtin_bswap32(std::bit_cast<std::uint32_t>(static_cast<float>(seen))));
        if (!(std::abs(value - trial.predictionFor(part)) <=
              loosenessOfResult * trial.run()->rms + trial.allowance().noise))
            return false;
        ++right;
    }
    return 2 * right > observed.parts().size();
}

Offers infer(const Trial& trial) {
    if (hasOtherByteOrder(trial))
        return {{"output-byte-order"}};
    Offers offers = doublesAsNan(trial);
    return offers.empty() ? misreadIntegers(trial) : offers;
}

Wording describeIntegers(const Mistake& mistake) {
    const Index bits = integerAt(mistake, 0, 8, 32);
    if (mistake.form == "input-byte-order")
        return {.summary =
                    fmt::format("The input's {}-bit samples were read with their bytes in the other order.", bits),
                .remedy = "Read the samples in the byte order that they were written in."};
    const bool asUnsigned = mistake.form == "input-unsigned";
    return {.summary = fmt::format("The input's {} {}-bit samples were read as {}.", asUnsigned ? "signed" : "unsigned",
                                   bits, asUnsigned ? "unsigned" : "signed"),
            .remedy = fmt::format("Read the samples as {}int{}.", asUnsigned ? "" : "u", bits)};
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    if (readsIntegers(mistake))
        return describeIntegers(mistake);
    if (mistake.form == "output-byte-order")
        return {.summary = "The result's numbers were read with their bytes in the other order.",
                .remedy = "Read the result in the byte order that it was written in.",
                .proof = "With their bytes reversed, the observed numbers are the right ones."};
    const bool narrows = formName(mistake) != "floats-as-doubles";
    Wording wording{.summary = fmt::format("The {} is {} {}, and its bytes were read as {}.", setting.noun(),
                                           setting.form.parts(), narrows ? "8-byte doubles" : "4-byte floats",
                                           narrows ? "4-byte floats" : "8-byte doubles"),
                    .remedy = fmt::format("Give the {} the same element type as the routine, and convert values "
                                          "rather than cast their bytes.",
                                          setting.noun()),
                    .changesCall = true};
    if (mistake.form == "input-doubles-as-nan")
        wording.proof = "The input is doubles and the result is floats, none of them finite. Read as floats, the "
                        "input's bytes hold values that would spoil the result so.";
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "element-type",
            .place = 130,
            .title = "bytes read as another type, or in another order",
            .layer = Layer::Bytes,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer};
}

} // namespace ffti::causes::element_type
