#include "core/array/operations.h"
#include "core/experiment/call_edits.h"
#include "core/experiment/comparison.h"
#include "core/io/write.h"
#include "core/support/text.h"
#include "tests/support/error_message.h"
#include "tests/support/program.h"
#include "tests/support/test_data.h"

#include <QFile>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

#include <numbers>

using namespace ffti;
using namespace ffti::test;

namespace {

/// "x complex 2x3 1 0 ..."
Array parsedArray(const QString& line) {
    const QStringList words = line.split(' ');
    std::vector<double> parts;
    for (const QString& word : words.mid(3))
        parts.push_back(parseNumber(word.toStdString(), "a value"));
    const ElementType type = words[1] == "complex" ? ElementType::Complex128 : ElementType::Float64;
    return arrayOf<double>({std::ssize(parts)}, parts).reinterpreted(parseShape(words[2].toStdString()), type);
}

// CMSIS-DSP and vDSP aren't packaged, so their results are built from their manuals, for the ramp 0, 1, 2, ...
constexpr Index rampLength = 32;

Complex rampBin(Index k) {
    constexpr double half = rampLength / 2.0;
    if (k == 0)
        return half * (rampLength - 1);
    return {-half, half / std::tan(std::numbers::pi * static_cast<double>(k) / rampLength)};
}

template <typename T, typename Value>
Array rowOf(Index length, Value value) {
    ArrayBuilder<T> row({length});
    for (Index i = 0; i < length; ++i)
        row[i] = static_cast<T>(value(i));
    return row.finish();
}

Array ramp() {
    return rowOf<double>(rampLength, [](Index i) { return i; });
}

/// Pairs of parts, with the last bin in place of the first one's imaginary part.
Array rampPairs() {
    const Complex edges(rampBin(0).real(), rampBin(rampLength / 2).real());
    return rowOf<Complex>(rampLength / 2, [&](Index k) { return k == 0 ? edges : rampBin(k); });
}

Array packedRamp() {
    return rampPairs().reinterpreted({rampLength}, ElementType::Float64);
}

Array splitRampSpectrum() {
    return rowOf<double>(2 * rampLength,
                         [](Index i) { return i < rampLength ? rampBin(i).real() : rampBin(i - rampLength).imag(); });
}

Experiment experimentOf(const Array& x, const Array& y) {
    return {.signal = Signal{Dataset{x}},
            .transform = Transform::of(x.isComplex() ? Kind::C2C : Kind::R2C, x.shape()),
            .a = {engines::reference},
            .b = {OwnResult{{y}}}};
}

} // namespace

class LikeTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    /// The verdict, or else the error. Each array is given as the option of its name.
    QString verdictOf(const QString& like, const std::map<QString, Array>& arrays) {
        QStringList arguments = ("diagnose --json --like " + like).split(' ');
        for (const auto& [role, array] : arrays) {
            const QString path = folder_.filePath(role + ".npy");
            writeArray(path.toStdString(), array);
            arguments << "--" + role << path;
        }
        const Outcome outcome = runProgram({}, arguments);
        return outcome.json().value("verdict").toString(outcome.error);
    }

    static void addCalls() {
        QTest::addColumn<QString>("like");
        QTest::addColumn<Array>("x");
        QTest::addColumn<Array>("y");
        int count = 0;
        const auto add = [&](const QString& like, const Array& x, const Array& y) {
            QTest::addRow("%d %s", ++count, qPrintable(like)) << like << x << y;
        };

        QFile file(dataPath("libraries/calls.txt"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const QString& block : QString(file.readAll()).split("\n\n").mid(1)) {
            const QStringList lines = block.split('\n');
            add(lines[0], parsedArray(lines[1]), parsedArray(lines[2]));
        }

        const Array complexRamp = converted(ramp(), ElementType::Complex128);
        const Array spectrum = rowOf<Complex>(rampLength, rampBin);
        add("cmsis.arm_cfft_f32", complexRamp, spectrum);
        add("cmsis.cfft_f64 --inverse", spectrum, complexRamp);
        add("cmsis.rfft_fast", ramp(), packedRamp());
        add("cmsis.arm_rfft_fast_f64", ramp(), rampPairs());
        add("cmsis.rifft_fast", packedRamp(), ramp());
        add("cmsis.rfft_fast_f64 --kind c2r", rampPairs(), ramp());
        add("vdsp.fft_zip", complexRamp, splitRampSpectrum());
        add("vdsp.vDSP_fft_zopD", complexRamp, spectrum);
        add("vdsp.fft_zip --inverse", spectrum, scaled(complexRamp, rampLength));
        add("vdsp.fft_zrip", ramp(), scaled(packedRamp(), 2));
        add("vdsp.fft_zripD", ramp(), scaled(rampPairs(), 2));
        add("vdsp.ifft_zrip", scaled(rampPairs(), 2), scaled(ramp(), 2 * rampLength));
    }

private slots:
    void aLibrarysOwnResultAgrees_data() { addCalls(); }

    void aLibrarysOwnResultAgrees() {
        QFETCH(QString, like);
        QFETCH(Array, x);
        QFETCH(Array, y);
        QCOMPARE(verdictOf(like, {{"input", x}, {"observed", y}}), "agree");
        VERIFY_CONTAINS(verdictOf(like, {{"input", x}, {"observed", scaled(y, 2)}}), "explained");
    }

    void theEditMakesItAgreeToo_data() { addCalls(); }

    void theEditMakesItAgreeToo() {
        QFETCH(QString, like);
        QFETCH(Array, x);
        QFETCH(Array, y);
        if (like.contains(' '))
            return;
        Experiment experiment = experimentOf(x, y);
        // Choosing a call again changes nothing.
        for (int time = 0; time < 2; ++time) {
            applyCallPreset(experiment, findCallPreset(like.toStdString()));
            const ErrorNorms norms = evaluate(experiment)->norms;
            QCOMPARE(norms.compared, elementCount(experiment.transform.outputShape()));
            QVERIFY(norms.relativeL2 < 1e-6);
        }
    }

    void aLayoutGoesWithItsCall() {
        Experiment experiment = experimentOf(ramp(), packedRamp());
        Storage& storage = std::get<OwnResult>(experiment.b.source).storage;
        applyCallPreset(experiment, findCallPreset("vdsp.fft_zrip"));
        QCOMPARE(storage, (Storage{.layout = Layout::Perm, .scale = 2}));
        applyCallPreset(experiment, findCallPreset("numpy.rfft"));
        QCOMPARE(storage, Storage{});
        storage.layout = Layout::Perm;
        applyCallPreset(experiment, findCallPreset("fftw.r2c"));
        QCOMPARE(storage.layout, Layout::Perm);
    }

    void optionsOverrideTheCallsStorage() {
        const std::map<QString, Array> arrays{{"input", ramp()}, {"observed", packedRamp()}};
        QCOMPARE(verdictOf("vdsp.fft_zrip", arrays), "explained");
        QCOMPARE(verdictOf("vdsp.fft_zrip --observed-scale 1", arrays), "agree");
        VERIFY_CONTAINS(verdictOf("gsl.real", arrays), "explained");
        QCOMPARE(verdictOf("gsl.real --observed-layout perm", arrays), "agree");
    }

    void complexBinsAreTakenAsTheyAre() {
        const Array half = rowOf<Complex>(halfLength(rampLength), rampBin);
        const Array doubled = scaled(packedRamp(), 2);
        QCOMPARE(verdictOf("scipy.fftpack.rfft", {{"input", ramp()}, {"observed", half}}), "agree");
        QCOMPARE(verdictOf("cmsis.rifft_fast", {{"input", half}, {"observed", ramp()}}), "agree");
        QCOMPARE(verdictOf("vdsp.fft_zrip", {{"expected", half}, {"observed", doubled}}), "agree");
        QCOMPARE(verdictOf("vdsp.fft_zrip", {{"expected", doubled}, {"observed", half}}), "agree");
    }

    void aPackedInputOfTheWrongSizeIsRefused() {
        VERIFY_CONTAINS(verdictOf("cmsis.rifft_fast --shape 64", {{"input", packedRamp()}, {"observed", ramp()}}),
                        "takes a packed spectrum of 64 real values");
    }
};

QTEST_GUILESS_MAIN(LikeTest)
#include "like_test.moc"
