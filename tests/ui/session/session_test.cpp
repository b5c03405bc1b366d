#include "tests/ui/driver/window_driver.h"

#include <QTest>
#include <QUndoStack>

#include <latch>

using namespace ffti;

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void thePolicyDecidesWhichJobsAreHeard_data() {
        QTest::addColumn<Background::Policy>("policy");
        QTest::addColumn<QString>("heard");
        QTest::newRow("in order") << Background::Policy::InOrder << "abc";
        QTest::newRow("newest only") << Background::Policy::NewestOnly << "c";
        QTest::newRow("newest next") << Background::Policy::NewestNext << "ac";
    }
    void thePolicyDecidesWhichJobsAreHeard() {
        QFETCH(Background::Policy, policy);
        QString heard;
        std::latch started(1);
        std::latch released(1);
        Background background(policy);
        for (const char name : {'a', 'b', 'c'}) {
            const auto work = [&, name](const Background::Job&) {
                if (name == 'a')
                    started.count_down();
                released.wait();
                return [&, name] { heard += name; };
            };
            background.run(work, {});
            started.wait();
        }
        released.count_down();
        QTRY_VERIFY_WITH_TIMEOUT(!background.isBusy(), 60'000);
        QTEST(heard, "heard");
    }

    void aJobThatThrowsFailsWithItsMessage() {
        QString failure;
        Background background(Background::Policy::NewestOnly);
        background.run([](const Background::Job&) -> Background::Finish { throw Error("no luck"); },
                       [&](const QString& problem) { failure = problem; });
        QTRY_COMPARE_WITH_TIMEOUT(failure, "no luck", 60'000);
    }

    void theSwitchToCufftCanBeUndone() {
        Session session(test::exampleExperiment());
        session.edit({}, [](Experiment& experiment) { setShape(experiment, {9}); });
        session.acceptStatus(engines::cufft, {true, "a card"});
        QVERIFY(session.experiment().b.runs(engines::cufft));
        session.history().undo();
        QVERIFY(session.experiment().b.runs(engines::reference));
        QCOMPARE(session.experiment().transform.shape, Shape{9});
    }
};

QTEST_MAIN(SessionTest)
#include "session_test.moc"
