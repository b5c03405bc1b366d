#include "core/engines/engine.h"
#include "core/support/parallel.h"
#include "tests/diagnosis/faulty_ffts.h"

#include <QTest>

#include <numbers>
#include <numeric>

using namespace ffti;
using namespace ffti::test;

namespace {

enum class Signal { Noise, Cosine, Impulse, Ramp, Box, LargeMean };
constexpr std::array signalNames{"noise", "cosine", "impulse", "ramp", "box", "large mean"};
enum class Result { Correct, Unrelated, Noisy };
constexpr std::array resultNames{"correct", "unrelated", "noisy"};
enum class Shown { Binary, Printed, ShortPaste };
constexpr std::array shownNames{"binary", "printed", "short paste"};

constexpr Index casesPerRow = 15;

struct Dice {
    std::mt19937 random;

    Index upTo(Index count) { return static_cast<Index>(random() % count); }
    template <typename T>
    T oneOf(std::initializer_list<T> options) {
        return options.begin()[upTo(std::ssize(options))];
    }
};

Transform anyTransform(Dice& dice) {
    const auto shape =
        dice.oneOf<Shape>({{8}, {13}, {16}, {20}, {27}, {32}, {37}, {64}, {4, 4}, {5, 7}, {3, 8}, {2, 3, 5}});
    return Transform::of(dice.oneOf({Kind::C2C, Kind::R2C, Kind::C2R}), shape,
                         dice.oneOf({Precision::Single, Precision::Double}));
}

Values realSignal(Signal signal, const Shape& shape, Dice& dice) {
    const Values random = noise(shape, ElementType::Float64, dice.random);
    const Index chosen = dice.upTo(random.size());
    const Position place = positionOf(chosen, shape);
    return random.mapped([&](Complex value, Index cell) -> Complex {
        const Position at = positionOf(cell, shape);
        double turns = 0;
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            turns += static_cast<double>(at[axis] * place[axis] % shape[axis]) / static_cast<double>(shape[axis]);
        switch (signal) {
        case Signal::Noise:
            break;
        case Signal::Cosine:
            return std::cos(2 * std::numbers::pi * turns);
        case Signal::Impulse:
            return cell == chosen ? 1 : 0;
        case Signal::Ramp:
            return static_cast<double>(cell + chosen % 2);
        case Signal::Box:
            return cell <= 1 + chosen / 2 ? 1 : 0;
        case Signal::LargeMean:
            return value + 300.0;
        }
        return value;
    });
}

Values anyInput(Signal signal, const Transform& transform, Dice& dice) {
    if (signal == Signal::Noise)
        return randomInput(transform, dice.random);
    const Values real = realSignal(signal, transform.shape, dice);
    return Values((transform.kind == Kind::C2R ? dft(transform.inverted(), real) : real).array(transform.precision));
}

/// Random errors in every value, well above what the digits hide.
Values spoilt(const Values& right, Result result, int digits, Dice& dice) {
    double peak = 0;
    for (const Complex value : right.cells)
        peak = std::max(peak, std::abs(value));
    const double size =
        result == Result::Unrelated ? peak : peak * std::pow(10, -static_cast<double>(dice.upTo(digits - 1))) / 3;
    const Values errors =
        noise(right.shape, right.complex ? ElementType::Complex128 : ElementType::Float64, dice.random);
    return right.mapped(
        [&](Complex value, Index i) { return (result == Result::Noisy ? value : 0) + size * errors.cells[i]; });
}

Evidence anyCase(Signal signal, Result result, Shown shown, Dice& dice) {
    const Transform transform = anyTransform(dice);
    const Values input = anyInput(signal, transform, dice);
    const auto digits = static_cast<int>(shown == Shown::ShortPaste ? 2 + dice.upTo(3) : 5 + dice.upTo(2));
    Values observed = dft(transform, input);
    if (result != Result::Correct)
        observed = spoilt(observed, result, digits, dice);
    if (shown == Shown::ShortPaste)
        observed = observed.as({std::min(2 + dice.upTo(9), observed.size())});
    Evidence evidence = evidenceOf(transform, input, observed);
    if (shown != Shown::Binary)
        evidence.observed = Values(evidence.observed.values).printed(digits);
    return evidence;
}

Routine withSpectrum(const std::function<Complex(const Row& right, Index bin)>& value) {
    return [=](const Row& x) {
        const Row right = inTime(x, rightTwiddle);
        Row result;
        for (Index bin = 0; bin < std::ssize(x); ++bin)
            result.push_back(value(right, bin));
        return result;
    };
}

Routine withTwiddles(const Twiddle& twiddle) {
    return [=](const Row& x) { return inTime(x, twiddle); };
}

/// Mistakes with a structure of their own, which no cause describes.
std::vector<std::pair<const char*, Routine>> unknownMistakes() {
    return {
        {"sines doubled", withTwiddles([](Index k, Index size) {
             return rightTwiddle(k, size) + Complex(0, rightTwiddle(k, size).imag());
         })},
        {"exponents squared", withTwiddles([](Index k, Index size) { return rightTwiddle(k * k, size); })},
        {"twiddles that shrink",
         withTwiddles([](Index k, Index size) { return std::pow(0.9, k) * rightTwiddle(k, size); })},
        {"each bin less the one before",
         withSpectrum([](const Row& right, Index bin) { return right[bin] - (bin > 0 ? right[bin - 1] : 0); })},
        {"a derivative",
         withSpectrum([](const Row& right, Index bin) { return right[bin] * Complex(0, static_cast<double>(bin)); })},
        {"magnitudes compressed",
         withSpectrum([](const Row& right, Index bin) { return right[bin] / std::sqrt(1 + std::abs(right[bin])); })}};
}

/// FFTW's result, since a direct DFT would take too long.
Values quickDft(const Transform& transform, const Values& input) {
    return Values(engine(engines::fftw).run(transform, input.array(transform.precision)).values);
}

} // namespace

class FalseAlarmTest : public QObject {
    Q_OBJECT

private slots:
    void namesNoCause_data() {
        QTest::addColumn<int>("row");
        int row = 0;
        for (const char* signal : signalNames)
            for (const char* result : resultNames)
                for (const char* shown : shownNames)
                    QTest::addRow("%s, %s, %s", signal, result, shown) << row++;
    }

    void namesNoCause() {
        QFETCH(int, row);
        const auto result = static_cast<Result>(row / 3 % 3);
        std::vector<Diagnosis> diagnoses(casesPerRow);
        parallelFor(casesPerRow, 1, [&](Index number, Index) {
            Dice dice{std::mt19937(row * casesPerRow + number)};
            diagnoses[number] =
                diagnose(anyCase(static_cast<Signal>(row / 9), result, static_cast<Shown>(row % 3), dice));
        });
        for (const Diagnosis& diagnosis : diagnoses)
            QVERIFY2(diagnosis.explanations.empty(), diagnosis.headline.c_str());
        const Index agreed = std::ranges::count(diagnoses, Verdict::Agree, &Diagnosis::verdict);
        QCOMPARE(agreed, result == Result::Correct ? casesPerRow : 0);
    }

    void mimicsNoUnknownMistake_data() {
        QTest::addColumn<int>("mistake");
        QTest::addColumn<int>("signal");
        for (int mistake = 0; const auto& [name, routine] : unknownMistakes()) {
            for (int signal = 0; signal < std::ssize(signalNames); ++signal)
                QTest::addRow("%s, %s", name, signalNames.at(signal)) << mistake << signal;
            ++mistake;
        }
    }

    void mimicsNoUnknownMistake() {
        QFETCH(int, mistake);
        QFETCH(int, signal);
        // On a tone or an impulse a mistake can be the very same thing as a delay or a scale, which is then true to
        // say.
        const bool isOneValue =
            signal == static_cast<int>(Signal::Cosine) || signal == static_cast<int>(Signal::Impulse);
        Dice dice{std::mt19937(mistake * signalNames.size() + signal)};
        for (const Index length : {16, 32, 128}) {
            const Transform transform = Transform::of(Kind::C2C, {length});
            const Values input = anyInput(static_cast<Signal>(signal), transform, dice);
            const Values observed = alongAxis(input, 0, unknownMistakes().at(mistake).second);
            const bool shows = relativeError(observed.array(), dft(transform, input).array()) > 1e-12;
            const Diagnosis diagnosis = diagnose(evidenceOf(transform, input, observed));
            QCOMPARE(diagnosis.verdict != Verdict::Agree, shows);
            const std::size_t links = diagnosis.explanations.empty() ? 0 : diagnosis.explanations.front().chain.size();
            QVERIFY2(links <= (isOneValue ? 1U : 0U), diagnosis.headline.c_str());
        }
    }

    void namesNoCauseInALargeArray_data() {
        QTest::addColumn<int>("signal");
        for (int signal = 0; signal < std::ssize(signalNames); ++signal)
            QTest::newRow(signalNames.at(signal)) << signal;
    }

    void namesNoCauseInALargeArray() {
        QFETCH(int, signal);
        Dice dice{std::mt19937(signal)};
        // One size for each way that the search is rationed.
        for (const Shape& shape : {Shape{40'000}, Shape{768, 1024}}) {
            const Transform transform = Transform::of(Kind::R2C, shape, Precision::Single);
            const Values input = anyInput(static_cast<Signal>(signal), transform, dice);
            const Values right = quickDft(transform, input);
            const auto answerFor = [&](const Values& observed) {
                return answerOf(diagnose(evidenceOf(transform, input, observed)));
            };
            QCOMPARE(answerFor(right), "agree");
            QCOMPARE(answerFor(spoilt(right, Result::Unrelated, 0, dice)), "unexplained");
            QCOMPARE(answerFor(spoilt(right, Result::Noisy, 3, dice)), "unexplained");
            Complex sum;
            const auto leakySum = [&](Complex value, Index) { return sum = 0.9 * sum + value; };
            QCOMPARE(answerFor(right.mapped(leakySum)), "unexplained");
        }
    }

    /// Every unit tone has peaks of one height, so many a rearrangement turns one into another.
    void anotherToneIsNoStray() {
        const Transform transform = Transform::of(Kind::R2C, {31});
        const auto tone = [](double k) {
            return Values({31}, false).mapped([k](Complex, Index n) {
                return std::cos(2 * std::numbers::pi * k * static_cast<double>(n) / 31);
            });
        };
        for (int k = 4; k < 16; ++k)
            QCOMPARE(answerOf(diagnose(evidenceOf(transform, tone(3), dft(transform, tone(k))))), "unexplained");
    }
};

QTEST_GUILESS_MAIN(FalseAlarmTest)
#include "false_alarm_test.moc"
