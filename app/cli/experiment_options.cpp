#include "app/cli/experiment_options.h"

#include "app/cli/array_options.h"
#include "app/cli/like_option.h"
#include "app/cli/routine_options.h"
#include "app/cli/step_options.h"
#include "core/experiment/call_edits.h"
#include "core/experiment/edits.h"
#include "core/experiment/guesses.h"
#include "core/experiment/input.h"
#include "core/libraries/call_data.h"
#include "core/libraries/fft_library.h"
#include "core/support/text.h"

namespace ffti {
namespace {

std::optional<FoundArray> readRole(const Arguments& arguments, const std::string& role,
                                   std::vector<Warning>& warnings) {
    const auto argument = arguments.find(role);
    if (!argument)
        return std::nullopt;
    FoundArray found = readArgument(*argument, arguments, role);
    for (const ReadNote& note : found.notes)
        warnings.push_back({"reading", fmt::format("--{}: {}", role, withFlags(note, role))});
    return found;
}

std::optional<Signal> signalFrom(const Arguments& arguments, const std::optional<FoundArray>& input) {
    Signal signal;
    if (input)
        signal.source = input->dataset;
    else if (const auto spec = arguments.find("signal"))
        signal.source = SignalSpec::parse(*spec);
    else
        return std::nullopt;
    signal.window = arguments.choice<Window>("window").value_or(Window::None);
    signal.repaired = arguments.has("repair");
    const Index padding = parseInteger(arguments.find("pad").value_or("1"), "--pad");
    if (padding < 1 || padding > 1024)
        throw Error("--pad needs a factor from 1 to 1024, not {}", padding);
    signal.padding = static_cast<int>(padding);
    return signal;
}

Kind defaultKind(const std::optional<Signal>& signal, const Dataset* known, bool inverse) {
    if (inverse)
        return Kind::C2C;
    if (!signal)
        return known->values.isComplex() ? Kind::C2C : Kind::C2R;
    if (known != nullptr)
        return known->values.isComplex() ? Kind::C2C : Kind::R2C;
    const auto& spec = std::get<SignalSpec>(signal->source);
    if (std::ranges::count(spec.terms, Generator::Hermitian, &SignalTerm::generator) > 0)
        return Kind::C2R;
    return spec.isComplex() ? Kind::C2C : Kind::R2C;
}

Axes axesFrom(const Arguments& arguments, const CallPreset* like, const Shape& shape, std::vector<Warning>& warnings) {
    if (const auto axes = arguments.find("axes"))
        return parseAxes(*axes, rankOf(shape));
    if (like != nullptr)
        return like->axesFor(shape);
    Axes axes = defaultAxes(shape);
    if (rankOf(squeezed(shape)) > maxTransformedAxes)
        warnings.push_back({"axes", fmt::format("Of {}, axes {} and {} were taken as transformed, and the others as a "
                                                "batch. If that is wrong, add --axes.",
                                                formatShape(shape), axes[0], axes[1])});
    return axes;
}

/// What isn't stated is taken from --like, and then from the input or else the expected result.
Transform transformFrom(const Arguments& arguments, const CallPreset* like, const std::optional<Signal>& signal,
                        const std::optional<OwnResult>& expected, std::vector<Warning>& warnings) {
    const Dataset* known = signal ? std::get_if<Dataset>(&signal->source) : &expected->data;
    const bool inverse = arguments.has("inverse");
    Transform transform;
    transform.kind =
        arguments.choice<Kind>("kind").value_or(like != nullptr ? like->kind : defaultKind(signal, known, inverse));
    if (inverse && transform.kind == Kind::R2C)
        throw Error("--inverse doesn't go with r2c: its inverse is --kind c2r");
    if (transform.kind == Kind::C2C && (inverse || (like != nullptr && like->direction == Direction::Inverse)))
        transform.direction = Direction::Inverse;
    transform.norm = arguments.choice<Norm>("norm").value_or(like != nullptr ? like->norm : Norm::None);
    transform.precision = known != nullptr && !known->printing ? known->values.precision() : Precision::Double;
    if (like != nullptr && like->precision)
        transform.precision = *like->precision;
    if (!numberFormatFrom(arguments))
        transform.precision = precisionFrom(arguments).value_or(transform.precision);
    transform.placement = arguments.has("in-place") ? Placement::InPlace : Placement::OutOfPlace;

    const auto shape = arguments.find("shape");
    if (!shape && known == nullptr)
        throw Error("--signal needs a size: add --shape, such as --shape 64x64");
    if (!shape && known->printing && !known->printing->gaps.empty())
        throw Error("{} has cells left out, so its size is unknown: add --shape", known->name);
    transform.shape = shape ? parseShape(*shape) : known->values.shape();
    const bool knownIsSpectrum = signal ? transform.kind == Kind::C2R
                                        : transform.kind == Kind::R2C && expected->storage.layout == Layout::Natural;
    std::optional<Shape> packed;
    if (!shape && knownIsSpectrum && like != nullptr)
        packed = packedShape(*like, *known, std::nullopt);
    transform.shape = packed.value_or(transform.shape);
    transform.axes = axesFrom(arguments, like, transform.shape, warnings);
    transform.validate();

    if (!shape && knownIsSpectrum && !packed) {
        const int halved = transform.halvedAxis();
        Shape odd = transform.shape;
        odd[halved] = 2 * odd[halved] - 1;
        transform.shape = evenShapeOfHalf(transform.shape, halved);
        if (odd != transform.shape)
            warnings.push_back(
                {"even-length", fmt::format("The real size was taken as {}. If it is {}, add --shape {}.",
                                            formatShape(transform.shape), formatShape(odd), formatShape(odd))});
    }
    for (const int axis : transform.axes)
        transform.shape[axis] *= signal ? signal->padding : 1;
    return transform;
}

Chain plantedFrom(std::string_view causes, const Transform& transform) {
    const auto plantable = plantableMistakes(transform);
    Chain chain;
    for (const auto name : split(causes, ",")) {
        const auto found = std::ranges::find_if(plantable, [&](const PlantableMistake& entry) {
            return entry.mistake.cause == name || entry.mistake.cause + ":" + entry.mistake.form == name;
        });
        if (found == plantable.end()) {
            std::string offered;
            for (const auto& entry : plantable)
                if (offered.find(" " + entry.mistake.cause) == std::string::npos)
                    offered += " " + entry.mistake.cause;
            throw Error("'{}' can't be planted in {}: choose from{}", name, transform.describe(), offered);
        }
        chain.push_back(found->mistake);
    }
    return chain;
}

/// A filter is meant for each channel of a recording. Across them, it would miss all in which they differ.
bool shapesEachChannel(const Arguments& arguments, const FoundArray& input) {
    if (arguments.has("axes") || arguments.has("like") || !givesSteps(arguments))
        return false;
    const bool isReshaped = arguments.has("shape") || arguments.has("read-shape") || arguments.has("input-read-shape");
    return input.sampleRate > 0 && input.dataset.values.rank() == 2 && !isReshaped;
}

OpenChoices openChoicesIn(const Arguments& arguments) {
    const auto hasAny = [&](std::initializer_list<const char*> options) {
        return std::ranges::any_of(options, [&](const char* option) { return arguments.has(option); });
    };
    const bool shapeIsRead = hasAny(
        {"pairing", "input-pairing", "expected-pairing", "read-shape", "input-read-shape", "expected-read-shape"});
    return {.kind = !hasAny({"kind", "like", "inverse", "in-place", "segment"}),
            .pairing = !shapeIsRead && !hasAny({"shape", "axes", "segment"}),
            .axes = !hasAny({"axes", "like"})};
}

} // namespace

Options criteriaOptions() {
    return {{"strict", "", "Agree only with a whole result: every value, both parts, in its shape or as a flat list"},
            {"tolerance", "X", "Agree up to this relative error, in place of what rounding allows"}};
}

std::optional<double> toleranceFrom(const Arguments& arguments) {
    const auto text = arguments.find("tolerance");
    if (!text)
        return std::nullopt;
    const double tolerance = parseNumber(*text, "--tolerance");
    if (!isValidTolerance(tolerance))
        throw Error("--tolerance needs a relative error above 0 and up to {}, not {}: results that differ by more "
                    "never agree",
                    largestAgreement, *text);
    return tolerance;
}

Criteria criteriaFrom(const Arguments& arguments, Criteria criteria) {
    criteria.strict = criteria.strict || arguments.has("strict");
    if (const auto tolerance = toleranceFrom(arguments))
        criteria.tolerance = tolerance;
    if (const auto format = numberFormatFrom(arguments)) {
        if (!arguments.has("observed") && !hasRoutine(arguments))
            throw Error("--precision {} describes a result of your own, and the engines run in single or double: add "
                        "--observed, or choose one of those",
                        nameOf(*format));
        criteria.format = format;
    }
    return criteria;
}

Options signalAndTransformOptions() {
    return Options{
        {"input", "ARRAY", "FILE, FILE:NAME, FILE:2, or - for standard input"},
        {"signal", "SPEC", "A generated input, such as cosine:k=3,5 or impulse:at=0,4+random:seed=7:amp=0.1"},
        {"sample-rate", "HZ",
         "For frequencies in hertz, times in seconds, and a figure's axes; default: a recording's"},
        {"segment", "FROM:TO", "Only this part of the input, for each axis, in samples or ending in s; TO is left out"},
        {"window", "W", allNames<Window>()},
        {"pad", "FACTOR", "Zero-pad each transformed axis to this many times its length"},
        {"repair", "", "Make a c2r input Hermitian first"},
        {"kind", "c2c|r2c|c2r", "Default: r2c for real input, c2c for complex"},
        {"inverse", "", "The direction of c2c"},
        {"shape", "S", "The logical size, slowest axis first, such as 6x10; for c2r, of the real output"},
        {"axes", "0,1",
         "Up to 3 axes to transform, with -1 for the last; the last listed is halved, and others are a batch"},
        {"norm", "N", "Where 1/N goes: " + allNames<Norm>()},
        {"precision", "P",
         "single or double; default: the input's, or double for text. For --observed also " + allNames<NumberFormat>()},
        {"in-place", "", "One buffer with padded rows"},
        {"like", "CALL", "Take all of these from a call, such as matlab.fft2, numpy.rfftn or julia.brfft"},
    };
}

Options engineSideOptions() {
    return Options{{"a", "ENGINE", builtInNames() + "; default fftw"},
                   {"b", "ENGINE", "Default: cufft where it can run, else reference. Either may be cufft:LIBRARY"},
                   {"plant", "CAUSE,...", "Make these mistakes on side B, to see their fingerprint"}} +
           routineOptions();
}

Options ownSideOptions() {
    return Options{{"observed", "ARRAY", "The result to explain"}} + storageOptions("observed", true) +
           Options{{"expected", "ARRAY", "A result to compare it with"}} + storageOptions("expected", false);
}

std::optional<std::string> fixLibraryFrom(const Arguments& arguments) {
    const auto name = arguments.find("fix-for");
    if (!name)
        return std::nullopt;
    return findLibrary(*name, "--fix-for").id;
}

std::optional<double> sampleRateFrom(const Arguments& arguments) {
    const auto rate = arguments.find("sample-rate");
    return rate ? std::optional(parseSampleRate(*rate, "--sample-rate")) : std::nullopt;
}

Request requestFrom(const Arguments& arguments, bool choosesSecondEngine, const std::string& sideB) {
    const auto fromStandardInput = [&](const char* role) { return arguments.find(role) == "-" ? 1 : 0; };
    if (fromStandardInput("input") + fromStandardInput("observed") + fromStandardInput("expected") > 1)
        throw Error("standard input can supply only one array: save the text and pick with FILE:1, FILE:2");
    if (arguments.has("input") && arguments.has("signal"))
        throw Error("give --input or --signal, not both");
    if (arguments.has("expected") && !arguments.has("observed"))
        throw Error("--expected needs --observed to compare it with");

    Request request;
    Experiment& experiment = request.experiment;
    experiment.criteria = criteriaFrom(arguments);
    const auto input = readRole(arguments, "input", request.warnings);
    experiment.signal = signalFrom(arguments, input);
    std::optional<OwnResult> expected;
    if (const auto found = readRole(arguments, "expected", request.warnings))
        expected = OwnResult{found->dataset, storageFrom(arguments, "expected"), {}};
    if (!experiment.signal && !expected)
        throw Error("there is no signal: give --input ARRAY, or --signal SPEC with --shape{}",
                    arguments.has("observed") ? ", or --expected ARRAY" : "");
    std::optional<Dataset> observed;
    if (const auto found = readRole(arguments, "observed", request.warnings))
        observed = found->dataset;
    const auto call = callFrom(arguments, experiment.signal, observed);
    const CallPreset* like = call ? &*call : nullptr;
    experiment.transform = transformFrom(arguments, like, experiment.signal, expected, request.warnings);
    if (like != nullptr) {
        experiment.fixFor = like->library;
        unpackInputs(experiment, *like);
    }
    experiment.fixFor = fixLibraryFrom(arguments).value_or(experiment.fixFor);
    experiment.sampleRate = sampleRateFrom(arguments).value_or(input ? input->sampleRate : 0);
    if (input && shapesEachChannel(arguments, *input))
        setAxes(experiment, {0});
    if (const auto segment = arguments.find("segment"))
        setSegment(experiment, parseSegment(*segment, unpaddedShape(experiment), experiment.sampleRate));
    experiment.steps = stepsFrom(arguments, experiment, request.warnings);
    setSampleRate(experiment, experiment.sampleRate);

    if (observed) {
        if (arguments.has("b") || arguments.has("plant") || hasRoutine(arguments) || (expected && arguments.has("a")))
            throw Error("a side is an engine or a result, not both: drop --a, --b, --plant or the routine");
        experiment.b.source = resultFrom(arguments, "observed", *observed, like, experiment.transform);
        experiment.a.source = arguments.engine("a").value_or(engines::reference);
        if (expected)
            experiment.a.source = resultFrom(arguments, "expected", expected->data, like, experiment.transform);
        Settled settled = settleGuesses(experiment, openChoicesIn(arguments));
        request.warnings.insert(request.warnings.end(), settled.notes.begin(), settled.notes.end());
        return {std::move(settled.experiment), std::move(request.warnings), settled.comparison, settled.assessment};
    }
    experiment.a.source = arguments.engine("a").value_or(engines::fftw);
    if (const auto b = engineFrom(arguments, sideB, like))
        experiment.b.source = *b;
    else if (choosesSecondEngine)
        experiment.b.source = defaultSecondEngine();
    // Many mistakes are planted by running another transform, which the user's code can't.
    if (arguments.has("plant") && experiment.b.isUsers())
        throw Error("a mistake can be planted only in a built-in engine: drop --plant");
    if (const auto causes = arguments.find("plant"))
        experiment.b.planted = plantedFrom(*causes, experiment.transform);
    return request;
}

void printWarnings(const std::vector<Warning>& warnings) {
    for (const Warning& warning : warnings)
        printProblem("warning: " + warning.message);
}

} // namespace ffti
