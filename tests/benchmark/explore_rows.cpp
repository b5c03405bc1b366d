#include "tests/benchmark/rows.h"

#include "core/engines/fftw_plan.h"
#include "core/support/stopwatch.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/session/navigation.h"

#include <QTest>

namespace ffti::benchmark {
namespace {

/// With its plan made and its buffers touched. FFTW overwrites the spectrum, so that is put back before each run.
double bareInverseSeconds(const Transform& forward, const Array& spectrum) {
    ArrayBuilder<Complex> input(spectrum.shape());
    ArrayBuilder<double> output(forward.shape, 0);
    const FftwPlan<double> plan(forward.inverted(), reinterpret_cast<double*>(input.data()), output.data());
    std::vector<double> times;
    for (int run = 0; run < 41; ++run) {
        std::ranges::copy(spectrum.values<Complex>(), input.data());
        const Stopwatch watch;
        plan.execute();
        times.push_back(watch.seconds());
    }
    return median(times);
}

/// The median time from a move of the pointer to its frame on the screen, during a drag to the right.
double dragSeconds(FigureWidget& view, QPoint start) {
    QTest::mousePress(&view, Qt::LeftButton, {}, start);
    QPoint end = start;
    const double seconds = medianSeconds(41, 5, [&](int) {
        const auto before = view.frame();
        end.rx() += 2;
        QTest::mouseMove(&view, end);
        while (!view.isSettled())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
        if (view.frame() == before && end.x() > start.x() + 10)
            throw Error("the drag drew nothing");
    });
    QTest::mouseRelease(&view, Qt::LeftButton, {}, end);
    return seconds;
}

void measureHandle(const Report& report, FilterEdge edge) {
    // In double precision, as a picture's file is opened.
    Experiment experiment =
        test::generated("disc:amp=100+random:amp=50+constant:amp=60", Kind::R2C, {1024, 1024}, Precision::Double);
    experiment.steps = {Filter{FilterKind::Lowpass, {0.125}, edge}};
    test::WindowDriver driver(experiment);
    driver.window().resize(1600, 1000);
    explore(driver.session(), true);
    driver.settle();
    auto& view = driver.find<SceneView>("exploreFigure");
    const auto pointOf = [&](Index row, Index column) {
        return test::WindowDriver::pointOf(view, "spectrum-magnitude", {Domain::Spectrum, {row, column}});
    };
    const double ours = dragSeconds(view, pointOf(0, 128));
    if (driver.session().experiment().steps == experiment.steps)
        throw Error("the drag missed the handle");

    driver.session().changeView([](ViewState& shown) { shown.spectrumZoom = {0.45, 0.25, 0.5, 0.5}; });
    driver.settle();
    const double frame = dragSeconds(view, pointOf(0, 20));
    const double inverse = bareInverseSeconds(experiment.transform, driver.comparison().a.values());
    report({fmt::format("handle to frame / 3 inverses of {:.1f} ms + a pan of {:.1f} ms", 1e3 * inverse, 1e3 * frame),
            ours, 3 * inverse + frame, 1});
}

} // namespace

std::vector<Row> exploreRows() {
    return {{"handle-hard", [](const Report& report) { measureHandle(report, FilterEdge::Hard); }},
            {"handle-soft", [](const Report& report) { measureHandle(report, FilterEdge::Gaussian); }}};
}

} // namespace ffti::benchmark
