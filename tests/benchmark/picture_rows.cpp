#include "tests/benchmark/rows.h"

#include "core/array/operations.h"
#include "core/engines/fftw_plan.h"
#include "core/support/stopwatch.h"
#include "tests/benchmark/stock_colour_map.h"
#include "ui/plots/scene.h"
#include "ui/widgets/figure_widget.h"

#include <QCoreApplication>

#include <cmath>

namespace ffti::benchmark {
namespace {

/// FFTW beside the reference.
Experiment experimentOn(const Array& input) {
    return {.signal = Signal{Dataset{input}}, .transform = squareTransform(input.shape()[0])};
}

ComparisonPtr comparisonOf(Index side) {
    return evaluate(experimentOn(noise(squareTransform(side), 0)));
}

/// The window's own widget, from a new source to its pixels on the screen.
class Screen {
public:
    explicit Screen(QSize size = {1600, 1000}) {
        widget_.resize(size);
        widget_.show();
    }

    void draw(const Scene& scene) {
        widget_.setSource([scene](const Theme&) { return focused(figureOf(scene), scene.view); });
        while (!widget_.isSettled())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::processEvents();
    }

private:
    FigureWidget widget_;
};

/// A transform with its plan made and its buffers touched, and nothing left to do but execute.
template <typename Real>
class BareTransform {
public:
    explicit BareTransform(const Array& values)
        : transform_(squareTransform(values.shape()[0])), input_(converted(values, elementTypeOf<Real>)),
          output_(transform_.outputShape(), 0),
          plan_(transform_, const_cast<Real*>(input_.values<Real>().data()), reinterpret_cast<Real*>(output_.data())) {}

    void execute() const { plan_.execute(); }

private:
    Transform transform_;
    Array input_;
    ArrayBuilder<std::complex<Real>> output_;
    FftwPlan<Real> plan_;
};

void measureNewInput(const Report& report) {
    const Transform transform = squareTransform(2048);
    const BareTransform<float> single(noise(transform, 0));
    const BareTransform<double> wide(noise(transform, 0));
    Screen screen;
    ComparisonPtr shown;
    std::vector<double> ours;
    std::vector<double> bare;
    for (int run = 0; run < 15; ++run) {
        const Experiment experiment = experimentOn(noise(transform, run));
        Stopwatch watch;
        shown = evaluate(experiment, {}, shown);
        screen.draw(Scene{shown});
        ours.push_back(watch.lap());
        single.execute();
        wide.execute();
        bare.push_back(watch.lap());
    }
    report({"new input to picture at 2048 / two bare FFTW transforms", median(ours), median(bare), 2.5});
}

void measureFrames(const Report& report) {
    constexpr int frames = 31;
    using Gesture = void (*)(ViewState&, double progress);
    const std::array<std::pair<const char*, Gesture>, 3> gestures{{
        {"pan",
         [](ViewState& view, double t) {
             view.spectrumZoom = {t / 2, t / 3, 0.5, 0.5};
         }},
        {"zoom",
         [](ViewState& view, double t) {
             view.spectrumZoom = {0.2 * t, 0.2 * t, std::pow(8, -t), std::pow(8, -t)};
         }},
        {"contrast",
         [](ViewState& view, double t) {
             view.colourLimits = Range{20 * t, 90 - 20 * t};
         }},
    }};
    Screen screen;
    Scene small{comparisonOf(512)};
    Scene large{comparisonOf(8192)};
    for (const auto& [name, gesture] : gestures) {
        const auto frameSeconds = [&screen, change = gesture](Scene& scene) {
            scene.view = {};
            screen.draw(scene);
            return medianSeconds(frames, 0, [&](int frame) {
                change(scene.view, (frame + 1.0) / frames);
                screen.draw(scene);
            });
        };
        report({fmt::format("a frame of {} at 8192 / at 512", name), frameSeconds(large), frameSeconds(small), 1.5});
    }
}

void measureFirstPicture(const Report& report) {
    const QSize size(800, 800);
    const ComparisonPtr comparison = comparisonOf(4096);
    const double stock = stockColourMapSeconds(comparison->a.values(), size);
    Screen screen(size);
    const double ours = medianSeconds(5, 1, [&](int) { screen.draw({comparison, {.focus = "a-magnitude"}}); });
    report({"first panel of a 4096 result / stock QCPColorMap", ours, stock, 0.2});
}

/// The engines' own copying, and all that follows them: comparing, reducing and drawing.
double secondsOutsideFftw(Index side) {
    const ComparisonPtr comparison = comparisonOf(side);
    Screen screen;
    std::vector<double> times;
    for (int run = 0; run < 3; ++run) {
        const Stopwatch watch;
        double inside = 0;
        for (const EngineSpec& id : {engines::fftw, engines::reference}) {
            const Timing timing = engine(id).run(comparison->transform(), comparison->input->values).timing;
            inside += timing.plan + timing.transform;
        }
        measureError(comparison->a.values(), comparison->b.values());
        screen.draw(Scene{comparison});
        times.push_back(watch.seconds() - inside);
    }
    return median(times);
}

} // namespace

std::vector<Row> pictureRows() {
    return {
        {"new-input", measureNewInput},
        {"frames", measureFrames},
        {"first-picture", measureFirstPicture},
        {"scale-time", [](const Report& report) {
             report({"time outside FFTW at 8192 / at 2048", secondsOutsideFftw(8192), secondsOutsideFftw(2048), 20});
         }}};
}

} // namespace ffti::benchmark
