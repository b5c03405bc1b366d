#include "core/experiment/steps.h"

#include "core/support/text.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <cmath>

namespace ffti {
namespace {

/// The NAME=VALUE pieces after the first colon of a step's text.
class StepSettings {
public:
    StepSettings(std::string_view text, const std::vector<std::string_view>& known) {
        const auto pieces = split(text, ":");
        for (const std::string_view piece : std::span(pieces).subspan(1)) {
            const auto sides = split(piece, "=");
            if (sides.size() != 2 || std::ranges::count(known, sides[0]) == 0)
                throw Error("{} has no option '{}': it takes {}=", pieces.front(), piece, fmt::join(known, "= "));
            values_[sides[0]] = sides[1];
        }
    }

    std::optional<std::string_view> find(std::string_view name) const {
        const auto found = values_.find(name);
        return found == values_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::map<std::string_view, std::string_view> values_;
};

std::vector<std::string_view> limitNamesOf(FilterKind kind) {
    if (kind == FilterKind::Bandpass || kind == FilterKind::Notch)
        return {"low", "high"};
    return {"cutoff"};
}

void checkStroke(const BrushStroke& stroke, const Shape& shape) {
    if (stroke.widths.size() != 1 && stroke.widths.size() != shape.size())
        throw Error("a brush has one width, or one for each axis of {}", formatShape(shape));
    for (const Position& bin : stroke.path) {
        bool fits = bin.size() == shape.size();
        for (std::size_t axis = 0; fits && axis < shape.size(); ++axis)
            fits = bin[axis] >= -shape[axis] && bin[axis] < shape[axis];
        if (!fits)
            throw Error("the brush's bin {} is not within {}: give an index for each axis", formatPosition(bin),
                        formatShape(shape));
    }
}

} // namespace

double parseFrequency(std::string_view text, double sampleRate, std::string_view what) {
    const bool inHertz = text.ends_with("Hz") || text.ends_with("hz");
    if (inHertz && sampleRate == 0)
        throw Error("{} is in hertz, so it needs a sample rate", what);
    const double number = parseNumber(split(text.substr(0, text.size() - (inHertz ? 2 : 0)), "").front(), what);
    const double frequency = inHertz ? number / sampleRate : number;
    if (!(frequency >= 0 && std::isfinite(frequency)))
        throw Error("{} must be a frequency from 0 up, not {}", what, text);
    return frequency;
}

std::string formatFrequency(double cyclesPerSample, double sampleRate) {
    if (sampleRate == 0)
        return fmt::format("{:.3g}", cyclesPerSample);
    const double hertz = cyclesPerSample * sampleRate;
    return hertz < 1000 ? fmt::format("{:.4g} Hz", hertz) : fmt::format("{:.0f} Hz", hertz);
}

Filter Filter::parse(std::string_view text, double sampleRate) {
    Filter filter{parseName<FilterKind>(split(text, ":").front(), "filter"), {}};
    std::vector<std::string_view> known = limitNamesOf(filter.kind);
    known.emplace_back("edge");
    if (filter.kind == FilterKind::Sharpen)
        known.emplace_back("amount");
    const StepSettings settings(text, known);
    for (const std::string_view name : limitNamesOf(filter.kind)) {
        const auto limit = settings.find(name);
        if (!limit)
            throw Error("the filter {} needs {}=, in cycles per sample or with Hz", nameOf(filter.kind), name);
        filter.limits.push_back(parseFrequency(*limit, sampleRate, fmt::format("the filter's '{}'", name)));
    }
    if (!std::ranges::is_sorted(filter.limits))
        throw Error("the filter's 'low' must not be above its 'high'");
    filter.edge = parseName<FilterEdge>(settings.find("edge").value_or("hard"), "edge");
    filter.amount = parseNumber(settings.find("amount").value_or("1"), "the filter's 'amount'");
    if (!(filter.amount >= 0 && std::isfinite(filter.amount)))
        throw Error("the filter's 'amount' must be a number from 0 up");
    return filter;
}

std::string Filter::text() const {
    std::string text = nameOf(kind);
    for (std::size_t i = 0; i < limits.size(); ++i)
        text += fmt::format(":{}={}", limitNamesOf(kind).at(i), limits[i]);
    if (edge != FilterEdge::Hard)
        text += ":edge=" + nameOf(edge);
    if (kind == FilterKind::Sharpen)
        text += fmt::format(":amount={}", amount);
    return text;
}

BrushStroke BrushStroke::parse(std::string_view text, bool restores) {
    BrushStroke stroke{.widths = {}, .restores = restores};
    for (const std::string_view bin : split(split(text, ":").front(), "/")) {
        Position& position = stroke.path.emplace_back();
        for (const std::string_view index : split(bin, ","))
            position.push_back(parseInteger(index, "each index of the brush's bins"));
    }
    const StepSettings settings(text, {"width", "tied"});
    for (const std::string_view width : split(settings.find("width").value_or("1"), ",")) {
        stroke.widths.push_back(parseNumber(width, "the brush's 'width'"));
        if (!(stroke.widths.back() >= 1 && stroke.widths.back() <= maxElements))
            throw Error("the brush's 'width' is a number of bins from 1 up, not {}", width);
    }
    const std::string_view tied = settings.find("tied").value_or("yes");
    if (tied != "yes" && tied != "no")
        throw Error("the brush's 'tied' is yes or no, not '{}'", tied);
    stroke.tied = tied == "yes";
    return stroke;
}

std::string BrushStroke::text() const {
    std::vector<std::string> bins;
    bins.reserve(path.size());
    for (const Position& bin : path)
        bins.push_back(fmt::format("{}", fmt::join(bin, ",")));
    return fmt::format("{}:width={}{}", fmt::join(bins, "/"), fmt::join(widths, ","), tied ? "" : ":tied=no");
}

bool isMask(const SpectralStep& step) {
    return std::holds_alternative<Filter>(step) || std::holds_alternative<Brush>(step);
}

bool breaksSymmetry(const Steps& steps) {
    return std::ranges::any_of(steps, [](const SpectralStep& step) {
        const auto* brush = std::get_if<Brush>(&step);
        return brush != nullptr && !std::ranges::all_of(brush->strokes, &BrushStroke::tied);
    });
}

void addStroke(Steps& steps, const BrushStroke& stroke) {
    if (steps.empty() || !std::holds_alternative<Brush>(steps.back()))
        steps.emplace_back(Brush{});
    std::get<Brush>(steps.back()).strokes.push_back(stroke);
}

void checkSteps(const Steps& steps, const Shape& shape) {
    if (steps.size() > maxSteps)
        throw Error("a spectrum can be shaped in {} steps at most", maxSteps);
    for (const SpectralStep& step : steps) {
        const auto* brush = std::get_if<Brush>(&step);
        if (brush == nullptr)
            continue;
        std::size_t points = 0;
        for (const BrushStroke& stroke : brush->strokes) {
            checkStroke(stroke, shape);
            points += stroke.path.size();
        }
        if (points > maxBrushPoints)
            throw Error("a brush's strokes can have {} points at most", maxBrushPoints);
    }
}

std::string titleOf(const SpectralStep& step) {
    if (const auto* filter = std::get_if<Filter>(&step))
        return std::array{"Low-pass", "High-pass", "Band-pass", "Notch", "Sharpen"}.at(
            static_cast<std::size_t>(filter->kind));
    if (const auto* keep = std::get_if<Keep>(&step))
        return *keep == Keep::Magnitude ? "Magnitude only" : "Phase only";
    if (const auto* combination = std::get_if<Combination>(&step))
        return combination->use == Combination::Use::Phase ? "Phase from" : "Convolve with";
    return "Brush";
}

std::string describeSteps(const Steps& steps, double sampleRate) {
    std::vector<std::string> phrases;
    for (const SpectralStep& step : steps) {
        std::string& phrase = phrases.emplace_back(titleOf(step));
        phrase.front() = static_cast<char>(std::tolower(phrase.front()));
        if (const auto* combination = std::get_if<Combination>(&step))
            phrase += " " + nameOfSource(combination->second);
        const auto* filter = std::get_if<Filter>(&step);
        if (filter == nullptr)
            continue;
        if (filter->edge == FilterEdge::Gaussian)
            phrase.insert(0, "soft ");
        phrase += " " + formatFrequency(filter->limits.front(), sampleRate);
        if (filter->limits.size() > 1)
            phrase += " to " + formatFrequency(filter->limits.back(), sampleRate);
    }
    return fmt::format("{}", fmt::join(phrases, ", "));
}

std::string nameOfSource(const SignalSource& source) {
    const auto* spec = std::get_if<SignalSpec>(&source);
    return spec != nullptr ? spec->text() : std::get<Dataset>(source).name;
}

} // namespace ffti
