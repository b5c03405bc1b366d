#include "core/engines/cufft_engine.h"
#include "tests/engines/fake_worker.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"

#include <QDir>
#include <QProcess>
#include <QTest>

#include <csignal>
#include <thread>

using namespace ffti;
using namespace ffti::test;
using namespace std::chrono_literals;

namespace {

/// Long enough to be leased its segment.
constexpr Index leasedLength = 40'000;

QString besideTest(const char* name) {
    return QCoreApplication::applicationDirPath() + '/' + name;
}

CufftEngine fake(const char* start = "", Patience patience = {}) {
    return {{besideTest("fake-worker").toStdString(), start}, patience};
}

Array ramp(Index length, float tag, Misdeed misdeed = Misdeed::None) {
    ArrayBuilder<std::complex<float>> values({length});
    for (Index i = 0; i < length; ++i)
        values[i] = {static_cast<float>(i), tag};
    values[0].real(static_cast<float>(misdeed));
    return values.finish();
}

EngineResult echo(Engine& engine, const Array& input, const std::stop_token& stop = {}) {
    return engine.run(Transform::of(Kind::C2C, input.shape(), Precision::Single), input, stop);
}

bool echoes(Engine& engine, Index length = 16, float tag = 1) {
    const Array input = ramp(length, tag);
    return sameBytes(echo(engine, input).values, input);
}

/// An orphan that nobody has reaped yet holds nothing any more.
bool isRunning(pid_t process) {
    QFile stat(QString("/proc/%1/stat").arg(process));
    return stat.open(QIODevice::ReadOnly) && !stat.readAll().contains(") Z ");
}

qsizetype openSegments() {
    return std::ranges::count_if(QDir("/proc/self/fd").entryInfoList(QDir::System | QDir::Files),
                                 [](const QFileInfo& file) { return file.symLinkTarget().contains("memfd:"); });
}

/// Runs the input, and asks it to stop a moment later.
void runAndCancel(Engine& engine, const Array& input) {
    std::stop_source source;
    const std::jthread canceller([&] {
        std::this_thread::sleep_for(50ms);
        source.request_stop();
    });
    echo(engine, input, source.get_token());
}

/// The other half of workerEndsWithAKilledProgram.
int holdHungWorker() {
    CufftEngine engine = fake();
    echoes(engine);
    fmt::print("{}\n", engine.workerId());
    std::fflush(stdout);
    echo(engine, ramp(16, 0, Misdeed::Hang));
    return 1;
}

} // namespace

class WorkerClientTest : public QObject {
    Q_OBJECT

private slots:
    void carriesEveryByte() {
        CufftEngine engine = fake();
        for (const Index length : {1, 16'384, 16'385, 262'144, 262'145, 4'500'001})
            QVERIFY2(echoes(engine, length), qPrintable(QString::number(length)));
    }

    void saysWhyItCannotStart_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("exit") << "exited with status 7";
        QTest::newRow("mute") << "no answer for 1 s";
        QTest::newRow("babble") << "makes no sense";
        QTest::newRow("refuse") << "the fake has no GPU";
    }
    void saysWhyItCannotStart() {
        QFETCH(QString, message);
        CufftEngine engine = fake(QTest::currentDataTag(), {.forReply = message.startsWith("no answer") ? 1.0 : 60.0});
        QVERIFY(!engine.status().available);
        VERIFY_CONTAINS(engine.status().detail.c_str(), message);
        VERIFY_CONTAINS(errorOf([&] { echoes(engine); }), message);
        QCOMPARE(engine.workerId(), 0);
    }

    void saysThatTheProgramIsMissing() {
        CufftEngine engine({besideTest("no-such-worker").toStdString()}, {});
        VERIFY_CONTAINS(engine.status().detail.c_str(), "no-such-worker can't be started");
    }

    void recoversFromAMisdeed_data() {
        QTest::addColumn<Misdeed>("misdeed");
        QTest::addColumn<QString>("message");
        QTest::newRow("crash") << Misdeed::Crash << "ended by signal 9";
        QTest::newRow("exit") << Misdeed::Exit << "exited with status 7";
        QTest::newRow("hang") << Misdeed::Hang << "no answer for 2 s";
        QTest::newRow("fault") << Misdeed::Fault << "the card fell off the bus";
        QTest::newRow("short packet") << Misdeed::ShortPacket << "makes no sense";
        QTest::newRow("long packet") << Misdeed::LongPacket << "makes no sense";
        QTest::newRow("wrong mark") << Misdeed::WrongMark << "makes no sense";
        QTest::newRow("wrong command") << Misdeed::WrongCommand << "makes no sense";
        QTest::newRow("unknown outcome") << Misdeed::UnknownOutcome << "makes no sense";
        QTest::newRow("endless text") << Misdeed::EndlessText << "makes no sense";
        QTest::newRow("time is NaN") << Misdeed::TimeIsNaN << "makes no sense";
    }
    void recoversFromAMisdeed() {
        QFETCH(Misdeed, misdeed);
        QFETCH(QString, message);
        CufftEngine engine = fake("", {.forReply = misdeed == Misdeed::Hang ? 2.0 : 60.0});
        const Array held = echo(engine, ramp(leasedLength, 5)).values;
        const pid_t first = engine.workerId();

        VERIFY_CONTAINS(errorOf([&] { echo(engine, ramp(leasedLength, 6, misdeed)); }), message);
        QVERIFY(!isRunning(first));
        QVERIFY(engine.status().available);
        QVERIFY(echoes(engine, leasedLength));
        QVERIFY(sameBytes(held, ramp(leasedLength, 5)));
    }

    void replacesAWorkerThatDiedWhileIdle() {
        CufftEngine engine = fake();
        Array held = echo(engine, ramp(leasedLength, 5)).values;
        const pid_t first = engine.workerId();
        ::kill(first, SIGKILL);
        QTRY_VERIFY(!isRunning(first) && QDir(QString("/proc/%1/task").arg(first)).count() <= 3);
        QVERIFY(echoes(engine));
        // The new worker has never seen the segment that this frees.
        held = {};
        QVERIFY(echoes(engine, leasedLength));
    }

    void refusesWhatTheGpuCannotHold() {
        CufftEngine engine = fake();
        QVERIFY(echoes(engine));
        const pid_t first = engine.workerId();
        VERIFY_CONTAINS(errorOf([&] { echoes(engine, lengthThatDoesNotFit); }),
                        "needs 3.0 GiB of GPU memory and 512 MiB is available");
        QVERIFY(echoes(engine));
        QCOMPARE(engine.workerId(), first);
    }

    void cancellingKillsALongJob() {
        CufftEngine engine = fake("", {.forReply = 600, .whenCancelled = 0.2});
        QVERIFY(echoes(engine));
        const pid_t first = engine.workerId();
        QVERIFY_THROWS_EXCEPTION(Cancelled, runAndCancel(engine, ramp(16, 0, Misdeed::Hang)));
        QVERIFY(echoes(engine));
        QVERIFY(!isRunning(first));
    }

    void cancellingSparesAShortJobAndAStart() {
        CufftEngine engine = fake("slow", {.whenCancelled = 60});
        QVERIFY_THROWS_EXCEPTION(Cancelled, runAndCancel(engine, ramp(16, 0)));
        const pid_t first = engine.workerId();
        QVERIFY(echoes(engine));
        QVERIFY_THROWS_EXCEPTION(Cancelled, runAndCancel(engine, ramp(16, 0, Misdeed::Dawdle)));
        QVERIFY(echoes(engine));
        QCOMPARE(engine.workerId(), first);
    }

    void askingAHungDriverForItsStatusCanBeCancelled() {
        // It never greets, and doesn't end when its socket closes.
        CufftEngine engine({"/bin/sleep", "3600"}, {.forReply = 3600});
        std::atomic<bool> cancelled = false;
        {
            const std::jthread asking([&](const std::stop_token& stop) {
                try {
                    engine.status(stop);
                } catch (const Cancelled&) {
                    cancelled = true;
                }
            });
            QTRY_VERIFY(engine.workerId() != 0);
        }
        QVERIFY(cancelled);
    }

    void aHungJobHoldsUpNeitherStatusNorCancel() {
        CufftEngine engine = fake("", {.forReply = 600, .whenCancelled = 0});
        QVERIFY(engine.status().available);
        const std::jthread hung([&](const std::stop_token& stop) {
            try {
                echo(engine, ramp(16, 0, Misdeed::Hang), stop);
            } catch (const Cancelled&) {
            }
        });
        // Its segment shows that it has the turn.
        QTRY_COMPARE(openSegments(), 1);
        QVERIFY(engine.status().available);
        QVERIFY_THROWS_EXCEPTION(Cancelled, runAndCancel(engine, ramp(16, 0)));
    }

    void heldResultsStayIntactInABoundedPool() {
        const auto lengthOf = [](int i) { return leasedLength * (1 + i % 4 * 9); };
        std::vector<Array> held;
        {
            CufftEngine engine = fake();
            for (int i = 0; i < 24; ++i) {
                const EngineResult result = echo(engine, ramp(lengthOf(i), static_cast<float>(i)));
                held.push_back(result.values);
                QVERIFY(result.timing.transform <= SegmentPool::maxSegments);
                QVERIFY(openSegments() <= qsizetype{SegmentPool::maxSegments});
            }
        }
        for (int i = 0; i < std::ssize(held); ++i)
            QVERIFY(sameBytes(held[i], ramp(lengthOf(i), static_cast<float>(i))));
        held.clear();
        QCOMPARE(openSegments(), 0);
    }

    void aReleasedSegmentIsUsedAgain() {
        CufftEngine engine = fake();
        for (int i = 0; i < 10; ++i)
            QVERIFY(echoes(engine, leasedLength, static_cast<float>(i)));
        QCOMPARE(openSegments(), 1);
    }

    void oneWorkerServesShortLivedThreads() {
        CufftEngine engine = fake();
        std::jthread([&] { engine.status(); }).join();
        const pid_t first = engine.workerId();
        std::atomic<int> right = 0;
        std::vector<std::jthread> threads;
        threads.reserve(12);
        for (int i = 0; i < 12; ++i)
            threads.emplace_back([&, i] { right += echoes(engine, leasedLength + i, static_cast<float>(i)) ? 1 : 0; });
        threads.clear();
        QCOMPARE(right.load(), 12);
        QCOMPARE(engine.workerId(), first);
    }

    void workerEndsWithItsEngine() {
        pid_t worker = 0;
        {
            CufftEngine engine = fake();
            QVERIFY(echoes(engine));
            worker = engine.workerId();
            QVERIFY(isRunning(worker));
        }
        QVERIFY(!isRunning(worker));
    }

    void workerEndsWithAKilledProgram() {
        QProcess program;
        program.start(QCoreApplication::applicationFilePath(), {"--hold-hung-worker"});
        QVERIFY(program.waitForReadyRead());
        const pid_t worker = program.readLine().trimmed().toInt();
        QTest::qWait(100);
        QVERIFY(isRunning(worker));
        program.kill();
        QVERIFY(program.waitForFinished());
        QTRY_VERIFY(!isRunning(worker));
    }
};

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().contains("--hold-hung-worker"))
        return holdHungWorker();
    WorkerClientTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "worker_client_test.moc"
