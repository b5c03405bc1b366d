#include "core/array/operations.h"
#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "tests/support/program.h"

#include <QFile>
#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

namespace {

QStringList idsIn(const QJsonValue& entries) {
    QStringList ids;
    for (const auto& entry : entries.toArray())
        ids.append(entry.toObject()["id"].toString());
    return ids;
}

/// The first explanation's causes, sorted and joined by '+', or else the verdict.
QString answerIn(const QJsonObject& json) {
    QStringList causes = json["explanations"][0]["causes"].toVariant().toStringList();
    causes.sort();
    return causes.isEmpty() ? json["verdict"].toString() : causes.join('+');
}

} // namespace

/// What the options of a verdict change, and what is made of those that are left out.
class VerdictsTest : public QObject {
    Q_OBJECT

    Outcome diagnose(const QString& arguments, const QString& before = {}) {
        return runProgram(folder_.path(), QProcess::splitCommand("diagnose " + arguments), {}, before);
    }

    void save(const char* name, const Array& array) { writeArray(folder_.filePath(name).toStdString(), array); }

    void type(const char* name, const QByteArray& text) {
        QFile file(folder_.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

    QTemporaryDir folder_;

private slots:
    void initTestCase() {
        std::mt19937 random(8);
        const Array x = randomArray({6, 10}, ElementType::Float64, random);
        const Array full = directDft(Transform::of(Kind::C2C, {6, 10}), x);
        save("x.npy", x);
        save("full.npy", full);
        save("flat.npy", full.reshaped({60}));
        save("turned.npy", full.reshaped({10, 6}));
        save("start.npy", resized(full.reshaped({60}), {20}));
        save("close.npy", scaled(full, 1.001));

        const Array z = randomArray({12}, ElementType::Complex128, random);
        std::vector<double> pairs;
        for (const Complex value : z.values<Complex>())
            pairs.insert(pairs.end(), {value.real(), value.imag()});
        save("pairs.npy", arrayOf<double>({12, 2}, pairs));
        save("of-pairs.npy", directDft(Transform::of(Kind::C2C, {12}), z));

        const Array w = randomArray({6, 10}, ElementType::Complex128, random);
        save("rows.npy", directDft({Kind::C2C, {6, 10}, {1}}, w));
        save("columns.npy", directDft({Kind::C2C, {6, 10}, {0}}, w));

        type("ramp.txt", "1 2 3 4");
        type("real-parts.txt", "[10, -2, -2, -2]");
        type("tenths.txt", "0.3 0.1 0.2 0.4");
        type("coarse.txt", "[1+0j, 0+0j, 0+0j, 0+0j]");
    }

    void judges_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const char* arguments, const char* answer, const char* warning = "") {
            QTest::newRow(name) << arguments << answer << warning;
        };
        row("a part", "--input x.npy --observed start.npy --kind c2c", "agree", "partial");
        row("a part, strictly", "--input x.npy --observed start.npy --kind c2c --strict", "truncated");
        row("real parts", "--input ramp.txt --observed real-parts.txt --kind c2c", "agree", "partial");
        row("real parts, strictly", "--input ramp.txt --observed real-parts.txt --kind c2c --strict",
            "complex-layout+truncated");
        row("a flat list, strictly", "--input x.npy --observed flat.npy --kind c2c --strict", "agree");
        row("another shape", "--input x.npy --observed turned.npy --kind c2c", "agree", "other-shape");
        row("another shape, strictly", "--input x.npy --observed turned.npy --kind c2c --strict", "shape");
        row("within a tolerance", "--input x.npy --observed close.npy --kind c2c --tolerance 2e-3", "agree");
        row("beyond a tolerance", "--input x.npy --observed close.npy --kind c2c --tolerance 1e-5", "scale");
        row("digits too coarse", "--input tenths.txt --observed coarse.txt --kind c2c", "unexplained", "few-digits");
        row("a full spectrum of reals", "--input x.npy --observed full.npy", "agree", "guess");
        row("a full spectrum for r2c", "--input x.npy --observed full.npy --kind r2c", "half-spectrum");
        row("pairs", "--input pairs.npy --observed of-pairs.npy", "agree", "guess");
        row("two results, over other axes", "--expected rows.npy --observed columns.npy", "axes", "guess");
    }

    void judges() {
        QFETCH(QString, arguments);
        QFETCH(QString, answer);
        QFETCH(QString, warning);
        const Outcome outcome = diagnose(arguments + " --json");
        QCOMPARE(answerIn(outcome.json()), answer);
        QCOMPARE(outcome.status, answer == "agree" ? 0 : 1);
        QVERIFY2(warning.isEmpty() || idsIn(outcome.json()["warnings"]).contains(warning), qPrintable(outcome.out));
        QVERIFY(outcome.json()["observations"].isArray());
    }

    void refusesAToleranceThatMeansNothing() {
        for (const QString tolerance : {"0", "-1", "0.5", "nan", "loose"}) {
            const Outcome outcome = diagnose("--input x.npy --observed full.npy --tolerance=" + tolerance);
            QCOMPARE(outcome.status, 2);
            QVERIFY2(outcome.error.contains("--tolerance"), qPrintable(outcome.error));
        }
    }

    void wordsTheFixForTheLibraryThatIsKnown() {
        const auto fixWith = [&](const QString& options) {
            const QJsonObject json = diagnose("--input x.npy --observed close.npy --json " + options).json();
            return json["explanations"][0]["fix"].toString();
        };
        const QString generic = fixWith("--kind c2c");
        QVERIFY2(!generic.isEmpty() && !generic.contains('`'), qPrintable(generic));
        QVERIFY(fixWith("--like numpy.fft2").contains("np.fft.fftn("));
        QCOMPARE(fixWith("--like numpy.fft2 --fix-for generic").contains("np."), false);
    }
};

QTEST_GUILESS_MAIN(VerdictsTest)
#include "verdicts_test.moc"
