#include "core/support/job_queue.h"
#include "core/support/parallel.h"

#include <QTest>

#include <atomic>
#include <future>
#include <latch>
#include <numeric>

using namespace ffti;

class JobQueueTest : public QObject {
    Q_OBJECT

private slots:
    void theNewestJobReplacesOneThatWaits() {
        std::latch started(1);
        std::latch release(1);
        std::latch done(1);
        std::vector<int> ran;
        bool firstWasStopped = false;
        JobQueue queue(1);
        queue.submit([&](const std::stop_token& stop) {
            started.count_down();
            release.wait();
            firstWasStopped = stop.stop_requested();
        });
        started.wait();
        for (int job = 1; job <= 3; ++job)
            queue.submit([&, job](const std::stop_token& stop) {
                ran.push_back(stop.stop_requested() ? -job : job);
                done.count_down();
            });
        release.count_down();
        done.wait();
        QVERIFY(firstWasStopped);
        QCOMPARE(ran, std::vector{3});
    }

    void aJobThatCannotStopDoesNotHoldUpTheNext() {
        std::latch started(1);
        std::latch release(1);
        std::promise<void> second;
        JobQueue queue(2);
        queue.submit([&](const std::stop_token&) {
            started.count_down();
            release.wait();
        });
        started.wait();
        queue.submit([&](const std::stop_token&) { second.set_value(); });
        const auto outcome = second.get_future().wait_for(std::chrono::minutes(1));
        release.count_down();
        QCOMPARE(outcome, std::future_status::ready);
    }

    void destructionStopsAndAwaitsTheJob() {
        std::latch started(1);
        bool finished = false;
        {
            JobQueue queue(1);
            queue.submit([&](const std::stop_token& stop) {
                started.count_down();
                while (!stop.stop_requested())
                    std::this_thread::yield();
                finished = true;
            });
            started.wait();
        }
        QVERIFY(finished);
    }

    void manyJobsWithParallelLoopsStayApart() {
        constexpr int last = 3000;
        std::atomic<int> wrongSums = 0;
        std::latch done(1);
        {
            JobQueue queue(3);
            for (int job = 0; job <= last; ++job) {
                queue.submit([&, job](const std::stop_token&) {
                    std::vector<long> values(1000);
                    parallelFor(1000, 50, [&](auto begin, auto end) {
                        std::iota(&values[begin], values.data() + end, begin + job);
                    });
                    if (std::accumulate(values.begin(), values.end(), 0L) != 499500 + 1000L * job)
                        ++wrongSums;
                    if (job == last)
                        done.count_down();
                });
                if (job % 7 == 1)
                    queue.cancel();
                if (job % 3 == 0)
                    std::this_thread::yield();
            }
            done.wait();
        }
        QCOMPARE(wrongSums.load(), 0);
    }
};

QTEST_APPLESS_MAIN(JobQueueTest)
#include "job_queue_test.moc"
