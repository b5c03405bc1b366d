#include "tests/diagnosis/faulty_ffts.h"

#include <QRegularExpression>
#include <QTest>

#include <fftw3.h>

#include <map>
#include <numeric>

using namespace ffti;
using namespace ffti::test;

namespace {

using Algorithm = std::function<Row(const Row&, const Twiddle&)>;

const std::vector<std::pair<const char*, Algorithm>> algorithms{
    {"in time", [](const Row& x, const Twiddle& twiddle) { return inTime(x, twiddle); }},
    {"in frequency", inFrequency},
    {"radix 4", radixFour},
    {"Stockham", stockham}};

Complex withAngleTimes(double factor, Index k, Index size) {
    return std::polar(1.0, -2 * std::numbers::pi * factor * static_cast<double>(k) / static_cast<double>(size));
}

/// Each with words that the verdict must hold.
const std::vector<std::pair<const char*, Twiddle>> wrongTwiddles{
    {"stage of size 16 your twiddles are conjugated",
     [](Index k, Index size) { return withAngleTimes(size == 16 ? -1 : 1, k, size); }},
    {"your pi is 3.14.", [](Index k, Index size) { return withAngleTimes(3.14 / std::numbers::pi, k, size); }},
    {"your pi is 3.1425", [](Index k, Index size) { return withAngleTimes(3.14253 / std::numbers::pi, k, size); }},
    {"every twiddle is 1", [](Index k, Index size) { return rightTwiddle(k / size, 1); }},
    {"the size minus 1", [](Index k, Index size) { return rightTwiddle(k, size - 1); }},
    {"stage of size 16 your twiddles' angles are 0.75 times",
     [](Index k, Index size) { return withAngleTimes(size == 16 ? 0.75 : 1, k, size); }},
    {"stage of size 16 twiddle 1 is 0.5",
     [](Index k, Index size) { return size == 16 && k == 1 ? Complex(0.5, 0.25) : rightTwiddle(k, size); }}};

Values wholeNumbers(const Transform& transform, double peak) {
    std::mt19937 random(5);
    return randomInput(transform, random).mapped([peak](Complex value, Index) {
        const auto part = [peak](double each) { return std::round(peak * std::clamp(each, -1.0, 1.0)); };
        return Complex(part(value.real()), part(value.imag()));
    });
}

Diagnosis diagnosisOf(const Transform& transform, const Values& input, const Routine& routine, Criteria criteria = {}) {
    Values observed = input;
    for (const int axis : transform.axes)
        observed = alongAxis(observed, axis, routine);
    observed = observed.built(transform.outputShape(), [&](const Position& at) { return observed.at(at); });
    Evidence evidence = evidenceOf(transform, input, observed);
    evidence.criteria = criteria;
    return diagnose(evidence);
}

Diagnosis diagnosisOf(const Transform& transform, const Routine& routine) {
    std::mt19937 random(11);
    return diagnosisOf(transform, randomInput(transform, random), routine);
}

bool says(const Diagnosis& diagnosis, const std::string& words) {
    return diagnosis.headline.find(words) != std::string::npos;
}

int wrapping(int value) {
    return static_cast<std::int16_t>(value);
}

int saturating(int value) {
    return std::clamp(value, -32768, 32767);
}

/// istride, idist, ostride, odist.
using Spacings = std::array<int, 4>;

Values fftwMany(const Values& input, int length, const Spacings& spacings) {
    // With room for a plan that reaches past the arrays.
    Row in = input.as({8 * input.size()}).cells;
    Row out(in.size());
    const auto raw = [](Row& row) { return reinterpret_cast<fftw_complex*>(row.data()); };
    const std::unique_ptr<fftw_plan_s, decltype(&fftw_destroy_plan)> plan(
        fftw_plan_many_dft(1, &length, static_cast<int>(input.size()) / length, raw(in), nullptr, spacings[0],
                           spacings[1], raw(out), nullptr, spacings[2], spacings[3], FFTW_FORWARD, FFTW_ESTIMATE),
        fftw_destroy_plan);
    fftw_execute(plan.get());
    return input.mapped([&](Complex, Index cell) { return out[cell]; });
}

} // namespace

Q_DECLARE_METATYPE(Spacings)

class InsideTest : public QObject {
    Q_OBJECT

private slots:
    void namesWrongTwiddles_data() {
        QTest::addColumn<int>("algorithm");
        QTest::addColumn<int>("fault");
        for (int algorithm = 0; algorithm < std::ssize(algorithms); ++algorithm)
            for (int fault = 0; fault < std::ssize(wrongTwiddles); ++fault)
                QTest::addRow("%s, %s", algorithms[algorithm].first, wrongTwiddles[fault].first) << algorithm << fault;
    }

    void namesWrongTwiddles() {
        QFETCH(int, algorithm);
        QFETCH(int, fault);
        const Routine routine = [&](const Row& x) {
            return algorithms[algorithm].second(x, wrongTwiddles[fault].second);
        };
        Transform batch = Transform::of(Kind::C2C, {3, 64});
        batch.axes = {1};
        for (const Transform& transform : {Transform::of(Kind::C2C, {256}), Transform::of(Kind::C2C, {4096}), batch}) {
            const Diagnosis diagnosis = diagnosisOf(transform, routine);
            QVERIFY2(answerOf(diagnosis) == "twiddle", diagnosis.headline.c_str());
            QVERIFY2(says(diagnosis, wrongTwiddles[fault].first), diagnosis.headline.c_str());
        }
    }

    void findsAFaultInAHalfSpectrumAndOnTwoAxes() {
        const Routine routine = [](const Row& x) { return inTime(x, wrongTwiddles[0].second); };
        for (const Index length : {128, 4096})
            QCOMPARE(answerOf(diagnosisOf(Transform::of(Kind::R2C, {length}, Precision::Single), routine)), "twiddle");
        QVERIFY(says(diagnosisOf(Transform::of(Kind::C2C, {32, 64}), routine), "size 16 along axes 0 and 1"));
    }

    void namesFaultsOfADirectDft() {
        const Transform transform = Transform::of(Kind::C2C, {100});
        for (const int fault : {1, 4}) {
            const Diagnosis diagnosis =
                diagnosisOf(transform, [&](const Row& x) { return directSums(x, wrongTwiddles[fault].second); });
            QVERIFY2(says(diagnosis, wrongTwiddles[fault].first), diagnosis.headline.c_str());
        }
        const Routine neverCleared = [](const Row& x) {
            Row y = directSums(x, rightTwiddle);
            std::partial_sum(y.begin(), y.end(), y.begin());
            return y;
        };
        QCOMPARE(answerOf(diagnosisOf(transform, neverCleared)), "butterfly");
    }

    void namesWrongButterflies() {
        const std::vector<std::pair<const char*, Pair>> faults{
            {"stage of size 8 no butterflies",
             [](Complex& a, Complex& b, Complex twiddle, Index size) {
                 if (size != 8)
                     rightPair(a, b, twiddle, size);
             }},
            {"stores its sum first",
             [](Complex& a, Complex& b, Complex twiddle, Index) {
                 a += twiddle * b;
                 b = a - twiddle * b;
             }},
            {"stage of size 8 each butterfly takes its difference the other way",
             [](Complex& a, Complex& b, Complex twiddle, Index size) {
                 rightPair(a, b, twiddle, size);
                 b = size == 8 ? -b : b;
             }},
            {"part by part", [](Complex& a, Complex& b, Complex twiddle, Index size) {
                 b = {b.real() * twiddle.real(), b.imag() * twiddle.imag()};
                 rightPair(a, b, 1, size);
             }}};
        for (const auto& fault : faults) {
            const Diagnosis diagnosis =
                diagnosisOf(Transform::of(Kind::C2C, {128}, Precision::Single),
                            [&](const Row& x) { return inTime(x, rightTwiddle, fault.second); });
            QCOMPARE(answerOf(diagnosis), "butterfly");
            QVERIFY2(says(diagnosis, fault.first), diagnosis.headline.c_str());
            const Diagnosis onPlane = diagnosisOf(Transform::of(Kind::C2C, {16, 32}),
                                                  [&](const Row& x) { return inTime(x, rightTwiddle, fault.second); });
            QVERIFY2(answerOf(onPlane) == "butterfly", onPlane.headline.c_str());
        }
    }

    void namesATwiddleThatRunsOn() {
        const Routine routine = [](const Row& x) {
            // Each stage's butterflies come in order, so one running product serves each.
            std::map<Index, Complex> running;
            return inTime(x, [&](Index, Index size) {
                Complex& twiddle = running.try_emplace(size, 1).first->second;
                return std::exchange(twiddle, twiddle * rightTwiddle(1, size));
            });
        };
        QVERIFY(says(diagnosisOf(Transform::of(Kind::C2C, {64}), routine), "runs on from one group to the next"));
    }

    void prefersAWrongPiToCarelessRounding() {
        const Twiddle twiddle = [](Index k, Index size) { return withAngleTimes(3.1416 / std::numbers::pi, k, size); };
        const Diagnosis diagnosis = diagnosisOf(Transform::of(Kind::C2C, {64}, Precision::Single),
                                                [&](const Row& x) { return inTime(x, twiddle); });
        QCOMPARE(answerOf(diagnosis), "twiddle");
    }

    void takesARampThatWasPrintedShortAsRounded() {
        const Transform transform = Transform::of(Kind::C2C, {2048});
        const Values ramp =
            Values({2048}, true).mapped([](Complex, Index n) { return Complex(static_cast<double>(n)); });
        const Row spectrum = inTime(ramp.cells, rightTwiddle);
        Evidence evidence = evidenceOf(transform, ramp, ramp.mapped([&](Complex, Index k) { return spectrum[k]; }));
        evidence.input = ramp.printed(3);
        QCOMPARE(answerOf(diagnose(evidence)), "agree");
    }

    void callsNoComputedRowStale() {
        Transform batch = Transform::of(Kind::C2C, {4, 16});
        batch.axes = {1};
        Row sums(16);
        const Routine neverCleared = [&](const Row& x) {
            std::ranges::transform(directSums(x, rightTwiddle), sums, sums.begin(), std::plus{});
            return sums;
        };
        QCOMPARE(diagnosisOf(batch, neverCleared).verdict, Verdict::Unexplained);
    }

    void aWideToleranceExcusesNoLostValue() {
        Transform transform = Transform::of(Kind::C2C, {256});
        transform.norm = Norm::Forward;
        const Values onOffset = wholeNumbers(transform, 1).mapped([](Complex, Index n) {
            return Complex(std::round(2048 + 40 * rightTwiddle(5 * n, 256).real()));
        });
        const Routine halving = [](const Row& x) { return inIntegers(x, [](int sum) { return sum >> 1; }); };
        const Routine meanAlone = [&](const Row& x) {
            Row y(x.size());
            y[0] = halving(x)[0];
            return y;
        };
        const Criteria q15{.format = NumberFormat::Q15};
        QCOMPARE(answerOf(diagnosisOf(transform, onOffset, halving, q15)), "agree");
        QVERIFY(diagnosisOf(transform, onOffset, meanAlone, q15).verdict != Verdict::Agree);
        QVERIFY(says(diagnosisOf(transform, wholeNumbers(transform, 200), halving, q15), "too faint to tell"));

        Transform batch = Transform::of(Kind::C2C, {8, 64});
        batch.axes = {1};
        const Values oneQuiet = wholeNumbers(batch, 100).mapped([](Complex value, Index cell) {
            return cell / 64 == 3 ? value / 20.0 : value;
        });
        const Routine losingQuiet = [](const Row& x) {
            const bool isQuiet = std::ranges::all_of(x, [](Complex value) { return std::abs(value) < 10; });
            return isQuiet ? Row(x.size()) : inTime(x, rightTwiddle);
        };
        QCOMPARE(answerOf(diagnosisOf(batch, oneQuiet, losingQuiet, {.format = NumberFormat::BFloat16})), "batch");
    }

    void namesMistakesInATensor_data() {
        QTest::addColumn<Shape>("shape");
        QTest::newRow("batch, channel, height, width") << Shape{2, 3, 6, 8};
        QTest::newRow("with an axis of length 1") << Shape{1, 3, 6, 8};
        QTest::newRow("eight axes") << Shape{2, 2, 1, 3, 2, 3, 6, 8};
    }

    void namesMistakesInATensor() {
        QFETCH(Shape, shape);
        const int last = rankOf(shape) - 1;
        const Transform transform{Kind::C2C, shape, {last - 1, last}};
        std::mt19937 random(8);
        const Values input = randomInput(transform, random);
        const Values right = dft(transform, input);
        const auto answerTo = [&](const Values& observed) {
            return answerOf(diagnose(evidenceOf(transform, input, observed)));
        };
        QCOMPARE(answerTo(right), "agree");
        QCOMPARE(answerTo(dft({Kind::C2C, shape, {last}}, input)), "axes");
        Values overAllAxes = input;
        for (const int axis : allAxes(rankOf(shape)))
            overAllAxes = alongAxis(overAllAxes, axis, [](const Row& x) { return directSums(x, rightTwiddle); });
        QCOMPARE(answerTo(overAllAxes), "axes");
        const auto centred = [&](Position at) {
            at[last - 1] += 3;
            at[last] += 4;
            return right.at(at);
        };
        QCOMPARE(answerTo(right.built(shape, centred)), "shift");
        Shape channelsLast = shape;
        std::rotate(channelsLast.end() - 3, channelsLast.end() - 2, channelsLast.end());
        const auto moved = [&](Position at) {
            std::rotate(at.end() - 3, at.end() - 1, at.end());
            return right.at(at);
        };
        QCOMPARE(answerTo(right.built(channelsLast, moved)), "order");
        QCOMPARE(answerTo(right.mapped([&](Complex, Index cell) { return right.flat(cell % 48); })), "batch");
    }

    void namesAWrongSplitStep() {
        const Routine forgetsConjugate = [](const Row& x) {
            const Index half = std::ssize(x) / 2;
            Row z;
            for (Index n = 0; n < half; ++n)
                z.emplace_back(x[2 * n].real(), x[2 * n + 1].real());
            z = directSums(z, rightTwiddle);
            Row y(x.size());
            for (Index k = 0; k <= half; ++k) {
                const Complex even = (z[k % half] + z[(half - k) % half]) / 2.0;
                const Complex odd = (z[k % half] - z[(half - k) % half]) / Complex(0, 2);
                y[k] = even + rightTwiddle(k, 2 * half) * odd;
            }
            return y;
        };
        const Diagnosis diagnosis = diagnosisOf(Transform::of(Kind::R2C, {48}), forgetsConjugate);
        QVERIFY2(says(diagnosis, "isn't conjugated"), diagnosis.headline.c_str());
    }

    void namesOtherTransforms() {
        const Transform transform = Transform::of(Kind::R2C, {30});
        const auto summing = [](const std::function<double(double k, double n)>& weight) {
            return [weight](const Row& x) {
                Row y(x.size());
                for (std::size_t k = 0; k < x.size(); ++k)
                    for (std::size_t n = 0; n < x.size(); ++n)
                        y[k] += x[n] * weight(static_cast<double>(k), static_cast<double>(n));
                return y;
            };
        };
        constexpr double step = std::numbers::pi / 30;
        QVERIFY(says(diagnosisOf(transform, summing([](double k, double n) { return std::cos(step * k * (n + 0.5)); })),
                     "DCT-II."));
        QVERIFY(says(diagnosisOf(transform, summing([](double k, double n) {
                                     return 2 * std::sin(step * (k + 0.5) * (n + 0.5));
                                 })),
                     "DST-IV"));
        QVERIFY(says(diagnosisOf(transform, summing([](double k, double n) {
                                     return std::cos(2 * step * k * n) + std::sin(2 * step * k * n);
                                 })),
                     "Hartley"));
    }

    void givesFixedPointErrorsInCounts() {
        Transform transform = Transform::of(Kind::C2C, {256});
        const Values input = wholeNumbers(transform, 20'000);
        const Routine halving = [](const Row& x) { return inIntegers(x, [](int sum) { return sum >> 1; }); };
        const Diagnosis found = diagnosisOf(transform, input, halving);
        QCOMPARE(answerOf(found), "fixed-point");
        QVERIFY2(says(found, "divided by N = 256") && says(found, "signal-to-noise"), found.headline.c_str());

        transform.norm = Norm::Forward;
        const Criteria q15{.format = NumberFormat::Q15};
        const Diagnosis declared = diagnosisOf(transform, input, halving, q15);
        QCOMPARE(answerOf(declared), "agree");
        QCOMPARE(declared.observations.back().id, "counts");
        const Routine coarse = [](const Row& x) { return inIntegers(x, [](int sum) { return sum >> 5 << 4; }); };
        QVERIFY(diagnosisOf(transform, input, coarse, q15).verdict != Verdict::Agree);
    }

    void givesTheLevelAtWhichNothingOverflows_data() {
        QTest::addColumn<bool>("saturates");
        QTest::addColumn<Index>("length");
        for (const Index length : {32, 1024}) {
            QTest::addRow("wraps at %td", length) << false << length;
            QTest::addRow("saturates at %td", length) << true << length;
        }
    }

    void givesTheLevelAtWhichNothingOverflows() {
        QFETCH(bool, saturates);
        QFETCH(Index, length);
        const Transform transform = Transform::of(Kind::C2C, {length});
        const Routine routine = [&](const Row& x) { return inIntegers(x, saturates ? saturating : wrapping); };
        const Diagnosis diagnosis = diagnosisOf(transform, wholeNumbers(transform, 9000), routine);
        QVERIFY2(answerOf(diagnosis) == "overflow", diagnosis.headline.c_str());
        QVERIFY2(says(diagnosis, saturates ? "saturate" : "wrap"), diagnosis.headline.c_str());

        const QString fix = QString::fromStdString(diagnosis.explanations.front().fix);
        const double safe = QRegularExpression(R"(down to (\d+))").match(fix).captured(1).toDouble();
        const Criteria q15{.format = NumberFormat::Q15};
        QCOMPARE(answerOf(diagnosisOf(transform, wholeNumbers(transform, safe), routine, q15)), "agree");
        QCOMPARE(answerOf(diagnosisOf(transform, wholeNumbers(transform, 1.5 * safe), routine, q15)), "overflow");
    }

    void acceptsShortFloatsOnlyIfDeclared() {
        for (const auto& [format, bits] : {std::pair(NumberFormat::Half, 11), {NumberFormat::BFloat16, 8}}) {
            const auto shortened = [width = bits](Complex value) {
                const auto part = [width](double each) {
                    const double unit = each == 0 ? 1 : std::ldexp(1, std::ilogb(each) + 1 - width);
                    return std::nearbyint(each / unit) * unit;
                };
                return Complex(part(value.real()), part(value.imag()));
            };
            const Routine routine = [&](const Row& x) {
                return inTime(x, rightTwiddle, [&](Complex& a, Complex& b, Complex twiddle, Index) {
                    const Complex turned = shortened(shortened(twiddle) * b);
                    std::tie(a, b) = std::pair(shortened(a + turned), shortened(a - turned));
                });
            };
            const Transform transform = Transform::of(Kind::C2C, {512}, Precision::Single);
            std::mt19937 random(2);
            const Values input = randomInput(transform, random);
            QCOMPARE(answerOf(diagnosisOf(transform, input, routine, {.format = format})), "agree");
            QCOMPARE(answerOf(diagnosisOf(transform, input, routine)), "precision");
        }
    }

    void adviceOnStridesWorksInFftw_data() {
        QTest::addColumn<int>("axis");
        QTest::addColumn<Spacings>("spacings");
        QTest::newRow("rows, read one apart") << 1 << Spacings{1, 1, 1, 12};
        QTest::newRow("rows, read as columns") << 1 << Spacings{5, 1, 1, 12};
        QTest::newRow("rows, written too close") << 1 << Spacings{1, 12, 1, 9};
        QTest::newRow("columns, read a row's length apart") << 0 << Spacings{5, 1, 12, 1};
        QTest::newRow("columns, with no strides") << 0 << Spacings{1, 5, 1, 5};
    }

    void adviceOnStridesWorksInFftw() {
        QFETCH(int, axis);
        QFETCH(Spacings, spacings);
        Transform transform = Transform::of(Kind::C2C, {5, 12});
        transform.axes = {axis};
        const auto length = static_cast<int>(transform.length());
        std::mt19937 random(4);
        const Values input = randomInput(transform, random);
        const Diagnosis diagnosis = diagnose(evidenceOf(transform, input, fftwMany(input, length, spacings)));
        const auto found = std::ranges::find(diagnosis.explanations, "stride", causesOf);
        QVERIFY2(found != diagnosis.explanations.end(), diagnosis.headline.c_str());

        const QStringList names{"istride", "idist", "ostride", "odist"};
        for (const auto& match :
             QRegularExpression(R"(([io](?:stride|dist)) = (\d+))").globalMatch(QString::fromStdString(found->fix)))
            spacings.at(names.indexOf(match.captured(1))) = match.captured(2).toInt();
        QVERIFY(relativeError(fftwMany(input, length, spacings).array(), dft(transform, input).array()) < 1e-14);
    }
};

QTEST_GUILESS_MAIN(InsideTest)
#include "inside_test.moc"
