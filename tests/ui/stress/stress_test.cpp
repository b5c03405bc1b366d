#include "core/experiment/experiment_json.h"
#include "tests/support/direct_dft.h"
#include "tests/ui/stress/monkey/monkey.h"
#include "ui/figure/drawing.h"

#include <QJsonDocument>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

namespace {

bool sameSeries(const Series& a, const Series& b) {
    return std::ranges::equal(std::as_bytes(std::span(a.points)), std::as_bytes(std::span(b.points)));
}

/// As the window shows it: where a step doesn't suit the signal, only the reason.
Figure figureOrReason(const Scene& scene) {
    try {
        return focused(figureOf(scene), scene.view);
    } catch (const Error& reason) {
        return {.caption = reason.what()};
    }
}

/// The sample routines take a line of complex doubles. Given anything else, they read what lies beyond it.
bool isRepeatable(const Experiment& experiment) {
    if (!experiment.a.runsOneThat(isUsersCode) && !experiment.b.runsOneThat(isUsersCode))
        return true;
    const Transform& transform = experiment.transform;
    return transform.kind == Kind::C2C && transform.rank() == 1 && transform.precision == Precision::Double;
}

std::string headlineOf(const Comparison& comparison) {
    try {
        return assess(comparison).diagnosis.headline;
    } catch (const Error& reason) {
        return fmt::format("The diagnosis couldn't run: {}.", reason.what());
    }
}

QByteArray settingsOf(const Experiment& experiment) {
    const auto shapeOf = [](const Array& array) { return formatShape(array.shape()); };
    return QJsonDocument(experimentToJson(experiment, shapeOf)).toJson(QJsonDocument::Compact);
}

std::vector<MonkeyAction> roundOfActions() {
    std::vector<MonkeyAction> round;
    for (const auto& actions : {windowActions(), plotActions(), dialogActions()})
        for (const MonkeyAction& action : actions)
            round.insert(round.end(), action.weight, action);
    return round;
}

} // namespace

/// FFTI_STRESS_ACTIONS and FFTI_STRESS_SEED set the run; scripts/stress runs it under the sanitizers.
class StressTest : public QObject {
    Q_OBJECT

    static void verifyFigure(const FigureWidget::Frame& frame, const Figure& figure) {
        QCOMPARE(frame.figure.caption, figure.caption);
        QCOMPARE(frame.figure.panels.size(), figure.panels.size());
        const std::vector<Content> contents = contentsOf(figure, frame.canvases);
        for (std::size_t i = 0; i < contents.size(); ++i) {
            const Panel& shown = frame.figure.panels[i];
            QCOMPARE(shown.title, figure.panels[i].title);
            QVERIFY2(shown.x.range == figure.panels[i].x.range, qPrintable(shown.id));
            QVERIFY2(shown.y.range == figure.panels[i].y.range, qPrintable(shown.id));
            QVERIFY2(frame.contents[i].raster == contents[i].raster, qPrintable(shown.id));
            QVERIFY2(std::ranges::equal(frame.contents[i].series, contents[i].series, sameSeries),
                     qPrintable(shown.id));
        }
    }

    /// What is on screen must be what computing and drawing the settings from scratch gives.
    static void verifyNothingIsStale(Monkey& monkey) {
        monkey.closeDialogs();
        monkey.finish();
        const Session& session = monkey.session();
        if (session.state() == Session::State::Failed) {
            QVERIFY(monkey.compareView().isStale());
            return;
        }
        QCOMPARE(session.state(), Session::State::Current);
        Scene fresh = session.scene(monkey.compareView().theme());
        if (isRepeatable(session.experiment()))
            fresh.comparison = evaluate(session.experiment());
        fresh.cache = newPlotCache();
        for (const SideId side : {SideId::A, SideId::B})
            QVERIFY2(sameBytes(session.comparison()->side(side).values(), fresh.comparison->side(side).values()),
                     settingsOf(session.experiment()).constData());
        QCOMPARE(session.assessment()->diagnosis.headline, headlineOf(*fresh.comparison));
        if (const SceneView* view = monkey.shownFigure(); view != nullptr && !view->size().isEmpty()) {
            QVERIFY(!view->isStale());
            verifyFigure(*view->frame(), figureOrReason(fresh));
        }
    }

    void perform(Monkey& monkey, const MonkeyAction& action) {
        effects_[action.name] += static_cast<int>(action.act(monkey));
        QTest::qWait(monkey.below(3) * 4);
        const Session& session = monkey.session();
        QVERIFY(session.state() != Session::State::Current || session.comparison()->experiment == session.experiment());
        if (++done_ % 10 == 0)
            verifyNothingIsStale(monkey);
        if (QTest::currentTestFailed())
            qInfo("after action %d, '%s'", done_, action.name);
    }

    int done_ = 0;
    /// How often each kind of action had its effect.
    std::map<std::string, int> effects_;

private slots:
    void randomActionsLeaveNothingStale() {
        const int actions = qEnvironmentVariable("FFTI_STRESS_ACTIONS", "300").toInt();
        Monkey monkey(qEnvironmentVariable("FFTI_STRESS_SEED", "1").toUInt());
        std::vector<MonkeyAction> round = roundOfActions();
        while (done_ < actions && !QTest::currentTestFailed()) {
            if (done_ % round.size() == 0)
                std::ranges::shuffle(round, monkey.random());
            perform(monkey, round[done_ % round.size()]);
        }

        // By chance, a short run may never have met the state that an action needs.
        constexpr int mostFurtherTries = 60;
        for (const MonkeyAction& action : round) {
            for (int tries = 0; effects_[action.name] == 0 && !QTest::currentTestFailed(); ++tries) {
                QVERIFY2(tries < mostFurtherTries, action.name);
                perform(monkey, monkey.oneOf(round));
                perform(monkey, action);
            }
        }
        QStringList counts;
        for (const auto& [name, count] : effects_)
            counts << QString("%1 %2").arg(name.c_str()).arg(count);
        qInfo("%d actions; with an effect: %s", done_, qPrintable(counts.join(", ")));
    }
};

QTEST_MAIN(StressTest)
#include "stress_test.moc"
