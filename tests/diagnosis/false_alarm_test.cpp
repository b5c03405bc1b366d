#include "core/support/parallel.h"
#include "tests/diagnosis/values.h"

#include <QTest>

#include <numbers>

using namespace ffti;
using namespace ffti::test;

namespace {

enum class Signal { Noise, Cosine, Impulse };
enum class Result { Correct, Unrelated, Noisy };
enum class Shown { Binary, Printed, ShortPaste };

constexpr Index casesPerRow = 80;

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

Values anyInput(Signal signal, const Transform& transform, Dice& dice) {
    if (signal == Signal::Noise)
        return randomInput(transform, dice.random);
    const Shape& shape = transform.shape;
    const Position place = positionOf(dice.upTo(elementCount(shape)), shape);
    const Values real = Values(shape, false).built(shape, [&](const Position& at) {
        double turns = 0;
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            turns += static_cast<double>(at[axis] * place[axis] % shape[axis]) / static_cast<double>(shape[axis]);
        return signal == Signal::Cosine ? std::cos(2 * std::numbers::pi * turns) : at == place ? 1.0 : 0.0;
    });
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

} // namespace

class FalseAlarmTest : public QObject {
    Q_OBJECT

private slots:
    void namesNoCause_data() {
        QTest::addColumn<int>("row");
        int row = 0;
        for (const char* signal : {"noise", "cosine", "impulse"})
            for (const char* result : {"correct", "unrelated", "noisy"})
                for (const char* shown : {"binary", "printed", "short paste"})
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
