#include "core/support/memory.h"
#include "core/support/parallel.h"
#include "core/support/text.h"
#include "tests/support/error_message.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#include <sys/resource.h>

#include <atomic>
#include <thread>

using namespace ffti;
using test::errorOf;

/// The text of each file, by its path.
using Tree = QMap<QString, QByteArray>;

class SupportTest : public QObject {
    Q_OBJECT

private slots:
    void readsCgroupLimits_data() {
        QTest::addColumn<Tree>("tree");
        QTest::addColumn<double>("available");
        QTest::newRow("no cgroup") << Tree{} << 1024e3;
        QTest::newRow("no limit") << Tree{{"proc/self/cgroup", "0::/a\n"}, {"sys/fs/cgroup/a/memory.max", "max\n"}}
                                  << 1024e3;
        QTest::newRow("cached files count as free")
            << Tree{{"proc/self/cgroup", "0::/a\n"},
                    {"sys/fs/cgroup/a/memory.max", "9000\n"},
                    {"sys/fs/cgroup/a/memory.current", "5000\n"},
                    {"sys/fs/cgroup/a/memory.stat", "anon 1\ninactive_file 300\n"}}
            << 4300.0;
        QTest::newRow("a parent is tighter") << Tree{{"proc/self/cgroup", "0::/a/b\n"},
                                                     {"sys/fs/cgroup/a/b/memory.max", "9000\n"},
                                                     {"sys/fs/cgroup/a/memory.max", "8000\n"},
                                                     {"sys/fs/cgroup/a/memory.current", "6000\n"}}
                                             << 2000.0;
        QTest::newRow("a container sees its own group as the root")
            << Tree{{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/memory.max", "7000\n"}} << 7000.0;
        QTest::newRow("colons in the name")
            << Tree{{"proc/self/cgroup", "0::/a:b:c\n"}, {"sys/fs/cgroup/a:b:c/memory.max", "7000\n"}} << 7000.0;
        QTest::newRow("over the limit") << Tree{{"proc/self/cgroup", "0::/\n"},
                                                {"sys/fs/cgroup/memory.max", "10\n"},
                                                {"sys/fs/cgroup/memory.current", "20\n"}}
                                        << 0.0;
        QTest::newRow("version 1") << Tree{{"proc/self/cgroup", "5:cpu,cpuacct:/x\n4:memory:/a\n"},
                                           {"sys/fs/cgroup/memory/a/memory.limit_in_bytes", "9000\n"},
                                           {"sys/fs/cgroup/memory/a/memory.usage_in_bytes", "1000\n"}}
                                   << 8000.0;
    }
    void readsCgroupLimits() {
        QFETCH(Tree, tree);
        QFETCH(double, available);
        tree["proc/meminfo"] = "MemTotal: 4000 kB\nMemFree: 10 kB\nMemAvailable: 1000 kB\n";
        const QTemporaryDir root;
        for (const auto& [path, text] : tree.asKeyValueRange()) {
            QFile file(root.filePath(path));
            QVERIFY(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly));
            file.write(text);
        }
        QCOMPARE(availableMemory(root.path().toStdString()), available);
    }

    void refusesPastAUlimit_data() {
        QTest::addColumn<int>("resource");
        QTest::newRow("VmSize:") << int{RLIMIT_AS};
        QTest::newRow("VmData:") << int{RLIMIT_DATA};
    }
    void refusesPastAUlimit() {
        QFETCH(int, resource);
        // A refusal first gives up the spare blocks, which would otherwise count as used here and as free below.
        VERIFY_CONTAINS(errorOf([] { requireMemory(1e18, "everything"); }), "too large");
        QFile status("/proc/self/status");
        QVERIFY(status.open(QIODevice::ReadOnly));
        const QByteArrayList words = status.readAll().simplified().split(' ');
        const rlim_t used = 1024 * words.at(words.indexOf(QTest::currentDataTag()) + 1).toULongLong();
        rlimit before{};
        getrlimit(resource, &before);
        const auto restore = qScopeGuard([&] { setrlimit(resource, &before); });
        const rlimit tight{used + (200 << 20), before.rlim_max};
        QCOMPARE(setrlimit(resource, &tight), 0);

        VERIFY_CONTAINS(errorOf([] { allocateBytes(300 << 20, "the array"); }),
                        QRegularExpression("^the array is too large: it needs 300 MiB of memory and (19.|200) MiB is"));
        QVERIFY(allocateBytes(100 << 20, "the array"));
    }

    void visitsEachIndexOnceInNestedAndConcurrentLoops() {
        constexpr int side = 301;
        std::vector<std::atomic<int>> visits(side * side);
        const auto visitAll = [&] {
            parallelFor(side, 7, [&](std::ptrdiff_t firstRow, std::ptrdiff_t endRow) {
                for (auto row = firstRow; row < endRow; ++row)
                    parallelFor(side, 50, [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
                        for (auto column = begin; column < end; ++column)
                            visits[row * side + column] += begin % 50 == 0 ? 1 : 100;
                    });
            });
        };
        {
            const std::array<std::jthread, 2> others{std::jthread(visitAll), std::jthread(visitAll)};
            visitAll();
        }
        QVERIFY(std::ranges::all_of(visits, [](int count) { return count == 3; }));
    }

    void aLoopRethrows() {
        const auto failAtFifty = [](std::ptrdiff_t begin, std::ptrdiff_t) {
            if (begin == 50)
                throw Error("piece {}", begin);
        };
        QCOMPARE(errorOf([&] { parallelFor(100, 1, failAtFifty); }), "piece 50");
    }

    void formatsNumbers() {
        QCOMPARE(formatError(0.0221), "2.2e-2");
        QCOMPARE(formatError(0.98), "0.98");
        QCOMPARE(formatComplex({-0.0, -0.5}, 3), "0 - 0.5i");
        QCOMPARE(formatBytes(1.5 * (1 << 30)), "1.5 GiB");
    }
};

QTEST_GUILESS_MAIN(SupportTest)
#include "support_test.moc"
