#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/teaching/buffer_map.h"
#include "core/teaching/cell_edits.h"
#include "core/teaching/plan_call.h"
#include "core/teaching/symmetry.h"
#include "tests/support/direct_dft.h"
#include "tests/support/program.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <cstring>

namespace ffti {
namespace {

using test::outputOf;

/// Every ordered choice of axes, on shapes with odd, even and trivial lengths.
std::vector<Transform> transformsOf(Kind kind) {
    std::vector<Transform> all;
    for (const Shape& shape :
         std::vector<Shape>{{1}, {2}, {7}, {8}, {5, 5}, {4, 6}, {1, 6}, {5, 1}, {3, 4, 5}, {4, 2, 6}})
        for (unsigned subset = 1; subset < 1U << shape.size(); ++subset) {
            Transform transform = Transform::of(kind, shape);
            std::erase_if(transform.axes, [&](int axis) { return (subset >> axis & 1U) == 0; });
            do
                all.push_back(transform);
            while (std::ranges::next_permutation(transform.axes).found);
        }
    all.push_back(Transform::of(kind, {2, 3, 1, 3, 4}));
    all.push_back(all.back());
    all.back().axes = {4, 0, 3};
    return all;
}

/// All kinds, with the other settings varied along the way.
std::vector<Transform> plannedTransforms() {
    std::vector<Transform> all;
    std::mt19937 random(3);
    for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R})
        for (Transform transform : transformsOf(kind)) {
            transform.precision = static_cast<Precision>(random() % 2);
            transform.placement = static_cast<Placement>(random() % 2);
            transform.norm = static_cast<Norm>(random() % 4);
            transform.direction = kind == Kind::C2C ? static_cast<Direction>(random() % 2) : Direction::Forward;
            all.push_back(transform);
        }
    return all;
}

/// For C2R, the half spectrum of a real signal.
Array validInput(const Transform& transform, std::mt19937& random) {
    if (transform.kind != Kind::C2R)
        return test::randomArray(transform.shape, transform.inputType(), random);
    const Array signal = test::randomArray(transform.shape, ElementType::Float64, random);
    return converted(test::directDft(transform.inverted(), signal), transform.inputType());
}

/// The shape of a C program's buffer, as the manuals of FFTW and cuFFT have it.
Shape bufferShape(const Transform& transform, Shape shape, bool real) {
    if (real && transform.placement == Placement::InPlace && transform.halvedAxis() == transform.rank() - 1)
        shape.back() = 2 * (shape.back() / 2 + 1);
    return shape;
}

QByteArray bytesIn(const Array& array) {
    return {reinterpret_cast<const char*>(array.bytes().data()), std::ssize(array.bytes())};
}

/// Takes the array off the front of the bytes.
Array takeArray(QByteArray& bytes, const Shape& shape, ElementType type) {
    const auto memory = allocateArray(shape, type);
    const Index size = elementCount(shape) * static_cast<Index>(bytesOf(type));
    if (bytes.size() < size)
        throw Error("the program wrote too little");
    std::memcpy(memory.get(), bytes.constData(), size);
    bytes.remove(0, size);
    return {shape, type, memory};
}

/// One main function of all the calls, each in a block of its own.
QByteArray programOf(const QStringList& calls) {
    QStringList includes{"#include <stdio.h>"};
    QStringList body;
    for (const QString& line : ("{\n" + calls.join("}\n{\n") + "}").split('\n'))
        (line.startsWith("#include") ? includes : body).append(line);
    includes.removeDuplicates();
    return (includes.join('\n') + "\nint main(void) {\n" + body.join('\n') + "\nreturn 0;\n}\n").toUtf8();
}

double allowedError(const Transform& transform) {
    return transform.precision == Precision::Single ? 1e-5 : 1e-13;
}

Experiment experimentOf(Kind kind, const Shape& shape, std::string_view signal = "random:seed=2") {
    return {.signal = Signal{SignalSpec::parse(signal)}, .transform = Transform::of(kind, shape)};
}

} // namespace

class TeachingTest : public QObject {
    Q_OBJECT

private slots:
    void freeNumbersEqualTheSamples() {
        for (const Kind kind : {Kind::R2C, Kind::C2C})
            for (const Transform& transform : transformsOf(kind)) {
                const Symmetry symmetry(transform, true);
                std::array<Index, 4> counted{};
                Position bin(transform.shape.size());
                do {
                    const Position partner = conjugatePartner(bin, transform);
                    const BinRole role = symmetry.roleOf(bin);
                    ++counted.at(static_cast<std::size_t>(role));
                    QCOMPARE(freeNumbersOf(role) + freeNumbersOf(symmetry.roleOf(partner)), 2);
                    QCOMPARE(role == BinRole::Real, bin == partner);
                    QCOMPARE(role == BinRole::Implied, !contains(transform.outputShape(), bin));
                } while (advance(bin, transform.shape));
                for (std::size_t role = 0; role < counted.size(); ++role)
                    QCOMPARE(symmetry.count(static_cast<BinRole>(role)), counted.at(role));
                QCOMPARE(symmetry.freeNumbers(), elementCount(transform.shape));
                QCOMPARE(Symmetry(transform, false).freeNumbers(), 2 * elementCount(transform.shape));
            }
    }

    void eachNumberIsWhereTheLayoutPutsIt() {
        for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R})
            for (const Transform& transform : transformsOf(kind))
                for (const Layout layout : BufferMap::layoutsOf(transform))
                    for (const Order order : {Order::RowMajor, Order::ColumnMajor}) {
                        const BufferMap map(transform, layout, order);
                        for (Index number = 0; number < map.numbers(); ++number) {
                            const Slot slot = map.slotOf(number);
                            if (slot.part == Slot::Part::Padding)
                                continue;
                            const BufferMap::Place place = map.placeOf(slot.bin);
                            QVERIFY(!place.mirrored);
                            QCOMPARE(slot.part == Slot::Part::Imaginary ? place.imaginary : place.real, number);
                        }
                    }
    }

    void aBufferReadAsItselfIsUnchanged() {
        std::mt19937 random(1);
        for (const Transform& transform : transformsOf(Kind::R2C)) {
            Transform full = transform;
            full.kind = Kind::C2C;
            const Array signal = test::randomArray(transform.shape, ElementType::Float64, random);
            const Array spectrum = test::directDft(full, converted(signal, ElementType::Complex128));
            for (const Layout layout : BufferMap::layoutsOf(transform)) {
                const BufferMap map(transform, layout, Order::ColumnMajor);
                QVERIFY(test::relativeError(readAs(spectrum, map, map).values, spectrum) < 1e-14);
            }
        }
    }

    void misreadingShears() {
        const Transform transform = Transform::of(Kind::C2R, {2, 3});
        const Array signal = arrayOf<double>({2, 3}, {1, 2, 3, 4, 5, 6});
        const BufferMap dense(transform, Layout::Natural, Order::RowMajor);
        const BufferMap padded(transform, Layout::Padded, Order::RowMajor);
        const auto seen = [&](const BufferMap& writer, const BufferMap& reader) {
            const Dataset read = readAs(signal, writer, reader);
            std::string text;
            for (Index i = 0; i < 6; ++i)
                text += read.isMissing(i) ? "?" : fmt::format("{}", read.values.at(i).real());
            return text;
        };
        QCOMPARE(seen(dense, padded), "12356?");
        QCOMPARE(seen(padded, dense), "123?45");
        QCOMPARE(seen(dense, {transform, Layout::Natural, Order::ColumnMajor}), "135246");
    }

    void theFftwCallGivesOurResult() {
        std::mt19937 random(2);
        QStringList calls;
        QByteArray inputs;
        std::vector<Array> expected;
        for (const Transform& transform : plannedTransforms()) {
            const Array input = validInput(transform, random);
            const Array in = resized(input, bufferShape(transform, input.shape(), !input.isComplex()));
            const Shape out = bufferShape(transform, transform.outputShape(), transform.kind == Kind::C2R);
            inputs += bytesIn(in);
            expected.push_back(engine(engines::fftw).run(transform, input).values);
            calls.append(
                QString::fromStdString(planCall(transform, Library::Fftw))
                    .replace("/* Fill in", QString("if (!fread(in, %1, 1, stdin)) return 1; /*").arg(in.bytes().size()))
                    .replace("/* Use out", QString("fwrite(out, sizeof *out, %1, stdout); /*").arg(elementCount(out))));
        }
        const QTemporaryDir folder;
        outputOf(FFTI_C_COMPILER,
                 {"-xc", "-", "-std=c99", "-Wall", "-Werror", "-o", folder.filePath("calls"), "-lfftw3", "-lfftw3f"},
                 programOf(calls));
        QByteArray results = outputOf(folder.filePath("calls"), {}, inputs);
        for (std::size_t i = 0; const Transform& transform : plannedTransforms()) {
            const Shape out = bufferShape(transform, transform.outputShape(), transform.kind == Kind::C2R);
            const Array result = resized(takeArray(results, out, transform.outputType()), transform.outputShape());
            QVERIFY2(test::relativeError(result, expected[i++]) < allowedError(transform),
                     transform.describe().c_str());
        }
    }

    void theCufftCallCompiles() {
#ifdef FFTI_CUDA_INCLUDES
        QStringList calls;
        for (const Transform& transform : plannedTransforms())
            calls.append(QString::fromStdString(planCall(transform, Library::Cufft)));
        QStringList arguments{"-xc", "-", "-Wall", "-Werror", "-fsyntax-only"};
        for (const QString& folder : QString(FFTI_CUDA_INCLUDES).split(':'))
            arguments << "-isystem" << folder;
        QCOMPARE(outputOf(FFTI_C_COMPILER, arguments, programOf(calls)), "");
#else
        QSKIP("The CUDA toolkit's headers aren't installed.");
#endif
    }

    void theNumpyCallGivesOurResult() {
        const QString python = "/usr/bin/python3";
        if (QProcess::execute(python, {"-c", "import numpy"}) != 0)
            QSKIP("NumPy isn't installed.");
        std::mt19937 random(4);
        QString script = "import sys\n";
        std::vector<Array> expected;
        for (const Transform& transform : plannedTransforms()) {
            const Array input = validInput(transform, random);
            expected.push_back(test::directDft(transform, input));
            script += QString::fromStdString(planCall(transform, Library::Numpy))
                          .replace("# Fill x here.",
                                   "x.flat = np.frombuffer(bytes.fromhex('" + bytesIn(input).toHex() + "'), x.dtype)") +
                      "sys.stdout.buffer.write(y.astype(complex).tobytes())\n";
        }
        QByteArray results = outputOf(python, {"-"}, script.toUtf8());
        for (std::size_t i = 0; const Transform& transform : plannedTransforms())
            QVERIFY2(test::relativeError(takeArray(results, transform.outputShape(), ElementType::Complex128),
                                         expected[i++]) < allowedError(transform),
                     transform.describe().c_str());
    }

    void callsFollowEachLibrarysConventions() {
        const auto has = [](Kind kind, const Shape& shape, const Axes& axes, Library library, const char* wanted) {
            Transform transform = Transform::of(kind, shape);
            transform.axes = axes;
            return QString::fromStdString(planCall(transform, library)).simplified().contains(wanted);
        };
        QVERIFY(has(Kind::R2C, {5, 6}, {0, 1}, Library::Cufft, "cufftPlan2d(&plan, 5, 6, CUFFT_D2Z)"));
        QVERIFY(has(Kind::R2C, {5, 6}, {1}, Library::Cufft, "inembed, 1, 6, /* stride, distance */ onembed, 1, 4,"));
        QVERIFY(has(Kind::R2C, {5, 6}, {0}, Library::Cufft, "inembed, 6, 1, /* stride, distance */ onembed, 6, 1,"));
        QVERIFY(has(Kind::R2C, {3, 4, 6}, {0, 2}, Library::Cufft, "inembed[] = {3, 24}; int onembed[] = {3, 16};"));
        QVERIFY(has(Kind::C2C, {3, 4, 6}, {1}, Library::Cufft, "transpose to the axis order (0, 2, 1)"));
        QVERIFY(has(Kind::C2R, {5, 6}, {0, 1}, Library::Matlab, "y = ifftn(x, 'symmetric') * 30;"));
        QVERIFY(has(Kind::R2C, {5, 6}, {1}, Library::Matlab, "y = fft(x, [], 2);"));
        QVERIFY(
            has(Kind::C2R, {5, 6}, {0, 1}, Library::Julia, "zeros(ComplexF64, 3, 6) plan = plan_irfft(x, 5, (1, 2))"));
        QVERIFY(
            has(Kind::C2R, {5, 6}, {1, 0}, Library::Julia, "zeros(ComplexF64, 3, 6) plan = plan_irfft(x, 5, (1, 2))"));
    }

    void aTiedBinAddsItsWaveToTheSignal() {
        for (const Kind kind : {Kind::R2C, Kind::C2C})
            for (Transform transform : transformsOf(kind)) {
                transform.norm = static_cast<Norm>(elementCount(transform.shape) % 4);
                const Experiment before{.signal = Signal{SignalSpec::parse("impulse:amp=3")}, .transform = transform};
                // The last bin of a real transform lies in the half that isn't stored.
                const Position bin = positionOf(elementCount(transform.shape) - 1, transform.shape);
                const bool real = conjugatePartner(bin, transform) == bin;
                const Experiment edited = withBin(before, {}, SideId::A, bin, {2, -1}, true).experiment;
                const Array signal = converted(evaluate(edited)->a.values(), ElementType::Complex128);

                Transform full = transform;
                full.kind = Kind::C2C;
                const Array old =
                    test::directDft(full, converted(evaluate(before)->input->values, ElementType::Complex128));
                const Array spectrum = test::directDft(full, signal);
                Position cell(bin.size());
                do {
                    const Complex wanted = cell == bin                                ? Complex(2, real ? 0 : -1)
                                           : cell == conjugatePartner(bin, transform) ? Complex(2, 1)
                                                                                      : old.at(cell);
                    QVERIFY2(std::abs(spectrum.at(cell) - wanted) < 1e-12, transform.describe().c_str());
                } while (advance(cell, transform.shape));
            }
    }

    void anUntiedBinBreaksTheSymmetry() {
        const Experiment before = experimentOf(Kind::R2C, {4, 6});
        const auto onEdge = evaluate(withBin(before, {}, SideId::A, {1, 3}, 9, false).experiment);
        QCOMPARE(onEdge->transform().kind, Kind::C2R);
        QCOMPARE(onEdge->hermitian->brokenBins, (std::vector<Index>{7, 15}));

        const auto inside = evaluate(withBin(before, {}, SideId::A, {1, 1}, 9, false).experiment);
        QCOMPARE(inside->transform().kind, Kind::C2C);
        QCOMPARE(inside->input->values.at(Position{1, 1}), Complex(9));
        QCOMPARE(inside->input->values.at(Position{3, 5}), std::conj(evaluate(before)->a.values().at(Position{1, 1})));
    }

    void aStrokeFillsTheSamplesBetweenItsEnds() {
        const Experiment before = experimentOf(Kind::C2R, {8}, "impulse:amp=5");
        const auto drawn = evaluate(withStrokes(before, {}, SideId::A, std::array{Stroke{{4}, {1}, 3, 0}}).experiment);
        QCOMPARE(drawn->transform().kind, Kind::R2C);
        QVERIFY(test::relativeError(drawn->input->values, arrayOf<double>({8}, {5, 0, 1, 2, 3, 5, 5, 5})) < 1e-15);
        QVERIFY(std::abs(drawn->a.values().at(0) - 26.0 / 8) < 1e-14);
        QVERIFY_THROWS_EXCEPTION(Error,
                                 withStrokes(before, {}, SideId::A, std::array{Stroke{{1}, {1}, {0, 1}, {0, 1}}}));
    }

    void ownResultsWithNoSignalCanBeEdited() {
        const OwnResult own{{arrayOf<Complex>({3}, {4, 0, 0}), "mine", {}}};
        const Experiment before{.transform = Transform::of(Kind::R2C, {4}), .a = {own}, .b = {own}};
        const auto drawn = evaluate(withStrokes(before, {}, SideId::B, std::array{Stroke{{2}, {2}, 7, 7}}).experiment);
        QVERIFY(test::relativeError(drawn->input->values, arrayOf<double>({4}, {1, 1, 7, 1})) < 1e-15);
        const EditOutcome turned = withResultAsInput(before, {}, SideId::B);
        QVERIFY(!turned.note.empty());
        QVERIFY(test::relativeError(evaluate(turned.experiment)->b.values(), arrayOf<double>({4}, {4, 4, 4, 4})) <
                1e-15);
    }

    void valuesAreTypedAsConsolesPrintThem() {
        QCOMPARE(parseValue("2"), Complex(2));
        QCOMPARE(parseValue("9+4i"), Complex(9, 4));
        QCOMPARE(parseValue("1.5 - 2j"), Complex(1.5, -2));
        QCOMPARE(parseValue("-3i"), Complex(0, -3));
        QCOMPARE(parseValue("1e-30"), Complex(1e-30));
        for (const char* bad : {"", "two", "1 2 3"})
            QVERIFY_THROWS_EXCEPTION(Error, parseValue(bad));
    }
};

} // namespace ffti

QTEST_GUILESS_MAIN(ffti::TeachingTest)
#include "teaching_test.moc"
