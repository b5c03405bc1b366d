#include "core/experiment/experiment_json.h"

#include "core/experiment/edits.h"
#include "core/experiment/input.h"
#include "core/experiment/json_field.h"
#include "core/libraries/fft_library.h"

#include <cmath>
#include <limits>

namespace ffti {
namespace {

constexpr int largestInt = std::numeric_limits<int>::max();
constexpr std::size_t maxMistakes = 16;

Transform transformFrom(const JsonField& json) {
    Shape shape;
    for (const JsonField& length : json["shape"].items())
        shape.push_back(length.integer(1, maxElements));
    json["shape"].require(!shape.empty(), "a list of lengths");
    Transform transform = Transform::of(json["kind"].choice<Kind>().value_or(Kind::R2C), shape);
    if (json["axes"].present())
        transform.axes.clear();
    for (const JsonField& axis : json["axes"].items())
        transform.axes.push_back(static_cast<int>(axis.integer(0, transform.rank() - 1)));
    transform.direction = json["direction"].choice<Direction>().value_or(transform.direction);
    transform.norm = json["norm"].choice<Norm>().value_or(transform.norm);
    transform.precision = json["precision"].choice<Precision>().value_or(transform.precision);
    transform.placement = json["placement"].choice<Placement>().value_or(transform.placement);
    transform.validate();
    return transform;
}

Chain chainFrom(const JsonField& json) {
    Chain chain;
    for (const JsonField& item : json.items()) {
        chain.push_back({item["cause"].text(), item["form"].text(""), {}});
        for (const JsonField& parameter : item["parameters"].items())
            chain.back().parameters.push_back(parameter.number());
    }
    json.require(chain.size() <= maxMistakes, fmt::format("a list of at most {} mistakes", maxMistakes));
    return chain;
}

Criteria criteriaFrom(const JsonField& json) {
    Criteria criteria{.strict = json["strict"].flag()};
    if (json["tolerance"].present()) {
        const double tolerance = json["tolerance"].number();
        json["tolerance"].require(isValidTolerance(tolerance),
                                  fmt::format("a number above 0 and up to {}", largestAgreement));
        criteria.tolerance = tolerance;
    }
    if (json["numberFormat"].present())
        criteria.format = parseName<NumberFormat>(json["numberFormat"].text(), "numberFormat");
    return criteria;
}

/// Only a built-in one, so that opening a file runs nothing.
EngineSpec engineFrom(const JsonField& json, const EngineSpec& fallback) {
    return findBuiltIn(json["engine"].text(fallback.id), "engine");
}

double sampleRateFrom(const JsonField& json, double fallback) {
    const double rate = json.number(fallback);
    json.require(rate == 0 || (std::isnormal(rate) && rate > 0), "a finite number above 0");
    return rate;
}

SignalSegment segmentFrom(const JsonField& json, double sampleRate) {
    const Shape whole = json["of"].parsed(parseShape);
    return json["range"].parsed([&](const std::string& text) { return parseSegment(text, whole, sampleRate); });
}

Brush brushFrom(const JsonField& json) {
    Brush brush;
    for (const JsonField& stroke : json.items()) {
        const bool restores = stroke["restore"].present();
        brush.strokes.push_back(stroke[restores ? "restore" : "erase"].parsed(
            [restores](const std::string& text) { return BrushStroke::parse(text, restores); }));
    }
    return brush;
}

class ExperimentReader {
public:
    explicit ExperimentReader(const DataFinder& findData) : findData_(findData) {}

    Experiment experiment(const JsonField& json) {
        Experiment result{.transform = transformFrom(json["transform"])};
        result.sampleRate = sampleRate_ = sampleRateFrom(json["sampleRate"], 0);
        if (json["signal"].present())
            result.signal = signal(json["signal"], result.transform);
        result.a = side(json["a"], engines::fftw, result.transform);
        result.b = side(json["b"], engines::reference, result.transform);
        json["signal"].require(result.signal || (std::holds_alternative<OwnResult>(result.a.source) &&
                                                 std::holds_alternative<OwnResult>(result.b.source)),
                               "there when a side is an engine");
        if (json["recording"].present())
            result.recording = recording(json["recording"], result);
        if (json["fixFor"].present())
            result.fixFor = findLibrary(json["fixFor"].text(), "fixFor").id;
        result.criteria = criteriaFrom(json);
        result.steps = steps(json["steps"], result.transform);
        json["pins"].require(json["pins"].items().size() <= maxPins, fmt::format("a list of {} at most", maxPins));
        json["signal"].require(result.signal || json["pins"].items().empty(), "there when results are pinned");
        for (const JsonField& item : json["pins"].items())
            result.pins.push_back(pin(item, result));
        return result;
    }

private:
    const Dataset& named(const JsonField& json) {
        const std::string name = json.text();
        if (!found_.contains(name))
            found_[name] = json.parsed(findData_);
        const Array& values = found_[name].values;
        json.require(!values.empty() && values.rank() >= 1 && values.rank() <= maxRank,
                     fmt::format("an array with values and 1 to {} axes", maxRank));
        return found_[name];
    }

    Printing printing(const JsonField& json, const Shape& shape) {
        Printing result{static_cast<int>(json["digits"].integer(0, largestInt, 0)), json["integers"].flag(),
                        named(json["lastDigit"]).values};
        json["lastDigit"].require(result.lastDigit.shape() == shape && result.lastDigit.type() == ElementType::Float64,
                                  fmt::format("a {} float64 array, as its values are", formatShape(shape)));
        for (const JsonField& gap : json["gaps"].items()) {
            const auto axis = static_cast<int>(gap["axis"].integer(0, rankOf(shape) - 1));
            gap["axis"].require(std::ranges::count(result.gaps, axis, &Gap::axis) == 0, "an axis with no other gap");
            result.gaps.push_back({axis, gap["before"].integer(0, shape[axis])});
        }
        return result;
    }

    Dataset dataset(const JsonField& json) {
        if (json.isText())
            return named(json);
        Dataset result = named(json["values"]);
        result.name = json["name"].text(result.name);
        if (json["printing"].present())
            result.printing = printing(json["printing"], result.values.shape());
        return result;
    }

    Dataset input(const JsonField& json, const Transform& transform) {
        Dataset result = dataset(json);
        json.require(
            result.values.size() == elementCount(transform.inputShape()),
            fmt::format("an input for {}, not a {} array", transform.describe(), formatShape(result.values.shape())));
        return result;
    }

    SignalSpec spec(const JsonField& json) const {
        SignalSpec result = json["spec"].parsed(SignalSpec::parse);
        if (result.needsSampleRate())
            result.sampleRate = sampleRateFrom(json["sampleRate"], sampleRate_);
        return result;
    }

    Combination combination(const JsonField& json, Combination::Use use) {
        json.require(json["spec"].present() != json["data"].present(), "an object with either a spec or data");
        if (json["spec"].present())
            return {use, spec(json), json["unitSum"].flag()};
        return {use, dataset(json["data"]), json["unitSum"].flag()};
    }

    SpectralStep step(const JsonField& json) {
        if (json["filter"].present())
            return json["filter"].parsed([this](const std::string& text) { return Filter::parse(text, sampleRate_); });
        if (json["brush"].present())
            return brushFrom(json["brush"]);
        if (const auto keep = json["keep"].choice<Keep>())
            return *keep;
        if (json["phaseFrom"].present())
            return combination(json["phaseFrom"], Combination::Use::Phase);
        json.require(json["convolve"].present(), "an object with one of filter, brush, keep, phaseFrom and convolve");
        return combination(json["convolve"], Combination::Use::Convolution);
    }

    Steps steps(const JsonField& json, const Transform& transform) {
        json.require(json.items().size() <= maxSteps, fmt::format("a list of {} at most", maxSteps));
        Steps result;
        for (const JsonField& item : json.items())
            result.push_back(step(item));
        checkSteps(result, transform.shape);
        return result;
    }

    Pin pin(const JsonField& json, const Experiment& experiment) {
        const Transform transform =
            json["transform"].present() ? transformFrom(json["transform"]) : experiment.transform;
        json["transform"].require(transform.rank() == experiment.transform.rank(),
                                  "one with as many axes as the experiment's");
        sampleRate_ = sampleRateFrom(json["sampleRate"], experiment.sampleRate);
        return {signal(json["signal"], transform), transform, steps(json["steps"], transform), sampleRate_};
    }

    Signal signal(const JsonField& json, const Transform& transform) {
        json.require(json["spec"].present() != json["data"].present(), "an object with either a spec or data");
        Signal result{.window = json["window"].choice<Window>().value_or(Window::None),
                      .padding = static_cast<int>(json["padding"].integer(1, largestInt, 1)),
                      .repaired = json["repaired"].flag()};
        if (json["segment"].present())
            result.segment = segmentFrom(json["segment"], sampleRate_);
        const Transform unpadded = beforePadding(result, transform);
        if (json["spec"].present())
            result.source = spec(json);
        else
            result.source = input(json["data"], unpadded);
        return result;
    }

    Side side(const JsonField& json, const EngineSpec& fallback, const Transform& transform) {
        Side result{engineFrom(json, fallback), chainFrom(json["planted"]), chainFrom(json["undone"])};
        if (!json["result"].present())
            return result;
        json.require(!json["engine"].present(), "an engine or a result, not both");
        OwnResult own{dataset(json["result"]),
                      {.layout = json["layout"].choice<Layout>().value_or(Layout::Natural),
                       .order = json["order"].choice<Order>().value_or(Order::RowMajor),
                       .norm = json["norm"].choice<Norm>(),
                       .scale = json["scale"].number(1),
                       .precision = json["precision"].choice<Precision>()}};
        json["scale"].require(std::isnormal(own.storage.scale), "a finite number other than 0");
        if (json["input"].present())
            own.input = input(json["input"], transform);
        result.source = std::move(own);
        return result;
    }

    Recording recording(const JsonField& json, const Experiment& experiment) {
        const Transform transform =
            json["transform"].present() ? transformFrom(json["transform"]) : experiment.transform;
        json["signal"].require(json["signal"].present() || (experiment.signal && transform == experiment.transform),
                               "the signal that was recorded");
        Recording result{json["signal"].present() ? signal(json["signal"], transform) : *experiment.signal, transform,
                         named(json["values"]).values, json["detail"].text(""), engineFrom(json, engines::cufft)};
        json["values"].require(result.values.shape() == transform.outputShape() &&
                                   result.values.type() == transform.outputType(),
                               fmt::format("the {} {} result of {}", formatShape(transform.outputShape()),
                                           nameOf(transform.outputType()), transform.describe()));
        return result;
    }

    const DataFinder& findData_;
    std::map<std::string, Dataset> found_;
    /// Of the experiment or the pin that is being read.
    double sampleRate_ = 0;
};

} // namespace

Experiment experimentFromJson(const QJsonObject& json, const DataFinder& findData) {
    return experimentFromJson(JsonField(json), findData);
}

Experiment experimentFromJson(const JsonField& json, const DataFinder& findData) {
    return ExperimentReader(findData).experiment(json);
}

void takeSampleRateFromView(Experiment& experiment, const QJsonObject& view) {
    const double rate = view["sample_rate"].toDouble();
    if (experiment.sampleRate == 0 && std::isnormal(rate) && rate > 0)
        setSampleRate(experiment, rate);
}

} // namespace ffti
