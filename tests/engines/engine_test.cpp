#include "core/analysis/tolerance.h"
#include "core/array/operations.h"
#include "core/engines/cufft_engine.h"
#include "core/signals/closed_form.h"
#include "core/signals/generate.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"

#include <QTest>

#include <csignal>
#include <thread>

using namespace ffti;
using test::errorOf;

#define SKIP_UNLESS_AVAILABLE(id)                                                                                      \
    if (const EngineStatus status = engine(id).status(); !status.available)                                            \
    QSKIP(status.detail.c_str())

namespace {

/// One row for each engine, kind, direction, precision and placement. The shape is left to the test.
void addRowsOfEveryKind() {
    QTest::addColumn<EngineSpec>("id");
    QTest::addColumn<Transform>("pattern");
    for (const EngineSpec& id : builtInEngines())
        for (const std::string_view kind : {"c2c", "c2c-inverse", "r2c", "c2r"})
            for (const auto& [precision, precisionName] : namesOf(Precision{}))
                for (const auto& [placement, placementName] : namesOf(Placement{}))
                    QTest::newRow(fmt::format("{},{},{},{}", nameOf(id), kind, precisionName, placementName).c_str())
                        << id
                        << Transform{.kind = parseName<Kind>(kind.substr(0, 3), "kind"),
                                     .direction = kind.size() > 3 ? Direction::Inverse : Direction::Forward,
                                     .precision = precision,
                                     .placement = placement};
}

Transform shaped(Transform transform, const Shape& shape, const Axes& axes = {}) {
    transform.shape = shape;
    transform.axes = axes.empty() ? allAxes(rankOf(shape)) : axes;
    return transform;
}

/// Random, and for C2R the spectrum of a real signal.
Array validInput(const Transform& transform, std::mt19937& random) {
    if (transform.kind != Kind::C2R)
        return test::randomArray(transform.inputShape(), transform.inputType(), random);
    const Array signal = test::randomArray(transform.shape, ElementType::Float64, random);
    return converted(test::directDft(transform.inverted(), signal), transform.inputType());
}

/// Empty if the engine gives the expected values in the right type, and leaves its input alone.
std::string flawOf(const EngineSpec& id, const Transform& transform, const Array& input, const Array& expected,
                   double tolerance) {
    const std::vector before(input.bytes().begin(), input.bytes().end());
    Array result;
    if (const QString error = errorOf([&] { result = engine(id).run(transform, input).values; }); !error.isEmpty())
        return fmt::format("{}: {}\n", transform.describe(), error.toStdString());
    const Precision precision = id == engines::reference ? Precision::Double : transform.precision;
    if (result.type() != withPrecision(transform.outputType(), precision) || !std::ranges::equal(before, input.bytes()))
        return fmt::format("{}: the result has the wrong type, or the input changed\n", transform.describe());
    const double error = test::relativeError(result, expected);
    return error <= tolerance ? "" : fmt::format("{}: off by {:.2g}\n", transform.describe(), error);
}

std::string flawsAgainstDirectDft(const EngineSpec& id, const std::vector<Transform>& transforms) {
    std::mt19937 random(1);
    std::string flaws;
    for (const Transform& transform : transforms) {
        const Array input = validInput(transform, random);
        // The reference must be better than the precision that it is asked for.
        const double tolerance = id != engines::reference                   ? roundingTolerance(transform)
                                 : transform.precision == Precision::Single ? 2e-15
                                                                            : 2e-16;
        flaws += flawOf(id, transform, input, test::directDft(transform, input), tolerance);
    }
    return flaws;
}

} // namespace

class EngineTest : public QObject {
    Q_OBJECT

private slots:
    void everySize_data() { addRowsOfEveryKind(); }
    void everySize() {
        QFETCH(EngineSpec, id);
        QFETCH(Transform, pattern);
        SKIP_UNLESS_AVAILABLE(id);
        std::vector<Shape> shapes{{24},      {31},      {32},      {60},      {97},      {131},     {256},    {1009},
                                  {16, 131}, {1, 1, 1}, {4, 4, 4}, {3, 5, 7}, {1, 6, 5}, {5, 1, 6}, {6, 5, 1}};
        for (Index length = 1; length <= 17; ++length)
            shapes.push_back({length});
        for (const Index rows : {1, 2, 5, 6})
            for (const Index columns : {1, 2, 5, 6})
                shapes.push_back({rows, columns});
        std::vector<Transform> transforms;
        std::ranges::transform(shapes, std::back_inserter(transforms),
                               [&](const Shape& shape) { return shaped(pattern, shape); });
        const std::string flaws = flawsAgainstDirectDft(id, transforms);
        QVERIFY2(flaws.empty(), flaws.c_str());
    }

    void everyChoiceOfAxesAndNorm_data() { addRowsOfEveryKind(); }
    void everyChoiceOfAxesAndNorm() {
        QFETCH(EngineSpec, id);
        QFETCH(Transform, pattern);
        SKIP_UNLESS_AVAILABLE(id);
        std::vector<Transform> transforms;
        for (const auto& norm : namesOf(Norm{})) {
            pattern.norm = norm.value;
            Axes order = allAxes(3);
            do
                for (const int count : {1, 2, 3})
                    transforms.push_back(shaped(pattern, {4, 5, 6}, {order.begin(), order.begin() + count}));
            while (std::ranges::next_permutation(order).found);
        }
        for (const Axes& axes : {Axes{0}, Axes{1}, Axes{1, 0}})
            transforms.push_back(shaped(pattern, {7, 1}, axes));
        for (const Axes& axes : {Axes{7}, Axes{0, 4}, Axes{6, 1, 3}})
            transforms.push_back(shaped(pattern, {3, 2, 1, 5, 4, 1, 2, 6}, axes));
        std::ranges::stable_sort(transforms, {}, &Transform::axes);
        const std::string flaws = flawsAgainstDirectDft(id, transforms);
        QVERIFY2(flaws.empty(), flaws.c_str());
    }

    void closedFormsAtLargeSizes_data() { addRowsOfEveryKind(); }
    void closedFormsAtLargeSizes() {
        QFETCH(EngineSpec, id);
        QFETCH(Transform, pattern);
        SKIP_UNLESS_AVAILABLE(id);
        std::string flaws;
        for (const Shape& shape : std::vector<Shape>{{8192}, {10007}, {256, 321}, {12, 30, 32}}) {
            const Transform transform = shaped(pattern, shape);
            // For C2R, the closed form is the input and the signal is the answer.
            Transform analysis = transform.kind == Kind::C2R ? transform.inverted() : transform;
            analysis.precision = Precision::Double;
            for (const char* text : {"cosine:k=1001", "sine:k=2.3+impulse:at=7:amp=20"}) {
                const SignalSpec spec = SignalSpec::parse(text);
                const Array signal = generate(spec, analysis);
                const Array spectrum = closedFormSpectrum(spec, analysis).value();
                const double tolerance = roundingTolerance(transform);
                flaws +=
                    transform.kind == Kind::C2R
                        ? flawOf(id, transform, spectrum, scaled(signal, static_cast<double>(signal.size())), tolerance)
                        : flawOf(id, transform, signal, spectrum, tolerance);
            }
        }
        QVERIFY2(flaws.empty(), flaws.c_str());
    }

    void fftwProjectsANonHermitianInput() {
        std::mt19937 random(2);
        for (const Shape& shape : std::vector<Shape>{{8}, {9}, {6, 8}, {5, 7}, {4, 3, 6}}) {
            const Transform transform = Transform::of(Kind::C2R, shape);
            const Array input = test::randomArray(transform.inputShape(), transform.inputType(), random);
            QCOMPARE(flawOf(engines::fftw, transform, input, test::directDft(transform, input), 2e-15), "");
        }
    }

    void refusesTheWrongInput() {
        const Array complex = arrayOf<Complex>({2}, {1, 2});
        Engine& fftw = engine(engines::fftw);
        VERIFY_CONTAINS(errorOf([&] { fftw.run(Transform::of(Kind::C2R, {4}), complex); }), "takes a 3 input, not 2");
        VERIFY_CONTAINS(errorOf([&] { fftw.run(Transform::of(Kind::R2C, {2}), complex); }), "choose C2C");
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, fftw.run(Transform::of(Kind::C2C, {2}), complex, source.get_token()));
    }

    void cufftNamesItselfOrWhatIsMissing() {
        const EngineStatus status = engine(engines::cufft).status();
        const QRegularExpression wording(status.available ? R"(^cuFFT \d+\.\d+\.\d+ on \S)"
                                                          : "cuFFT library|NVIDIA driver");
        VERIFY_CONTAINS(status.detail.c_str(), wording);
        QCOMPARE(defaultSecondEngine(), status.available ? engines::cufft : engines::reference);
    }

    void cufftRefusesWhatTheGpuCannotHold() {
        SKIP_UNLESS_AVAILABLE(engines::cufft);
        const std::chrono::minutes wait(1);
        WorkerProcess process({findCufftWorker()});
        QVERIFY(process.receive(worker::Command::Greet, wait));
        process.send({.command = worker::Command::Plan, .job = {.lengths = {1 << 20}, .batch = 1 << 20}});
        const worker::Reply refusal = process.receive(worker::Command::Plan, wait).value();
        QCOMPARE(refusal.outcome, worker::Outcome::OutOfMemory);
        QCOMPARE(refusal.neededBytes, std::size_t{16} << 40);
        QVERIFY(refusal.availableBytes > 0 && refusal.availableBytes < refusal.neededBytes);
        process.send({.command = worker::Command::Plan, .job = {.lengths = {8}}});
        QCOMPARE(process.receive(worker::Command::Plan, wait).value().outcome, worker::Outcome::Done);
    }

    void cufftSurvivesAKillInMidTransform() {
        SKIP_UNLESS_AVAILABLE(engines::cufft);
        CufftEngine cufft;
        const Transform transform = Transform::of(Kind::R2C, {4096, 4096}, Precision::Single);
        const Array input = generate(SignalSpec::parse("random"), transform);
        const Array held = cufft.run(transform, input).values;
        QString message;
        // A kill that falls between two runs goes unnoticed, as it should.
        for (int attempt = 0; attempt < 10 && message.isEmpty(); ++attempt) {
            cufft.run(transform, input);
            const std::jthread killer([worker = cufft.workerId()] {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
                ::kill(worker, SIGKILL);
            });
            message = errorOf([&] { cufft.run(transform, input); });
        }
        VERIFY_CONTAINS(message, "ended by signal 9");
        QVERIFY(test::sameBytes(cufft.run(transform, input).values, held));
        const Array expected = engine(engines::reference).run(transform, input).values;
        QVERIFY(test::relativeError(held, expected) <= roundingTolerance(transform));
    }
};

QTEST_GUILESS_MAIN(EngineTest)
#include "engine_test.moc"
