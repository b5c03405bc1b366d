#include "tests/benchmark/rows.h"

#include "core/array/operations.h"
#include "core/diagnosis/diagnosis.h"
#include "core/engines/engine.h"
#include "core/io/write.h"

#include <QTemporaryDir>

#include <map>

namespace ffti::benchmark {
namespace {

constexpr Index side = 2048;
constexpr double explainedLimit = 6;
constexpr double unexplainedLimit = 15;

Array fftw(const Transform& transform, const Array& input) {
    return engine(engines::fftw).run(transform, input).values;
}

/// The first mistake that can be planted of each cause.
std::map<std::string, Mistake> mistakeOfEachCause(const Transform& transform) {
    std::map<std::string, Mistake> mistakes;
    for (const PlantableMistake& plantable : plantableMistakes(transform))
        mistakes.try_emplace(plantable.mistake.cause, plantable.mistake);
    return mistakes;
}

/// Times results against the right one: from an input to the verdict, the reference's transform included.
class DiagnosisTimer {
public:
    DiagnosisTimer(const Transform& transform, const Report& report)
        : transform_(transform), input_(noise(transform, 0)), right_(fftw(transform, input_)), report_(report) {}

    void measure(const std::string& what, const Array& observed, Verdict expected) const {
        // They take turns, so that a change in the machine's load falls on both.
        std::vector<double> agreeing;
        std::vector<double> differing;
        for (int run = 0; run < 5; ++run) {
            agreeing.push_back(secondsFor("the right result", right_, Verdict::Agree));
            differing.push_back(secondsFor(what, observed, expected));
        }
        report_({fmt::format("{} ({}) / agree", nameOf(expected), what), median(differing), median(agreeing),
                 expected == Verdict::Explained ? explainedLimit : unexplainedLimit});
    }

    void measurePlanted(const std::string& what, const Chain& chain) const {
        measure(what, plant(chain, transform_, input_, engine(engines::fftw)), Verdict::Explained);
    }

private:
    double secondsFor(const std::string& what, const Array& observed, Verdict expected) const {
        const Evidence evidence{.transform = transform_, .input = Dataset{input_}, .observed = {observed}};
        return medianSeconds(1, 0, [&](int) {
            if (const Verdict verdict = diagnose(evidence).verdict; verdict != expected)
                throw Error("{} came out as {}, not {}", what, nameOf(verdict), nameOf(expected));
        });
    }

    Transform transform_;
    Array input_;
    Array right_;
    const Report& report_;
};

void measureTimes(const Report& report) {
    const Transform transform = squareTransform(side);
    const DiagnosisTimer timer(transform, report);
    const auto mistakes = mistakeOfEachCause(transform);
    for (const auto& [cause, mistake] : mistakes)
        timer.measurePlanted(cause, {mistake});
    timer.measurePlanted("sign, shift and scale", {mistakes.at("sign"), mistakes.at("shift"), mistakes.at("scale")});

    const Transform otherPlan = Transform::of(Kind::R2C, {side / 2, side * 2}, transform.precision);
    timer.measure("a plan of 1024x4096", fftw(otherPlan, noise(transform, 0).reshaped(otherPlan.shape)),
                  Verdict::Explained);
    timer.measure("another signal's spectrum", fftw(transform, noise(transform, 1)), Verdict::Unexplained);
}

void measureMemory(const Report& report) {
    const Transform transform = squareTransform(side);
    const QTemporaryDir folder;
    const std::string input = folder.filePath("input.npy").toStdString();
    const std::string observed = folder.filePath("observed.npy").toStdString();
    writeArray(input, noise(transform, 0));
    const auto peakBytes = [&](int seed, int status) {
        writeArray(observed, fftw(transform, noise(transform, seed)));
        return costOf({besideBenchmark("fft-inspector"), "diagnose", "--input", input, "--observed", observed}, status)
            .peakBytes;
    };
    report({"peak memory of diagnose, unexplained / agree", peakBytes(1, 1), peakBytes(0, 0), 2, Unit::Bytes});
}

} // namespace

std::vector<Row> diagnosisRows() {
    return {{"diagnosis-time", measureTimes}, {"diagnosis-memory", measureMemory}};
}

} // namespace ffti::benchmark
