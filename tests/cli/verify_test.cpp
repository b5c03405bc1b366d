#include "tests/support/error_message.h"
#include "tests/support/loopback_sshd.h"
#include "tests/support/program.h"
#include "tests/support/sample_routines.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QProcess>
#include <QTest>

#include <csignal>

using namespace ffti::test;

#define SKIP_WITHOUT_SSHD()                                                                                            \
    if (const QString obstacle = LoopbackSshd::obstacle(); !obstacle.isEmpty())                                        \
    QSKIP(qPrintable(obstacle))

namespace {

/// The first explanation's causes, joined by '+', or else the verdict.
QString findingIn(const QJsonObject& json) {
    const QStringList causes = json["explanations"][0]["causes"].toVariant().toStringList();
    return causes.isEmpty() ? json["verdict"].toString() : causes.join('+');
}

QString inspectorPath() {
    return QCoreApplication::applicationDirPath() + "/fft-inspector";
}

/// A zombie has no program any more.
bool isRunning(const QByteArray& id) {
    return QFile::exists("/proc/" + id.trimmed() + "/exe");
}

} // namespace

/// The user's own code and other machines, through the command line.
class VerifyTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& arguments) { return runProgram(folder_.path(), QProcess::splitCommand(arguments)); }

    QByteArray contentOf(const QString& name) {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QTemporaryDir folder_;

private slots:
    void initTestCase() {
        compileRoutines(folder_.filePath("lib.so"));
        compileRoutines(folder_.filePath("program"), {"-DPROGRAM"});
    }

    void findsTheCauseAndTheSmallestSize_data() {
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("smallest");
        QTest::addColumn<QString>("words");
        const auto row = [](const QString& arguments, const char* finding, const char* smallest, const char* words) {
            const QString whole = arguments.startsWith("--") ? arguments : "--function lib.so:" + arguments;
            QTest::newRow(qPrintable(whole)) << finding << smallest << words;
        };
        row("right --shapes 1..20,97,256", "agree", "", "where FFTW's is");
        row("single --precision single --shapes 2..32", "agree", "", "right at all 31 sizes");
        row("in_place --in-place --shapes 2..9", "agree", "", "in place");
        row("two_axes --like numpy.fft2", "agree", "", "6x10");
        row("real_forward --kind r2c --shapes 1..9", "agree", "", "R2C");
        row("real_inverse --kind c2r --shapes 1..9", "agree", "", "C2R");
        row("packed --like scipy.fftpack.rfft --shapes 2..9", "agree", "", "R2C");
        row("packed_inverse --like scipy.fftpack.irfft --shapes 2..9", "agree", "", "C2R");
        row("q15 --precision q15 --norm forward --shapes 2^1..2^9", "agree", "", "q15");
        row("wipes_input --shapes 4,8", "agree", "", "input-overwritten");
        row("third_twiddle --shapes 2^1..2^8", "twiddle", "8", "from 8 on");
        row("radix_3_sign --shapes 2..30", "twiddle", "9", "");
        // Where 5 is coprime to the rest of the length, this only reorders the values.
        row("radix_5_sign --shapes 5,15,30,100", "twiddle", "5", "");
        row("radix_5_sign --shapes 2..32", "unexplained", "5", "and not at 25, which fails too");
        row("short_constant --shapes 3,30", "twiddle", "3", "is 0.99999965 at");
        row("backwards --shapes 16,64", "sign", "16", "The size 16 confirms it");
        row("backwards --shapes 64", "sign", "64", "this size alone");
        row("single --shapes 4,6,16", "element-type", "4", "with --precision single.");
        row("right --precision single --shapes 4,16", "element-type", "4", "with --precision double.");
        row("real_forward --shapes 4,16,64", "element-type", "4", "with --kind r2c.");
        row("real_inverse --precision single --shapes 16", "element-type", "16", "--kind c2r --precision double.");
        row("normalises --shapes 4,16", "unexplained", "4", "fails only on silence");
        row("flushes --shapes 4,16", "unexplained", "4", "fails only on quiet input");
        row("short_inverse --kind c2r --shapes 17,65", "input-differs", "17", "how the routine reads it");
        row("loses_last --shapes 16,64", "stray-values", "16", "how the routine computes and stores");
        row("overruns_stack --shapes 64", "crash", "64", "was ended by signal");
        row("--command \"./program whole {shape}\" --shapes 9,30", "agree", "", "few-digits");
        row("old_part --shapes 2^1..2^6", "butterfly", "8", "");
        row("coarse_table --shapes 2..30", "twiddle", "6", "only slightly off");
        row("quarter_turn --shapes 2^1..2^6", "butterfly", "4", "i where -i belongs");
        row("short_table --shapes 2..20", "twiddle", "2", "a direct sum");
        row("stored_early --shapes 16,64", "butterfly", "16", "");
        row("last_skipped --shapes 2^1..2^6", "butterfly", "8", "left out of a sum");
        row("turned_twice --shapes 32", "unexplained", "32", "factors from an input to an output are wrong");
        row("wrong_distance --axes 1 --shapes 1x14,4x14", "stride", "4x14", "idist");
        row("radix_3_sign --shapes 4,9,16,27", "twiddle", "9", "right only at powers of two");
        row("backwards --shapes 2..20", "sign", "3", "");
        row("narrow_index --shapes 2048,4096", "index-map", "4096", "place 2048 holds value 0");
        row("shuffled_twice --shapes 64", "unexplained", "64", "factors from an input to an output are wrong");
        row("backwards --shapes 3", "sign", "3", "");
        row("right --norm ortho --shapes 2..20", "scale", "2", "");
        row("sizes_swapped --rank 2", "shape", "2x4", "that aren't square");
        row("no_nyquist --kind r2c --shapes 2..20", "unwritten", "2", "whose last length is even");
        row("full_spectrum --kind r2c --shapes 2..9", "out-of-bounds", "3", "wrote to element 2 of its output");
        row("accumulates --shapes 4,8", "stale-state", "4", "what its output held");
        row("keeps_table --shapes 2..9", "stale-state", "2", "After a call at the size");
        row("keeps_sum --shapes 8", "stale-state", "8", "the same input");
        row("flaky --shapes 2^1..2^6", "unrepeatable", "16", "");
        row("reads_past --shapes 4", "out-of-bounds", "4", "read outside");
        row("writes_before --shapes 4", "out-of-bounds", "4", "element -1 of its output");
        row("writes_far --shapes 4", "out-of-bounds", "4", "element 100004 of its output");
        row("null_from_16 --shapes 2^1..2^6", "crash", "16", "printed:\nplanning 16");
        row("hangs_from_8 --shapes 8,16 --time-limit 0.3", "crash", "8", "sizes-left-out");
        row("clips_input --shapes 8,64", "overflow", "8", "input level of 100");
        // A constant of 512 counts sums to 32768.
        row("q15_scales_late --precision q15 --norm forward --shapes 2^1..2^7", "overflow", "2", "level of 51");
        row("--command \"./program raw {in} {out} {shape}\" --shapes 2,5", "agree", "", "");
        row("--command \"./program text {n0}\" --shapes 1..3", "agree", "", "");
        row("--command \"./program labelled {shape}\" --shapes 4,9", "agree", "", "");
        row("--command \"./program backwards {shape}\" --shapes 2,16", "sign", "16", "");
        row("--command \"cp {in.npy} {out.npy}\" --shapes 1", "agree", "", "");
        row("--command \"sh -c 'echo no card >&2; exit 3'\" --shapes 4", "crash", "4",
            "status 3, after printing \"no card\"");
        row("--command \"true {out}\" --shapes 4", "crash", "4", "without writing its output");
        row("--command yes --shapes 4", "crash", "4", "gave more than");
        row("--command \"sleep 1000\" --shapes 4 --time-limit 0.2", "crash", "4", "time limit");
    }
    void findsTheCauseAndTheSmallestSize() {
        QFETCH(QString, finding);
        QFETCH(QString, smallest);
        QFETCH(QString, words);
        const Outcome outcome = run(QString("verify --json ") + QTest::currentDataTag());
        const QJsonObject json = outcome.json();
        const QString text = json["text"].toString() + outcome.error;
        QVERIFY2(findingIn(json) == finding, qPrintable(text));
        QCOMPARE(outcome.status, finding == "agree" ? 0 : 1);
        QCOMPARE(json["smallest_failing"].toVariant().toStringList().join('x'), smallest);
        VERIFY_CONTAINS(text, words);
    }

    void namesTheInputThatFails() {
        VERIFY_CONTAINS(run("verify --function lib.so:mirrors_reals --shapes 16").out, "input that fails is 'impulse");
    }

    void saysNothingUntrue_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("--function lib.so:full_spectrum --kind r2c --shapes 2..8,16") << "powers-of-two";
        QTest::newRow("--function lib.so:radix_5_sign --shapes 30,1000") << "Cause: index-map";
        QTest::newRow("--command \"./program whole {shape}\" --shapes 9,30") << "largest error is 0,";
        QTest::newRow("--command \"./program text {shape}\" --shapes 9") << "few-digits";
    }
    void saysNothingUntrue() {
        QFETCH(QString, words);
        const QString text = run(QString("verify ") + QTest::currentDataTag()).out;
        VERIFY_CONTAINS(text, "Verdict");
        QVERIFY2(!text.contains(words), qPrintable(text));
    }

    void refusesWhatCannotBeCalled_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("verify") << "nothing to verify";
        QTest::newRow("verify --function lib.so") << "LIBRARY.so:NAME";
        QTest::newRow("verify --function absent.so:right") << "absent.so";
        QTest::newRow("verify --function lib.so:absent") << "no function 'absent'";
        QTest::newRow("verify --function lib.so:right --command true") << "give one of them";
        QTest::newRow("verify --function lib.so:right --time-limit 0") << "above 0";
        QTest::newRow("verify --function lib.so:right --shapes 100000x100000x100") << "no size could be tried";
        QTest::newRow("verify --command program") << "start with ./";
        QTest::newRow("verify --command \"./program 'raw\"") << "never closed";
        QTest::newRow("verify --command \"./program text {size}\"") << "unknown placeholder {size}";
        QTest::newRow("verify --command \"./program text {n1}\" --shapes 4") << "no such axis";
        QTest::newRow("verify --command \"./program text {shape} <{in}\"") << "without a shell";
        QTest::newRow("verify --command \"./program text {shape} | cat\"") << "without a shell";
        QTest::newRow("run --function lib.so:null_from_16 --signal random --shape 16 --kind c2c") << "signal 11";
        QTest::newRow("compare --function lib.so:right --signal random --shape 8 --plant sign") << "drop --plant";
        QTest::newRow("info --host=-v") << "is no host";
    }
    void refusesWhatCannotBeCalled() {
        QFETCH(QString, words);
        const Outcome outcome = run(QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.error, words);
        QCOMPARE(outcome.error.count('\n'), 1);
    }

    void aRoutineIsAnEngineInEveryTool() {
        const QString wrong = " --function lib.so:backwards --kind c2c";
        const QString right = " --function lib.so:right --kind c2c";
        QCOMPARE(findingIn(run("compare --json --signal random --shape 30" + wrong).json()), "sign");
        QCOMPARE(run("check --shape 6" + right).status, 0);
        QCOMPARE(run("check --shape 6" + wrong).status, 1);
        QCOMPARE(run("sweep --shapes 2..6" + right).status, 0);
        VERIFY_CONTAINS(run("sweep --shapes 2..4 --out sweep.csv" + wrong).out, "backwards departs");
        VERIFY_CONTAINS(run("sweep --from sweep.csv").out, "function:backwards departs");
        const auto bins = run("run --json --signal constant:amp=0.25 --shape 4 --kind c2c --norm forward "
                              "--precision q15 --function lib.so:q15")
                              .json();
        QCOMPARE(bins["values"][0][0].toDouble(), 0.25);
        // FFTW makes the way back, which the forward function can't.
        const auto back = run("run --json --signal impulse:at=1 --shape 4 --round-trip" + right).json();
        QCOMPARE(back["values"][1][0].toDouble(), 1.0);

        const Outcome crash =
            run("compare --json --signal random --shape 16 --kind c2c --function lib.so:null_from_16");
        QCOMPARE(crash.status, 1);
        QCOMPARE(findingIn(crash.json()), "crash");
        QCOMPARE(crash.json().value("b")["printed"].toString(), "planning 16\n");
    }

    void aSavedCaseReproducesItAndRunsNothing() {
        const QString command = " --command \"sh -c 'echo >> calls; exec ./program backwards {shape}'\" --kind c2c";
        QCOMPARE(run("verify --shapes 2,16 --out verified.fftexp --out map.svg --out map.csv" + command).status, 1);
        QCOMPARE(run("export --signal random --shape 16 --out exported.fftexp" + command).status, 0);
        QVERIFY(contentOf("map.svg").contains("wrong values"));
        QVERIFY(contentOf("map.csv").contains("16,wrong-values"));
        QVERIFY(QFile::remove(folder_.filePath("calls")));
        for (const QString name : {"verified.fftexp", "exported.fftexp"}) {
            QCOMPARE(run("export --out report.md --experiment " + name).status, 0);
            VERIFY_CONTAINS(QString(contentOf("report.md")), "recorded");
            VERIFY_CONTAINS(QString(contentOf("report.md")), "sign");
        }
        QVERIFY(!QFile::exists(folder_.filePath("calls")));
    }

    void aHungRoutineAndItsFilesEndWithTheProgram_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("terminated") << SIGTERM;
        QTest::newRow("killed") << SIGKILL;
    }
    void aHungRoutineAndItsFilesEndWithTheProgram() {
        QFETCH(int, signal);
        QFile::remove(folder_.filePath("pid"));
        QProcess program;
        program.setWorkingDirectory(folder_.path());
        program.start(inspectorPath(), {"verify", "--time-limit", "3600", "--command",
                                        "sh -c 'sleep 0.5; echo $0 > input; echo $$ > pid; exec sleep 3600' {in}"});
        QTRY_VERIFY_WITH_TIMEOUT(contentOf("pid").endsWith('\n'), 60'000);
        const QString scratch = QFileInfo(contentOf("input").trimmed()).path();
        QVERIFY(isRunning(contentOf("pid")));
        QVERIFY(QFile::exists(scratch + "/in"));
        kill(static_cast<pid_t>(program.processId()), signal);
        program.waitForFinished();
        QTRY_VERIFY(!isRunning(contentOf("pid")));
        QTRY_VERIFY(!QFile::exists(scratch));
    }

    void aSilentLoginMeetsTheTimeLimit() {
        const QTemporaryDir tools;
        QFile ssh(tools.filePath("ssh"));
        QVERIFY(ssh.open(QIODevice::WriteOnly));
        ssh.write("#!/bin/sh\nsleep 3600 &\necho $! > child\nwait\n");
        ssh.close();
        QVERIFY(ssh.setPermissions(QFile::ReadOwner | QFile::ExeOwner));
        QProcess program;
        program.setWorkingDirectory(folder_.path());
        program.start("env", {"PATH=" + tools.path() + ':' + qEnvironmentVariable("PATH"), inspectorPath(), "verify",
                              "--host", "server", "--shapes", "4", "--time-limit", "1"});
        QVERIFY(program.waitForFinished(50'000));
        QCOMPARE(program.exitCode(), 2);
        VERIFY_CONTAINS(QString(program.readAllStandardError()), "server gave no answer for 1 s");
        QVERIFY(!contentOf("child").isEmpty());
        QTRY_VERIFY(!isRunning(contentOf("child")));
    }

    void anotherMachineGivesTheSameBits() {
        SKIP_WITHOUT_SSHD();
        const LoopbackSshd sshd;
        const QString host =
            " --host server --remote-program " + sshd.remoteProgram("chatty", R"(echo Welcome; exec "$program" "$@")");
        const QString transform = " --signal random --shape 300x14x50 --kind c2r --axes 2,0 --norm ortho --engine fftw";
        QCOMPARE(run("run --out here.npy" + transform).status, 0);
        VERIFY_CONTAINS(run("run --out there.npy" + transform + host).out, "from FFTW on server");
        QVERIFY(!contentOf("here.npy").isEmpty());
        QVERIFY(contentOf("there.npy") == contentOf("here.npy"));

        const QJsonObject compared = run("compare --json --signal random --shape 6x10 --b reference" + host).json();
        QCOMPARE(compared["verdict"].toString(), "agree");
        QCOMPARE(compared["b"]["name"].toString(), "Reference on server");
        QCOMPARE(run("verify --shapes 2..9 --kind r2c" + host).status, 0);
        QCOMPARE(run("info --json" + host).json().value("engines").toArray().size(), 3);
    }

    void eachFailureOfTheLinkIsNamed_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("words");
        QTest::newRow("missing") << ""
                                 << "server has no program";
        QTest::newRow("another version") << "echo fft-inspector-serve 9.9.9/7 bytes=0; cat"
                                         << "server has version 9.9.9/7";
        QTest::newRow("before serve")
            << R"(echo "fft-inspector: 'serve' is neither a subcommand nor a file" >&2; exit 2)"
            << "older version";
        // Its parent is the sshd of this login, which it ends in the middle of the input.
        QTest::newRow("dropped") << R"(dd bs=1 count=2000 2>/dev/null | "$program" serve; kill -9 $PPID)"
                                 << "the link to server dropped";
        QTest::newRow("silent") << R"("$program" serve </dev/null; cat >/dev/null)"
                                << "server gave no answer for 1 s";
    }
    void eachFailureOfTheLinkIsNamed() {
        SKIP_WITHOUT_SSHD();
        QFETCH(QString, script);
        QFETCH(QString, words);
        const LoopbackSshd sshd;
        const QString program = script.isEmpty() ? "/absent/fft-inspector" : sshd.remoteProgram("remote", script);
        const QString limit = words.contains("no answer") ? " --time-limit 1" : "";
        const Outcome outcome =
            run("compare --signal random --shape 1000 --b fftw --host server --remote-program " + program + limit);
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.error, words);
    }

    void aRefusedLoginIsNamed() {
        SKIP_WITHOUT_SSHD();
        const LoopbackSshd sshd;
        VERIFY_CONTAINS(run("info --host no-such-user@server").error, "ssh can't connect to no-such-user@server");
    }
};

QTEST_GUILESS_MAIN(VerifyTest)
#include "verify_test.moc"
