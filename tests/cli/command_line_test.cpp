#include "core/array/operations.h"
#include "core/io/read.h"
#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& arguments, const QByteArray& input = {}, const QString& before = {}) {
        return runProgram(folder_.path(), QProcess::splitCommand(arguments), input, before);
    }

    std::string path(const char* name) const { return folder_.filePath(name).toStdString(); }

    QTemporaryDir folder_;
    Array x_;

private slots:
    void initTestCase() {
        std::mt19937 random(4);
        x_ = randomArray({6, 10}, ElementType::Float64, random);
        writeArray(path("x.npy"), x_);
        writeArray(path("z.npy"), randomArray({6, 6}, ElementType::Complex64, random));
        writeArray(path("full.npy"), directDft(Transform::of(Kind::C2C, {6, 10}), x_));
        writeArray(path("half.npy"), directDft(Transform::of(Kind::R2C, {6, 10}), x_));
        writeArray(path("scaled.npy"), scaled(directDft(Transform::of(Kind::R2C, {6, 10}), x_), 1.0 / 60));
    }

    void stepsRunInTheOrderGiven() {
        const auto result = [&](const QString& options) {
            const Outcome outcome = run("run --out stepped.npy " + options);
            return outcome.status == 0 ? readArray(path("stepped.npy")).dataset.values
                                       : throw Error("{}", options.toStdString());
        };
        const auto equals = [](const Array& array, const std::vector<double>& values) {
            return relativeError(array, arrayOf<double>({std::ssize(values)}, values)) < 1e-14;
        };
        const QString flat = "--signal impulse:amp=3 --shape 8 --sample-rate 800 ";
        QVERIFY(equals(result(flat + "--filter lowpass:cutoff=200Hz --erase 1"), {3, 0, 3, 0, 0}));
        QVERIFY(equals(result(flat + "--keep phase --filter lowpass:cutoff=0.25"), {1, 1, 1, 0, 0}));
        QVERIFY(equals(result(flat + "--filter lowpass:cutoff=0.25 --keep phase"), {1, 1, 1, 1, 1}));
        QVERIFY(equals(
            result("--signal formula:n --shape 9 --segment 2:5 --pad 2 --convolve signal:box:width=2 --round-trip"),
            {2, 5, 7, 4, 0, 0}));
        QVERIFY(relativeError(result("--input x.npy --keep magnitude --phase-from x.npy --round-trip"), x_) < 1e-14);
        QCOMPARE(run("compare --input x.npy --filter highpass:cutoff=0.2 --keep phase").status, 0);
    }

    void eachChannelOfARecordingIsFilteredAlone() {
        // Each channel is a constant and a tone at the Nyquist frequency, of sizes of its own.
        writeArray(path("two.wav"), arrayOf<double>({4, 2}, {3, 9, -1, 1, 3, 9, -1, 1}), 8000);
        QCOMPARE(run("run --input two.wav --filter lowpass:cutoff=100Hz --round-trip --out clean.wav").status, 0);
        const FoundArray clean = readArray(path("clean.wav"));
        QCOMPARE(clean.sampleRate, 8000.0);
        QVERIFY(relativeError(clean.dataset.values, arrayOf<double>({4, 2}, {1, 5, 1, 5, 1, 5, 1, 5})) < 1e-6);
    }

    void runSaysWhatIsAmiss_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* options, int status, const char* message) {
            QTest::newRow(options) << options << status << message;
        };
        row("--signal random --shape 6x10 --phase-from x.npy", 0, "");
        row("--signal random --shape 3x6x10 --axes 1,2 --convolve x.npy", 0, "");
        row("--signal random --shape 6x8 --phase-from x.npy", 0, "is cropped at");
        row("--signal random --shape 8x8 --phase-from x.npy", 0, "cropped and padded");
        row("--signal random --shape 6x12 --convolve x.npy", 0, "is padded");
        row("--input x.npy --filter lowpass:cutoff=0.7", 0, "");
        row("--input x.npy --filter lowpass:cutoff=500", 2, "500Hz");
        row("--input x.npy --sample-rate 8000 --filter notch:low=0:high=52", 2, "ends in Hz");
        row("--signal formula:sin(n)/n --shape 8", 0, "NaN");
        row("--input x.npy --out spectrum.png", 2, "real matrix");
    }
    void runSaysWhatIsAmiss() {
        QFETCH(QString, options);
        QFETCH(int, status);
        QFETCH(QString, message);
        const Outcome outcome = run("run " + options);
        QCOMPARE(outcome.status, status);
        QVERIFY2(message.isEmpty() ? outcome.error.isEmpty() : outcome.error.contains(message),
                 qPrintable(outcome.error));
    }

    void aMatrixComesBackAsAGreyPicture() {
        const auto isShownAs = [&](const std::vector<double>& values, const std::vector<double>& levels) {
            writeArray(path("matrix.npy"), arrayOf<double>({2, 3}, values));
            return run("run --input matrix.npy --round-trip --out back.png").status == 0 &&
                   relativeError(readArray(path("back.png")).dataset.values, arrayOf<double>({2, 3}, levels)) == 0;
        };
        QVERIFY(isShownAs({0, 20, 30, 40, 50, 200}, {0, 20, 30, 40, 50, 200}));
        QVERIFY(isShownAs({-2, -1, 0, 1, 2, 3}, {0, 51, 102, 153, 204, 255}));
    }

    void infoListsTheEngines() {
        QStringList ids;
        for (const auto& engine : run("info --json").json()["engines"].toArray()) {
            ids.append(engine.toObject()["id"].toString());
            QVERIFY(engine.toObject()["available"].isBool() && !engine.toObject()["detail"].toString().isEmpty());
        }
        QCOMPARE(ids, QStringList({"fftw", "cufft", "reference"}));
    }

    void everySubcommandHasHelpWithAnExample() {
        for (const QString name :
             {"info", "read", "run", "compare", "diagnose", "check", "sweep", "verify", "serve", "lessons", "export"}) {
            const Outcome help = run(name + " --help");
            QVERIFY2(help.status == 0 && help.out.contains("Example:\n  fft-inspector " + name) &&
                         help.out.contains("--json"),
                     qPrintable(name));
        }
    }

    void runsTheTransformThatIsMeant_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<Transform>("meant");
        const Shape shape{6, 10};
        QTest::newRow("default") << "" << Transform::of(Kind::R2C, shape);
        QTest::newRow("in place") << "--in-place --norm ortho"
                                  << Transform{Kind::R2C, shape, {0, 1}, Direction::Forward, Norm::Ortho};
        QTest::newRow("inverse") << "--inverse" << Transform{Kind::C2C, shape, {0, 1}, Direction::Inverse};
        QTest::newRow("batch") << "--axes 0 --engine reference" << Transform{Kind::R2C, shape, {0}};
        QTest::newRow("columns") << "--like matlab.fft" << Transform{Kind::C2C, shape, {0}};
        QTest::newRow("rows") << "--like np.fft.ifft"
                              << Transform{Kind::C2C, shape, {1}, Direction::Inverse, Norm::Backward};
        QTest::newRow("first halved") << "--like julia.rfft" << Transform{Kind::R2C, shape, {1, 0}};
        QTest::newRow("overridden") << "--like numpy.rfftn --norm forward"
                                    << Transform{Kind::R2C, shape, {0, 1}, Direction::Forward, Norm::Forward};
    }
    void runsTheTransformThatIsMeant() {
        QFETCH(QString, options);
        QFETCH(Transform, meant);
        QCOMPARE(run("run --input x.npy --out y.npy " + options).status, 0);
        const Array saved = readArray(path("y.npy")).dataset.values;
        QVERIFY(relativeError(saved, directDft(meant, x_)) < 1e-15);
        const Array printed =
            readBytes(run("run --input x.npy " + options).out.toStdString(), "printed").at(0).dataset.values;
        QCOMPARE(relativeError(printed, saved), 0);
    }

    void takesTheEvenLengthWithAWarning() {
        const Outcome outcome = run("run --input half.npy --kind c2r --norm backward --out y.npy");
        QVERIFY(outcome.error.contains("--shape 6x11"));
        QVERIFY(relativeError(readArray(path("y.npy")).dataset.values, x_) < 1e-15);
    }

    void givesVerdicts_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("engines") << "compare --input z.npy"
                                 << "agree";
        QTest::newRow("generated") << "compare --signal cosine:k=3,5+random:amp=1e-3 --shape 9x16 --precision single"
                                   << "agree";
        QTest::newRow("right") << "diagnose --input x.npy --observed half.npy"
                               << "agree";
        QTest::newRow("scaled") << "diagnose --input x.npy --observed scaled.npy"
                                << "explained";
        QTest::newRow("declared scale") << "diagnose --input x.npy --observed scaled.npy --observed-norm forward"
                                        << "agree";
        QTest::newRow("full beside half")
            << "diagnose --expected full.npy --expected-layout full --observed half.npy --kind r2c"
            << "agree";
        QTest::newRow("two results") << "diagnose --expected half.npy --observed scaled.npy --kind r2c"
                                     << "explained";
        QTest::newRow("unrelated") << "diagnose --input x.npy --observed z.npy"
                                   << "unexplained";
    }
    void givesVerdicts() {
        QFETCH(QString, arguments);
        QFETCH(QString, verdict);
        const Outcome outcome = run(arguments + " --json");
        const QJsonObject json = outcome.json();
        QCOMPARE(json["verdict"].toString(), verdict);
        QCOMPARE(outcome.status, verdict == "agree" ? 0 : 1);
        QVERIFY(json["explanations"].isArray() && json["warnings"].isArray() && json["compared"].toInt() > 0);
        QCOMPARE(json["error"].toDouble() <= json["tolerance"].toDouble(), verdict == "agree");
        QVERIFY(run(arguments).out.contains("Verdict: " + verdict));
    }

    void blamesTheExpectedSideWhenItIsTheWrongOne() {
        const QJsonObject json = run("diagnose --input x.npy --expected scaled.npy --observed half.npy --json").json();
        QCOMPARE(json["suspect"].toString(), "a");
        QCOMPARE(json["explanations"][0]["causes"].toArray(), QJsonArray{"scale"});
    }

    void readsStandardInput() {
        QCOMPARE(
            run("diagnose --signal impulse:at=1 --shape 4 --kind c2c --observed -", "[1.+0.j, 0.-1.j, -1.+0.j, 0.+1.j]")
                .status,
            0);
    }

    void refusesInOneLine_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* arguments, const char* cause) {
            QTest::newRow(arguments) << arguments << cause;
        };
        row("transmogrify", "neither a subcommand nor a file");
        row("x.npy", "no display");
        row("run --frobnicate", "frobnicate");
        row("run", "no signal");
        row("run --input absent.npy", "absent.npy");
        row("run --signal cosine", "--shape");
        row("run --signal cosine --shape 0x4", "below 1");
        row("run --signal cosine --shape 2x2x2x2x2x2x2x2x2", "limit is 8");
        row("run --signal cosine --shape 99999999999x99999999999", "too large");
        row("run --signal wobble --shape 4", "wobble");
        row("run --signal cosine:k=1,2,3 --shape 4x4", "one for each axis");
        row("run --input x.npy --axes 2", "no axis 2");
        row("run --input x.npy --axes 1,1", "twice");
        row("run --input x.npy --shape 7x7", "6x10");
        row("run --input z.npy --kind r2c", "complex");
        row("run --input x.npy --engine mkl", "mkl");
        row("run --input x.npy --like numpy.dct", "numpy.rfftn");
        row("run --input x.npy --out no/such/folder.npy", "folder.npy");
        row("compare --input x.npy stray", "stray");
        row("diagnose --input x.npy", "--observed");
    }
    void refusesInOneLine() {
        QFETCH(QString, arguments);
        QFETCH(QString, cause);
        const Outcome outcome = run(arguments);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.error.contains(cause) && outcome.error.count('\n') == 1, qPrintable(outcome.error));
        QCOMPARE(outcome.out, "");
    }

    void neverSubstitutesForCufft() {
        const Outcome outcome = run("compare --input x.npy --b cufft", {}, "export CUDA_VISIBLE_DEVICES=;");
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.error.contains("cuFFT can't run"), qPrintable(outcome.error));
    }

    void refusesWhatAUlimitWontAllow_data() {
        QTest::addColumn<QString>("arguments");
        QTest::newRow("arrays") << "compare --signal random --shape 8192x8192 --b reference";
        QTest::newRow("FFTW's workspace") << "run --signal random --shape 9999991 --kind c2c --out y.npy";
        QTest::newRow("figure") << "export --signal random --shape 8 --b reference --size 20000x20000 --out y.png";
    }
    void refusesWhatAUlimitWontAllow() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("the address sanitizer can't start under a limit on address space");
#endif
        QFETCH(QString, arguments);
        const Outcome outcome = run(arguments, {}, "ulimit -v 1200000;");
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.error.contains("it needs") && outcome.error.contains("is available"),
                 qPrintable(outcome.error));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
