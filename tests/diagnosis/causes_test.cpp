#include "tests/diagnosis/values.h"

#include <QTest>

#include <bit>
#include <numbers>

using namespace ffti;
using namespace ffti::test;

namespace {

using Faulty = std::function<Values(const Transform&, const Values& input)>;
using Change = std::function<Values(const Values&)>;

struct Fault {
    Transform transform;
    Faulty result;
    /// Much like the result, but not by that cause.
    Faulty nearMiss;
    bool brokenEdges = false;
};

Transform of(Kind kind, const Shape& shape, const Axes& axes = {}, Precision precision = Precision::Single) {
    Transform transform = Transform::of(kind, shape, precision);
    transform.axes = axes.empty() ? transform.axes : axes;
    return transform;
}

Faulty after(const Change& change, const Faulty& inner = dft) {
    return [=](const Transform& transform, const Values& input) { return change(inner(transform, input)); };
}
Faulty before(const Change& change, const Faulty& inner = dft) {
    return [=](const Transform& transform, const Values& input) { return inner(transform, change(input)); };
}
Faulty planned(const Shape& shape, const Axes& axes = {}) {
    return [=](const Transform& transform, const Values& input) {
        const Transform plan = of(transform.kind, shape, axes);
        return dft(plan, input.as(plan.inputShape()));
    };
}

Change each(const std::function<Complex(Complex, Index)>& value) {
    return [=](const Values& a) { return a.mapped(value); };
}
Change times(Complex factor) {
    return [=](const Values& a) { return a.times(factor); };
}
Change rolled(const Position& by) {
    return [=](const Values& a) {
        return a.built(a.shape, [&](Position at) {
            std::ranges::transform(at, by, at.begin(), std::minus{});
            return a.at(at);
        });
    };
}
Change resizedTo(const Shape& shape) {
    return [=](const Values& a) {
        return a.built(shape, [&](const Position& at) { return contains(a.shape, at) ? a.at(at) : 0; });
    };
}
Change readAs(const Shape& shape) {
    return [=](const Values& a) { return a.as(shape); };
}
Change picked(const Shape& shape, bool complex, const std::function<Complex(const Values&, Index)>& value) {
    return
        [=](const Values& a) { return Values(shape, complex).mapped([&](Complex, Index i) { return value(a, i); }); };
}

Values transposed(const Values& a) {
    return a.built({a.shape.rbegin(), a.shape.rend()}, [&](const Position& at) {
        return a.at({at.rbegin(), at.rend()});
    });
}
Values reversed(const Values& a) {
    return a.built(a.shape, [&](Position at) {
        std::ranges::transform(at, at.begin(), std::negate{});
        return a.at(at);
    });
}
Values conjugated(const Values& a) {
    return a.mapped([](Complex value, Index) { return std::conj(value); });
}
Values split(const Values& a) {
    const auto part = [&](Index i) { return i < a.size() ? a.cells[i].real() : a.cells[i - a.size()].imag(); };
    return a.mapped([&](Complex, Index i) { return Complex(part(2 * i), part(2 * i + 1)); });
}
Values bitReversed(const Values& a) {
    return a.built(a.shape, [&](Position at) {
        Index from = 0;
        for (Index bit = 1; bit < a.shape.back(); bit *= 2)
            from = 2 * from + (at.back() / bit) % 2;
        at.back() = from;
        return a.at(at);
    });
}
/// By a tenth of a percent, differently for each value.
Values jittered(const Values& a) {
    return a.mapped([](Complex value, Index i) { return value * (1 + 1e-3 * std::sin(static_cast<double>(i * i))); });
}

/// What an H100 does at some sizes: the imaginary parts of the edges, after the inverse down the columns, leak in.
Values leaked(const Transform& transform, const Values& input) {
    Transform columns = of(Kind::C2C, input.shape, {0});
    columns.direction = Direction::Inverse;
    const Values rows = dft(columns, input);
    const Values projection = dft(transform, input);
    return projection.built(projection.shape, [&](const Position& at) {
        return projection.at(at) - rows.at({at[0], 0}).imag() * (at[1] % 2 == 0 ? 1 : -1) - rows.at({at[0], -1}).imag();
    });
}

} // namespace

Q_DECLARE_METATYPE(Fault)

class CausesTest : public QObject {
    Q_OBJECT

    static void add(const char* name, const QString& causes, const Transform& transform, const Faulty& result,
                    const Faulty& nearMiss = {}, bool brokenEdges = false) {
        QTest::newRow(name) << causes
                            << Fault{transform, result, nearMiss ? nearMiss : after(jittered, result), brokenEdges};
    }

    static void addPlanMistakes() {
        using enum Kind;
        add("edges leak", "non-hermitian", of(C2R, {5, 12}), leaked, after(jittered), true);
        add("edges taken otherwise", "non-hermitian", of(C2R, {5, 11}),
            before(each([](Complex value, Index i) { return i % 6 == 0 ? 0.3 * value : value; })),
            before(each([](Complex value, Index i) { return i % 3 == 1 ? 0.3 * value : value; })), true);
        add("rows only", "axes", of(C2C, {7, 12}), planned({7, 12}, {1}));
        add("two axes of three", "axes", of(R2C, {3, 5, 8}), planned({3, 5, 8}, {1, 2}));
        add("batch transformed too", "axes", of(C2R, {5, 9}, {1}), planned({5, 9}));
        add("sizes swapped", "shape", of(R2C, {6, 9}), planned({9, 6}));
        add("a row as a box", "shape", of(C2C, {60}), planned({3, 4, 5}));
        add("zero-padded", "length", of(R2C, {6, 11}), before(resizedTo({8, 16}), planned({8, 16})));
        add("padded, first bins only", "length", of(C2C, {50}), after(readAs({10}), planned({73})));
        add("even for odd", "length", of(C2R, {4, 15}), planned({4, 14}));
    }

    static void addArrangements() {
        using enum Kind;
        add("result transposed", "order", of(C2C, {3, 5, 7}), after(transposed));
        add("input transposed", "order", of(R2C, {5, 8}), before([](auto& a) { return transposed(a).as(a.shape); }));
        add("half read as full", "half-spectrum", of(C2C, {5, 9}), after(readAs({5, 9}), after(resizedTo({5, 5}))));
        add("full for half", "half-spectrum", of(R2C, {4, 10}),
            [](auto& t, auto& x) { return dft(of(C2C, t.shape), x); });
        add("first axis halved", "half-spectrum", of(R2C, {7, 10}), planned({7, 10}, {1, 0}));
        add("halfcomplex", "packed", of(R2C, {15}), after(picked({15}, false, [](auto& a, Index i) {
                return i < 8 ? a.cells[i].real() : a.cells[15 - i].imag();
            })));
        add("perm in each row", "packed", of(R2C, {3, 8}, {1}), after(picked({3, 4}, true, [](auto& a, Index i) {
                return a.at({i / 4, i % 4}) + (i % 4 == 0 ? Complex(0, 1) * a.at({i / 4, 4}) : 0);
            })));
        add("padding forgotten", "pitch", of(R2C, {5, 9}), before(readAs({5, 10}), before(resizedTo({5, 9}))));
        add("pitched result", "pitch", of(C2C, {6, 10}), after(readAs({6, 10}), after(resizedTo({6, 13}))));
        add("fftshift, odd", "shift", of(C2C, {5, 7, 3}), after(rolled({2, 3, 1})));
        add("delay", "shift", of(R2C, {45}), before(rolled({7})));
        add("rotation", "shift", of(C2R, {6, 14}), after(rolled({1, 3})));
        add("split result", "complex-layout", of(C2C, {5, 7}), after(split));
        add("split input", "complex-layout", of(C2R, {4, 10}), before(split));
        add("magnitudes", "complex-layout", of(R2C, {30}),
            after(picked({16}, false, [](auto& a, Index i) { return std::abs(a.cells[i]); })));
        add("butterfly order", "bit-reversal", of(C2C, {3, 16}, {1}), after(bitReversed));
        add("digits of radix 4", "index-map", of(C2C, {16}),
            after(picked({16}, true, [](auto& a, Index i) { return a.cells[i % 4 * 4 + i / 4]; })));
        add("every fifth bin", "index-map", of(C2C, {21}),
            after(picked({21}, true, [](auto& a, Index i) { return a.cells[5 * i % 21]; })));
        add("Gray code order", "index-map", of(C2C, {32}),
            after(picked({32}, true, [](auto& a, Index i) { return a.cells[i ^ (i / 2)]; })));
        add("a row repeated", "batch", of(C2C, {5, 12}, {1}),
            after(picked({5, 12}, true, [](auto& a, Index i) { return a.cells[i < 48 ? i : i - 12]; })));
        add("a stale row", "batch", of(R2C, {6, 14}, {1}),
            after(each([](Complex v, Index i) { return i < 40 ? v : std::polar(2.0, static_cast<double>(i * i)); })));
        add("rows skipped in place", "batch", of(C2C, {5, 12}, {1}), [](auto& t, auto& x) {
            return dft(t, x).mapped([&](Complex v, Index i) { return i < 36 ? v : x.cells[i]; });
        });
        add("strides ignored", "stride", of(C2C, {10, 3}, {0}), after(readAs({10, 3}), planned({3, 10}, {1})));
        add("butterfly input", "bit-reversal", of(R2C, {32}), before(bitReversed));
    }

    static void addValueMistakes() {
        using enum Kind;
        const Transform precise = of(C2C, {5, 8}, {}, Precision::Double);
        add("divided by N", "scale", of(C2R, {3, 4, 7}), after(times(1.0 / 84)));
        add("any factor", "scale", of(C2C, {21}), after(times(0.3712)));
        add("complex factor", "scale", of(C2C, {21}), after(times({0.3712, 0.1})));
        add("times i", "scale", of(C2C, {4, 6}), after(times({0, 1})));
        add("one-sided amplitudes", "scale", of(R2C, {20}),
            after(each([](Complex v, Index i) { return i % 10 == 0 ? v / 20.0 : v / 10.0; })));
        add("half a sample", "shift", of(R2C, {31}), after(each([](Complex v, Index k) {
                return v * std::polar(1.0, -std::numbers::pi * static_cast<double>(k) / 31);
            })));
        add("other direction", "sign", of(C2C, {4, 5, 6}), after(reversed));
        add("input conjugated", "sign", of(C2R, {6, 9}), before(conjugated));
        add("floats read as doubles", "element-type", precise, after(picked({20}, true, [](auto& a, Index i) {
                const auto bytes = [&](Index cell) {
                    return std::bit_cast<double>(std::complex<float>(a.cells[cell]));
                };
                return Complex(bytes(2 * i), bytes(2 * i + 1));
            })));
        add("through single", "precision", precise, after([](auto& a) { return Values(a.array(Precision::Single)); }),
            after(each(
                [](Complex value, Index i) { return value * (1 + 5e-8 * std::sin(static_cast<double>(i * i))); })));
        add("two samples", "input-differs", of(R2C, {6, 10}),
            before(each([](Complex v, Index i) { return i % 31 == 7 ? v + 2.0 : v; })),
            before(each([](Complex v, Index i) { return i % 3 == 1 ? v + std::cos(static_cast<double>(i)) : v; })));
        const auto window = [](double floor) {
            return each([floor](Complex v, Index i) {
                return v * (floor - (1 - floor) * std::cos(2 * std::numbers::pi * static_cast<double>(i) / 40));
            });
        };
        add("Hamming window", "input-differs", of(C2C, {40}), before(window(0.54)));
        add("a taper with no name", "input-differs", of(C2C, {40}), before(window(0.6)),
            before(each([](Complex v, Index i) { return v * (1.5 + std::sin(static_cast<double>(i * i))); })));
        add("short copy", "input-differs", of(C2C, {5, 8}), before(readAs({29}), before(readAs({5, 8}))));
        add("NaN tail", "unwritten", of(C2C, {5, 8}),
            after(each([](Complex v, Index i) { return i < 31 ? v : Complex(NAN, NAN); })),
            after(each([](Complex v, Index i) { return i < 31 ? v : v * std::cos(static_cast<double>(i)); })));
        add("all zeros", "unwritten", of(R2C, {12}), after(times(0)), after(times(1e-20), after(jittered)));
        add("two strays", "stray-values", of(R2C, {6, 10}),
            after(each([](Complex v, Index i) { return i % 20 == 9 ? 10.0 * v : v; })),
            after(each([](Complex v, Index i) { return i % 12 == 9 ? 10.0 * v : v; })));
    }

    static void addChains() {
        using enum Kind;
        add("ifft, centred", "scale+shift+sign", of(C2C, {5, 7}),
            after(times(1.0 / 35), after(rolled({2, 3}), after(reversed))));
        add("columns, transposed, split", "axes+complex-layout+order", of(C2C, {5, 8}),
            after(split, after(transposed, planned({5, 8}, {0}))));
        add("delayed and scaled", "scale+shift", of(R2C, {6, 9}), after(times(2.0 / 54), before(rolled({1, 2}))));
        add("box with a lost sign", "shape+stray-values", of(R2C, {48}),
            after(each([](Complex v, Index i) { return i == 5 ? Complex(-v.real(), v.imag()) : v; }),
                  planned({4, 3, 4})));
    }

private slots:
    void namesThePlantedCause_data() {
        QTest::addColumn<QString>("causes");
        QTest::addColumn<Fault>("fault");
        addPlanMistakes();
        addArrangements();
        addValueMistakes();
        addChains();
    }

    void namesThePlantedCause() {
        QFETCH(QString, causes);
        QFETCH(Fault, fault);
        const Transform& transform = fault.transform;
        std::mt19937 random(11);
        const Values input = fault.brokenEdges ? noise(transform.inputShape(), transform.inputType(), random)
                                               : randomInput(transform, random);

        const Diagnosis diagnosis = diagnose(evidenceOf(transform, input, fault.result(transform, input)));
        QCOMPARE(answerOf(diagnosis), causes);
        QVERIFY(diagnosis.error > diagnosis.tolerance);
        QVERIFY(diagnosis.explanations.front().error < 1e-5);

        QCOMPARE(answerOf(diagnose(evidenceOf(transform, input, fault.nearMiss(transform, input)))), "unexplained");
    }

    void namesItAtSizesThatRationTransforms_data() {
        QTest::addColumn<QString>("causes");
        QTest::addColumn<Fault>("fault");
        // Only the short axis is transformed, which keeps the direct DFT quick.
        const Transform transform = of(Kind::C2C, {40'000, 8}, {1});
        add("scale", "scale", transform, after(times(0.125)));
        add("split input", "complex-layout+scale", transform, after(times(2), before(split)));
        add("delay", "shift", transform, before(rolled({0, 3})));
        add("one sample", "input-differs", transform,
            before(each([](Complex v, Index i) { return i == 77 ? v + 9.0 : v; })));
    }

    void namesItAtSizesThatRationTransforms() { namesThePlantedCause(); }
};

QTEST_GUILESS_MAIN(CausesTest)
#include "causes_test.moc"
