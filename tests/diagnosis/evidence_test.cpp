#include "core/analysis/norms.h"
#include "core/engines/engine.h"
#include "core/io/read.h"
#include "tests/diagnosis/faulty_ffts.h"

#include <QTest>

#include <sys/resource.h>
#include <unistd.h>

#include <bit>
#include <fstream>
#include <set>

using namespace ffti;
using namespace ffti::test;

namespace {

Dataset pasted(std::string_view text) {
    return readBytes(text, "paste").front().dataset;
}

struct Example {
    Transform transform;
    std::mt19937 random{5};
    Values input = randomInput(transform, random);
    Values result = dft(transform, input);

    Diagnosis of(const Values& observed) const { return diagnose(evidenceOf(transform, input, observed)); }
};

Values roundedTo(const Values& values, double step) {
    return values.mapped([step](Complex value, Index) { return std::round(value.real() / step) * step; });
}

/// Real values, as printf's %.1f shows them.
Dataset inTenths(const Values& values) {
    std::string text;
    for (const Complex cell : values.cells)
        text += fmt::format("{:.1f}\n", cell.real());
    return pasted(text);
}

std::vector<Transform> varietyOfTransforms() {
    std::vector<Transform> transforms;
    for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R})
        for (const Shape& shape : {Shape{32}, Shape{21}, Shape{8, 16}, Shape{5, 9}, Shape{3, 4, 7}})
            transforms.push_back(
                Transform::of(kind, shape, transforms.size() % 2 == 0 ? Precision::Single : Precision::Double));
    transforms.push_back({.kind = Kind::R2C, .shape = {5, 12}, .axes = {1}, .placement = Placement::InPlace});
    transforms.push_back(
        {.kind = Kind::C2C, .shape = {8, 5}, .axes = {0}, .direction = Direction::Inverse, .norm = Norm::Backward});
    return transforms;
}

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void undoesEveryPlantableMistake() {
        std::set<std::string> causes;
        for (const Transform& transform : varietyOfTransforms())
            for (const PlantableMistake& each : plantableMistakes(transform)) {
                const std::string& cause = each.mistake.cause;
                causes.insert(cause);
                std::mt19937 random(3);
                const Array input = cause == "non-hermitian"
                                        ? randomArray(transform.inputShape(), transform.inputType(), random)
                                        : randomInput(transform, random).array(transform.precision);
                Evidence evidence{
                    transform, Dataset{input}, {}, {plant({each.mistake}, transform, input, engine(engines::fftw))}};
                const Diagnosis diagnosis = diagnose(evidence);
                const std::string what = each.title + ", " + transform.describe() + ": " + diagnosis.headline;
                // Between the transforms of a batch, a pitch is the very same thing as a distance.
                const bool isDistance = cause == "pitch" && std::ssize(transform.axes) < transform.rank();
                const auto namesIt = [&](const Explanation& one) {
                    return causesOf(one).toStdString() == cause || (isDistance && causesOf(one) == "stride");
                };
                QVERIFY2(std::ranges::any_of(diagnosis.explanations, namesIt), what.c_str());

                const Undone undone = undo(diagnosis.explanations.front().chain, evidence);
                const ErrorNorms left =
                    measureError(undone.observed.values, undone.counterpart.value_or(directDft(transform, input)));
                QVERIFY2(left.compared > 0 && left.relativeL2 <= diagnosis.tolerance, what.c_str());
            }
        QCOMPARE(causes.size(), 25U);
    }

    void givesEachLibraryItsOwnFix() {
        const Example example{Transform::of(Kind::C2C, {6, 10})};
        Evidence evidence = evidenceOf(example.transform, example.input,
                                       dft(Transform::of(Kind::C2C, {10, 6}), example.input.as({10, 6})));
        const std::array calls{"cufftPlan2d(&plan, 6, 10, CUFFT_Z2Z)", "fftw_plan_dft_2d(6, 10,",
                               "np.fft.fftn(x, axes=(0, 1))", "fft2(x)", "fft(x, (1, 2))"};
        for (std::size_t i = 0; const char* library : {"cufft", "fftw", "numpy", "matlab", "julia"}) {
            evidence.fixFor = library;
            const Explanation explanation = diagnose(evidence).explanations.at(0);
            QCOMPARE(explanation.summary,
                     "The 60 values were transformed as 10x6, not as 6x10: the sizes are swapped.");
            QVERIFY2(explanation.fix.find(calls[i++]) != std::string::npos, explanation.fix.c_str());
        }
    }

    void readsPastes_data() {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("observed");
        QTest::addColumn<QString>("answer");
        QTest::newRow("whole numbers") << "1 2 3 4"
                                       << "[10+0j, -2+2j, -2+0j, -2-2j]"
                                       << "agree";
        QTest::newRow("whole numbers conjugated") << "1 2 3 4"
                                                  << "[10+0j, -2-2j, -2+0j, -2+2j]"
                                                  << "sign";
        QTest::newRow("real parts") << "1 2 3 4"
                                    << "[10, -2, -2, -2]"
                                    << "agree";
        QTest::newRow("pairs") << "1 2 3 4"
                               << "[10, 0, -2, 2, -2, 0, -2, -2]"
                               << "agree";
        QTest::newRow("typed decimals") << "0.1 0.2 0.3 0.4"
                                        << "[1.0000+0.0000j, -0.2000-0.2000j, -0.2000+0.0000j, -0.2000+0.2000j]"
                                        << "sign";
        QTest::newRow("one value fits any scale") << "1 2 3 4"
                                                  << "[3.7120+0.0000j]"
                                                  << "unexplained";
        QTest::newRow("zeros with an exponent") << "0.5 0.25 1 0.125"
                                                << "[0.e+00+0.j, 0.e+00+0.j, 0.e+00+0.j, 0.e+00+0.j]"
                                                << "unwritten";
        QTest::newRow("a plain zero hides no digits") << "1 2 3 4"
                                                      << "[1.0e+01+0.j, -1.4e+00+0.j, -2.7e+00+0.j, -1.1e+00+0.j]"
                                                      << "unexplained";
        QTest::newRow("typed tenths excuse nothing")
            << "0.3 0.1 0.2 0.4"
            << "[1.0000+0.0000j, 0.1090+0.2970j, 0.0000+0.0000j, 0.0910-0.2970j]"
            << "unexplained";
        QTest::newRow("a rounded input")
            << "0.318 0.127 0.244 0.461"
            << "[1.150300+0.000000j, 0.074700+0.334100j, -0.026100+0.000000j, 0.074700-0.334100j]"
            << "agree";
        QTest::newRow("elided") << "1 2 3 4 5 6 7 8"
                                << "[36.0000+0.0000j, -4.0000+9.6569j, ..., -4.0000-4.0000j, -4.0000-9.6569j]"
                                << "agree";
        QTest::newRow("elided and scaled") << "1 2 3 4 5 6 7 8"
                                           << "[4.5000+0.0000j, -0.5000+1.2071j, ..., -0.5000-0.5000j, -0.5000-1.2071j]"
                                           << "scale";
    }

    void readsPastes() {
        QFETCH(QString, input);
        QFETCH(QString, observed);
        QFETCH(QString, answer);
        const Dataset signal = pasted(input.toStdString());
        QCOMPARE(answerOf(diagnose(
                     {Transform::of(Kind::C2C, signal.values.shape()), signal, {}, pasted(observed.toStdString())})),
                 answer);
    }

    void needsNoInput() {
        const Example example{Transform::of(Kind::C2C, {5, 8})};
        Transform rows = example.transform;
        rows.axes = {1};
        QCOMPARE(
            answerOf(diagnose(
                {example.transform, {}, example.result.printed(6), dft(rows, example.input).times(0.125).printed(5)})),
            "axes+scale");
    }

    void probeSeparatesTies() {
        // For real input, the other direction and a conjugated result are the same.
        const Transform transform = Transform::of(Kind::C2C, {15});
        std::mt19937 random(2);
        const Values real = noise({15}, ElementType::Float64, random);
        const auto conjugating = [&](const Values& input) {
            return evidenceOf(transform, input,
                              dft(transform, input).mapped([](Complex value, Index) { return std::conj(value); }));
        };
        const Diagnosis tied = diagnose(conjugating(real));
        QCOMPARE(std::ranges::count(tied.explanations, true, &Explanation::tied), 2);
        QVERIFY(tied.probe);
        const Diagnosis probed = diagnose(conjugating(Values(tied.probe->input)));
        QCOMPARE(probed.explanations.size(), 1U);
        QCOMPARE(probed.explanations[0].chain[0].form, "output-conjugated");
        QVERIFY(!probed.probe);
    }

    void saysWhereAnUnexplainedErrorSits() {
        Example example{Transform::of(Kind::C2C, {7, 10})};
        const Values errors = noise({7, 10}, ElementType::Complex128, example.random);
        const Values observed =
            example.result.mapped([&](Complex value, Index i) { return i % 10 == 3 ? errors.cells[i] : value; });
        const Diagnosis diagnosis = example.of(observed);
        QCOMPARE(answerOf(diagnosis), "unexplained");
        QCOMPARE(diagnosis.ruledOut.size() + diagnosis.tried.size() + diagnosis.notTried.size(), 30U);
        QVERIFY(diagnosis.errorSite.outputCells.size() > 2);
        QVERIFY(std::ranges::all_of(diagnosis.errorSite.outputCells, [](Index cell) { return cell % 10 == 3; }));
        QVERIFY(relativeError(directDft(example.transform, diagnosis.impliedInput), observed.array()) < 1e-14);
    }

    void aLargeMeanExcusesNoBin() {
        Example example{Transform::of(Kind::R2C, {512}, Precision::Single)};
        example.input =
            Values(example.input.mapped([](Complex value, Index) { return value + 1000.0; }).array(Precision::Single));
        Values observed(engine(engines::fftw).run(example.transform, example.input.array()).values);
        QVERIFY(example.of(observed).warnings.empty());
        observed.cells[37] += 0.3;
        QCOMPARE(answerOf(example.of(observed)), "stray-values");
        observed.cells[37] -= 0.22;
        QCOMPARE(answerOf(example.of(observed)), "agree");
        QVERIFY(warns(example.of(observed), "outlier-bins"));
    }

    void aMistakeBesideALargeMeanIsNoRounding_data() {
        QTest::addColumn<int>("length");
        for (const int length : {17, 32, 500})
            QTest::addRow("%d", length) << length;
    }

    void aMistakeBesideALargeMeanIsNoRounding() {
        QFETCH(int, length);
        Example example{Transform::of(Kind::R2C, {length}, Precision::Single)};
        example.input = Values(
            example.input.mapped([](Complex value, Index) { return 2.0 * value + 101325.0; }).array(Precision::Single));
        const Values cut = example.input.mapped([](Complex value, Index) { return std::trunc(value.real()); });
        QCOMPARE(answerOf(example.of(dft(example.transform, cut))), "input-differs");
        const Values right = dft(example.transform, example.input);
        QCOMPARE(answerOf(example.of(right.mapped([](Complex value, Index) { return std::conj(value); }))), "sign");
        QCOMPARE(answerOf(example.of(right)), "agree");
    }

    void findsAQuantisedInput() {
        const Example example{Transform::of(Kind::R2C, {60})};
        const Diagnosis diagnosis = example.of(dft(example.transform, roundedTo(example.input, 1.0 / 127)));
        QCOMPARE(answerOf(diagnosis), "input-differs");
        QVERIFY(std::abs(127 * diagnosis.explanations[0].chain[0].parameters[0] - 1) < 1e-9);
    }

    void findsALostSample() {
        const Example example{Transform::of(Kind::C2C, {24})};
        for (const Index lost : {0, 11}) {
            const Values slipped = example.input.mapped(
                [&](Complex, Index i) { return example.input.cells[std::min<Index>(i < lost ? i : i + 1, 23)]; });
            const std::string headline = example.of(dft(example.transform, slipped)).headline;
            QVERIFY2(headline.find(fmt::format("Sample {} of the input was lost", lost)) != std::string::npos,
                     headline.c_str());
        }
    }

    void exactHalvesAreNoSignOfTyping() {
        const Transform transform = Transform::of(Kind::C2R, {6}, Precision::Single);
        Values spectrum({4}, true);
        spectrum.cells = {30, {-4.5, 2.5 * std::sqrt(3)}, {4.5, 0.5 * std::sqrt(3)}, 0};
        const Dataset printed = pasted("30+0j\n-4.5+4.33j\n4.5+0.866j\n0+0j\n");
        QCOMPARE(answerOf(diagnose({transform, printed, {}, {dft(transform, spectrum).array(Precision::Single)}})),
                 "agree");
    }

    void tenthsExcuseOnlyRounding() {
        Example example{Transform::of(Kind::R2C, {128})};
        const Values unrounded = example.input.times(3);
        const Values typed = roundedTo(unrounded, 0.1);
        const auto verdictOn = [&](const Values& result) {
            return diagnose({example.transform, inTenths(typed), {}, {result.array()}}).verdict;
        };
        QCOMPARE(verdictOn(dft(example.transform, unrounded)), Verdict::Agree);

        // Neither of these moves a sample by half of its last digit.
        Values twoBinsOff = dft(example.transform, typed);
        twoBinsOff.cells[5] += Complex(1.5, 0.5);
        twoBinsOff.cells[59] -= Complex(0.5, 1);
        QVERIFY(verdictOn(twoBinsOff) != Verdict::Agree);
        const Values halfMoved = typed.mapped([](Complex value, Index i) {
            return std::lround(10 * value.real()) % 2 == 0 ? value : value + 0.049 * std::cos(i * i);
        });
        QVERIFY(verdictOn(dft(example.transform, halfMoved)) != Verdict::Agree);
    }

    void aQuarterTurnTiesWithSwappedParts() {
        const Transform transform = Transform::of(Kind::C2C, {12});
        const Values input = Example{transform}.input.mapped([](Complex value, Index) { return value.real(); });
        const Values turned = dft(transform, input).mapped([](Complex value, Index) { return value * Complex(0, 1); });
        std::set<std::string> tied;
        for (const Explanation& each : diagnose({transform, Dataset{input.array()}, {}, {turned.array()}}).explanations)
            if (each.tied && each.chain.size() == 1)
                tied.insert(each.chain[0].cause);
        QVERIFY(tied.contains("scale"));
    }

    void oneValueProvesNoFactor() {
        const Transform transform = Transform::of(Kind::C2C, {8});
        const Dataset input{arrayOf({8}, std::vector<Complex>(8, {3, 1}))};
        std::vector<Complex> result(8);
        result[0] = 0.6137 * Complex(24, 8);
        QVERIFY(answerOf(diagnose({transform, input, {}, {arrayOf({8}, result)}})) != "scale");
    }

    void aFewTenthsExcuseNothingInAFile() {
        const Transform transform = Transform::of(Kind::R2C, {4});
        const Values typed(arrayOf<double>({4}, {0.3, 0.1, -0.7, 0.3}));
        const Values moved(arrayOf<double>({4}, {0.33, 0.06, -0.72, 0.33}));
        QVERIFY(diagnose({transform, inTenths(typed), {}, {dft(transform, moved).array()}}).verdict != Verdict::Agree);
    }

    void worksAtTheEndsOfTheRange_data() {
        QTest::addColumn<double>("size");
        QTest::addColumn<bool>("single");
        for (const double size : {1e-30, 1e30})
            QTest::addRow("%g", size) << size << true;
        for (const double size : {1e-290, 1e290})
            QTest::addRow("%g", size) << size << false;
    }

    void worksAtTheEndsOfTheRange() {
        QFETCH(double, size);
        QFETCH(bool, single);
        Example example{Transform::of(Kind::C2C, {1, 6, 5}, single ? Precision::Single : Precision::Double)};
        example.input = Values(example.input.times(size).array(example.transform.precision));
        const Values result = dft(example.transform, example.input);
        QCOMPARE(answerOf(example.of(result)), "agree");
        QCOMPARE(answerOf(example.of(result.times(1.0 / 30))), "scale");
        QCOMPARE(answerOf(example.of(example.result.times(size).mapped(
                     [](Complex v, Index i) { return v * std::cos(static_cast<double>(i * i)); }))),
                 "unexplained");
    }

    void blamesNothingForValuesOutOfRange() {
        Example example{Transform::of(Kind::R2C, {16}, Precision::Single)};
        const Values ordinary = example.input;
        const auto outcome = [&](const Values& input, const Values& observed, const char* warning) {
            const Diagnosis diagnosis = diagnose(evidenceOf(example.transform, input, observed));
            return warns(diagnosis, warning) && std::isfinite(diagnosis.error) ? answerOf(diagnosis)
                                                                               : QString("no warning");
        };
        QCOMPARE(outcome(ordinary.times(NAN), example.result.times(NAN), "non-finite"), "unexplained");
        QCOMPARE(outcome(ordinary.times(1e38), example.result.times(1e38), "overflow"), "unexplained");
        QCOMPARE(outcome(ordinary.times(1e-41), example.result.times(0), "underflow"), "unexplained");
        QCOMPARE(outcome(ordinary.times(0), example.result.times(0), "few-values"), "agree");
        QCOMPARE(answerOf(diagnose(evidenceOf(example.transform, ordinary.times(0), example.result))), "unexplained");
        example.result.cells[4] = INFINITY;
        QCOMPARE(answerOf(example.of(example.result)), "stray-values");
    }

    void refusesAMistakeThatCannotApply() {
        const Example example{Transform::of(Kind::C2C, {6})};
        for (const Mistake& mistake : Chain{{"gremlins", "output-x", {}},
                                            {"scale", "output-named", {}},
                                            {"axes", "plan-axes", {6}},
                                            {"shape", "plan-sizes", {4, 4}},
                                            {"bit-reversal", "output-axes", {1}}})
            QVERIFY_THROWS_EXCEPTION(Error,
                                     plant({mistake}, example.transform, example.input.array(), engine(engines::fftw)));
    }

    void givesTheVerdictWhenTheSearchRunsOutOfMemory() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("the address sanitizer can't run under a limit on address space");
#endif
        const Transform transform = Transform::of(Kind::C2C, {2048, 2048});
        std::mt19937 random(1);
        const Array values = randomArray(transform.shape, ElementType::Complex128, random);
        const Evidence evidence{.transform = transform,
                                .expected = Dataset{engine(engines::fftw).run(transform, values).values},
                                .observed = {values}};
        // Room to compare, and none for another array.
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        rlimit before{};
        getrlimit(RLIMIT_AS, &before);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_AS, &before); });
        const rlimit tight{pages * getpagesize() + (rlim_t{32} << 20), before.rlim_max};
        QCOMPARE(setrlimit(RLIMIT_AS, &tight), 0);

        const Diagnosis diagnosis = diagnose(evidence);
        QCOMPARE(answerOf(diagnosis), "unexplained");
        QVERIFY(diagnosis.error > 0.9);
        QVERIFY2(diagnosis.headline.find("enough memory") != std::string::npos, diagnosis.headline.c_str());
    }

    // They follow the test above, since the memory that they free is kept, and would give it room.
    // These sizes take the search's own ways of transforming rows and columns, and of picking what to transform.
    void explainsLargeArrays_data() {
        QTest::addColumn<Transform>("transform");
        QTest::newRow("r2c") << Transform::of(Kind::R2C, {1001, 630});
        QTest::newRow("r2c in single") << Transform::of(Kind::R2C, {1500, 1401}, Precision::Single);
        QTest::newRow("c2r") << Transform::of(Kind::C2R, {1000, 627});
        QTest::newRow("c2c") << Transform::of(Kind::C2C, {70, 61, 75});
    }

    void explainsLargeArrays() {
        QFETCH(Transform, transform);
        const auto fftw = [](const Transform& plan, const Values& input) {
            return Values(engine(engines::fftw).run(plan, input.array(plan.precision)).values);
        };
        std::mt19937 random(1);
        Values input =
            noise(transform.shape, transform.isReal() ? ElementType::Float32 : ElementType::Complex64, random);
        if (transform.kind == Kind::C2R)
            input = fftw(transform.inverted(), input);
        const auto answerFor = [&](const Values& observed) {
            return answerOf(diagnose(evidenceOf(transform, input, observed)));
        };
        const Values shortCopy = input.mapped([&](Complex value, Index i) { return i < input.size() / 2 ? value : 0; });
        if (transform.kind == Kind::C2R) {
            const Index width = input.shape.back();
            const Values moved =
                input.mapped([&](Complex value, Index i) { return i == 9 * width + 7 ? value + 900.0 : value; });
            QCOMPARE(answerFor(fftw(transform, moved)), "input-differs");
            return;
        }
        QCOMPARE(answerFor(fftw(transform, shortCopy)), "input-differs");
        Transform padded = transform;
        for (Index& length : padded.shape)
            length = static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(length)));
        const Values zeroPadded = input.built(padded.shape, [&](const Position& at) {
            return std::ranges::equal(at, input.shape, std::less{}) ? input.at(at) : 0;
        });
        QCOMPARE(answerFor(fftw(padded, zeroPadded)), "length");
    }

    void findsAWrongStageInALargeArray() {
        const Transform transform = Transform::of(Kind::C2C, {160, 2048});
        std::mt19937 random(1);
        const Values input = noise(transform.shape, ElementType::Complex128, random);
        const Values rows = alongAxis(input, 1, [](const Row& row) {
            return inTime(row, [](Index k, Index size) { return rightTwiddle(size == 16 ? -k : k, size); });
        });
        const Transform columns{Kind::C2C, transform.shape, {0}};
        const Diagnosis diagnosis =
            diagnose(evidenceOf(transform, input, Values(engine(engines::fftw).run(columns, rows.array()).values)));
        QCOMPARE(answerOf(diagnosis), "twiddle");
        QVERIFY2(diagnosis.headline.find("stage of size 16 along axis 1") != std::string::npos,
                 diagnosis.headline.c_str());
    }

    void stopsWhenAsked() {
        const Example example{Transform::of(Kind::C2C, {6})};
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, diagnose(evidenceOf(example.transform, example.input, example.input), source.get_token()));
    }
};

QTEST_GUILESS_MAIN(EvidenceTest)
#include "evidence_test.moc"
