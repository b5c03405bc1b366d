#include "core/diagnosis/model/phrases.h"

// Forms, each input- or output-: the spectrum's buffer is in this format, packed along the halved axis.
//   pack, perm, halfcomplex, vdsp (Perm, doubled), opencv (Pack, with the edge columns packed downwards)
// And input-expects-pack, -perm, -halfcomplex: the routine reads a plain half spectrum as that format.
// And input-values-pack and so on: each real of that format is taken for a whole complex value.
namespace ffti::causes::packed {
namespace {

enum class Format { Pack, Perm, Halfcomplex, Vdsp, OpenCv };

struct FormatName {
    Format format;
    std::string_view name;
    const char* title;
    const char* order;
    const char* users;
};
constexpr std::array<FormatName, 5> formats{{
    {Format::Perm, "perm", "Perm", "R0, R(n/2), R1, I1, R2, I2, ...", "IPP, MKL, CMSIS and Numerical Recipes"},
    {Format::Pack, "pack", "Pack", "R0, R1, I1, R2, I2, ...", "IPP, MKL, scipy.fftpack and OpenCV"},
    {Format::Halfcomplex, "halfcomplex", "halfcomplex", "R0, R1, R2, ..., I2, I1", "FFTW's R2HC and GSL"},
    {Format::Vdsp, "vdsp", "doubled Perm", "2 R0, 2 R(n/2), 2 R1, 2 I1, ...", "Apple's vDSP"},
    {Format::OpenCv, "opencv", "2-D CCS", "R0, R1, I1, ... in each row, and the edge columns likewise downwards",
     "OpenCV"},
}};
constexpr std::string_view expects = "expects-";
constexpr std::string_view asValues = "values-";

const FormatName* formatOf(const Mistake& mistake) {
    std::string_view name = formName(mistake);
    for (const std::string_view prefix : {expects, asValues})
        name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
    const auto* found = std::ranges::find(formats, name, &FormatName::name);
    return found == formats.end() ? nullptr : found;
}

/// One part of one bin.
struct Held {
    Index bin;
    Index imaginary;
};

Held heldAt(Format format, Index length, Index place) {
    if (format == Format::Halfcomplex)
        return 2 * place <= length ? Held{place, 0} : Held{length - place, 1};
    if (place == 0)
        return {0, 0};
    if ((format == Format::Perm || format == Format::Vdsp) && length % 2 == 0)
        return place == 1 ? Held{length / 2, 0} : Held{place / 2, place % 2};
    return {(place + 1) / 2, 1 - place % 2};
}

/// The inverse of heldAt, or Source::constant for a part that is always 0.
Index placeOf(Format format, Index length, Held held) {
    const bool nyquist = 2 * held.bin == length;
    if (held.bin == 0 || nyquist) {
        if (held.imaginary == 1)
            return Source::constant;
        return !nyquist ? 0 : format == Format::Perm ? 1 : format == Format::Pack ? length - 1 : held.bin;
    }
    if (format == Format::Halfcomplex)
        return held.imaginary == 1 ? length - held.bin : held.bin;
    return 2 * held.bin + held.imaginary - (format == Format::Perm && length % 2 == 0 ? 0 : 1);
}

Step packing(const Transform& plan, Format format) {
    const int axis = plan.halvedAxis();
    const int down = plan.axes.front();
    const double factor = format == Format::Vdsp ? 2 : 1;
    Step step =
        movingCells({plan.shape, false, false}, [=, bins = Bins(plan), grid = Indexer(plan.shape)](Coordinates bin) {
            Held held = heldAt(format, grid.lengths[axis], bin[axis]);
            bin[axis] = held.bin;
            if (format == Format::OpenCv && (held.bin == 0 || 2 * held.bin == grid.lengths[axis])) {
                held = heldAt(format, grid.lengths[down], bin[down]);
                bin[down] = held.bin;
            }
            return Origin{2 * bins[bin].cell + held.imaginary, factor};
        });
    step.gain = factor;
    return step;
}

Step unpacking(const Transform& plan, Format format) {
    return {inputForm(plan), [format, axis = plan.halvedAxis(), half = Indexer(plan.halfShape()),
                              whole = Indexer(plan.shape)](Index part) {
                Coordinates bin = half.cell(part / 2);
                bin[axis] = placeOf(format, whole.lengths[axis], {bin[axis], part % 2});
                return bin[axis] == Source::constant ? Source{Source::constant, 0} : Source{whole.offset(bin)};
            }};
}

/// As when NumPy's irfft is given a packed array: it makes each real a complex value, and takes as many as it needs.
Step packingAsValues(const Transform& plan, Format format) {
    return {inputForm(plan), [packed = packing(plan, format).source, half = Indexer(plan.halfShape()),
                              whole = Indexer(plan.shape)](Index part) {
                return part % 2 == 0 ? packed(whole.offset(half.cell(part / 2))) : Source{Source::constant, 0};
            }};
}

bool holdsSpectrum(const Setting& setting) {
    return setting.form.complex && setting.isNatural() && (!setting.onInput() || setting.plan.kind == Kind::C2R);
}

Offers offer(const Setting& setting) {
    const Transform& plan = setting.plan;
    Offers offers;
    if (!holdsSpectrum(setting) || plan.shape[plan.halvedAxis()] < 3 || (!plan.isReal() && !setting.context->realInput))
        return offers;
    const bool lines = plan.axes.size() == 1;
    const bool even = plan.shape[plan.halvedAxis()] % 2 == 0;
    for (const FormatName& each : formats) {
        const bool planar = each.format == Format::OpenCv;
        if ((planar && plan.axes.size() != 2) ||
            (!even && (each.format == Format::Perm || each.format == Format::Vdsp)))
            continue;
        const bool usual = lines != planar;
        offers.push_back({setting.named(each.name),
                          {},
                          usual ? Rarity::Common : Rarity::Uncommon,
                          usual ? fmt::format("Spectrum in the {} format", each.title) : ""});
        if (setting.onInput() && lines && each.format != Format::Vdsp)
            for (const std::string_view prefix : {expects, asValues})
                offers.push_back({fmt::format("input-{}{}", prefix, each.name), {}, Rarity::Uncommon});
    }
    return offers;
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    const FormatName* found = formatOf(mistake);
    if (found == nullptr || !holdsSpectrum(setting) ||
        (found->format == Format::OpenCv && setting.plan.axes.size() != 2))
        return std::nullopt;
    if (formName(mistake).starts_with(asValues) && setting.onInput())
        return Effect{.input = packingAsValues(setting.plan, found->format)};
    if (!formName(mistake).starts_with(expects))
        return Effect::of(setting, packing(setting.plan, found->format));
    if (!setting.onInput() || found->format > Format::Halfcomplex)
        return std::nullopt;
    return Effect{.input = unpacking(setting.plan, found->format)};
}

/// In C's terms, for a row p of n reals.
std::string unpackingRule(Format format, Index length) {
    const Index half = length / 2;
    const bool perm = (format == Format::Perm || format == Format::Vdsp) && length % 2 == 0;
    std::string rule = fmt::format("X[0] = p[0]; X[k] = {} for 0 < k < {}",
                                   format == Format::Halfcomplex ? fmt::format("p[k] + i p[{} - k]", length)
                                   : perm                        ? "p[2k] + i p[2k+1]"
                                                                 : "p[2k-1] + i p[2k]",
                                   (length + 1) / 2);
    if (length % 2 == 0)
        rule += fmt::format("; X[{}] = p[{}]", half, perm ? 1 : format == Format::Halfcomplex ? half : length - 1);
    return rule + (format == Format::Vdsp     ? "; then halve every value"
                   : format == Format::OpenCv ? "; the edge columns unpack downwards by the same rule"
                                              : "");
}

std::optional<Operations> undoing(Format format, const Transform& plan) {
    // Packed along one axis of several, the edges lose their imaginary parts.
    if (plan.axes.size() > 1 && format != Format::OpenCv)
        return std::nullopt;
    using enum operation::PackedFormat;
    constexpr std::array packings{Pack, Perm, Halfcomplex, Perm, OpenCv};
    Transform real = plan;
    real.kind = Kind::R2C;
    Operations operations{operation::Unpack{packings.at(static_cast<std::size_t>(format)), real}};
    if (format == Format::Vdsp)
        operations.emplace_back(operation::Scale{0.5});
    if (!plan.isReal())
        operations.emplace_back(operation::Mirror{real});
    return operations;
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const FormatName& found = *formatOf(mistake);
    const Index length = setting.plan.shape[setting.plan.halvedAxis()];
    const std::string format =
        fmt::format("the {} format of {}: {} reals in the order {}", found.title, found.users, length, found.order);
    const std::string plain = fmt::format("{} complex values", halfLength(length));
    const char* stop = format.ends_with('.') ? "" : ".";
    Wording wording{.summary = fmt::format("The {} is not {} but {}{}", setting.noun(), plain, format, stop),
                    .remedy = fmt::format("Convert between the spectrum X and the packed row p, counting from 0: {}.",
                                          unpackingRule(found.format, length)),
                    .undo = undoing(found.format, setting.plan)};
    if (formName(mistake).starts_with(expects))
        wording.summary = fmt::format("The routine was given {}, and expects {}{}", plain, format, stop);
    return wording;
}

} // namespace

Cause cause() {
    return {.id = "packed",
            .place = 80,
            .title = "a packed real format",
            .layer = Layer::Bins,
            .offer = offer,
            .effect = effect,
            .describe = describe};
}

} // namespace ffti::causes::packed
