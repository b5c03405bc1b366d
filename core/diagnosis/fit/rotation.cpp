#include "core/diagnosis/fit/rotation.h"

#include "core/support/parallel.h"

#include <cmath>

namespace ffti::causes {
namespace {

struct Landmark {
    Coordinates cell;
    /// 1 for an imaginary part.
    Index which;
    double value;
};

struct Match {
    /// Of the landmarks, relative to the largest. It starts at the most that counts as a match.
    double miss = 0.02;
    std::optional<Coordinates> rotation;
};

/// The largest value of each of a few stretches, largest first.
std::vector<Landmark> landmarksOf(const View& seen, const Form& form) {
    constexpr Index stretches = 8;
    Index count = std::min<Index>(form.parts(), 1 << 16);
    while (count > 0 && !std::isfinite(seen[count - 1]))
        --count;
    std::vector<Landmark> landmarks;
    for (Index stretch = 0; stretch < stretches; ++stretch) {
        Index best = -1;
        double largest = -1;
        for (Index part = count * stretch / stretches; part < count * (stretch + 1) / stretches; ++part)
            if (const double size = std::abs(seen[part]); size > largest && std::isfinite(size)) {
                largest = size;
                best = part;
            }
        if (best >= 0)
            landmarks.push_back({Indexer(form.shape).cell(best / form.width()), best % form.width(), seen[best]});
    }
    std::ranges::sort(landmarks, std::greater{}, [](const Landmark& each) { return std::abs(each.value); });
    return landmarks;
}

} // namespace

bool keepsMagnitudes(const Trial& trial) {
    if (trial.program().plan().kind == Kind::C2R || trial.observedResult() == nullptr)
        return false;
    const View meant{&trial.run()->result};
    const View seen{trial.observedResult()};
    const Index cells = trial.run()->result.array().size();
    const double rms = trial.run()->rms;
    constexpr int enough = 16;
    int compared = 0;
    double ratio = 0;
    for (Index cell = 0; cell < cells && compared < enough; ++cell) {
        const double size = std::abs(meant.cell(cell, true));
        const double each = size > rms / 2 ? std::abs(seen.cell(cell, true)) / size : notANumber;
        if (!std::isfinite(each))
            continue;
        ratio = compared++ == 0 ? each : ratio;
        if (!(std::abs(each - ratio) < 0.05 * ratio))
            return false;
    }
    return compared > 0;
}

std::optional<Coordinates> rotationBetween(const View& meant, const View& seen, const Form& form) {
    std::vector<Landmark> landmarks = landmarksOf(seen, form);
    if (landmarks.size() < 4 || landmarks[0].value == 0)
        return std::nullopt;
    const Indexer grid(form.shape);
    const Landmark anchor = landmarks[0];
    landmarks.erase(landmarks.begin());
    for (Landmark& each : landmarks)
        each = {grid.difference(each.cell, anchor.cell), each.which, each.value / anchor.value};

    const Index width = form.width();
    const auto missAt = [&](const Coordinates& cell, double value, double limit) {
        double miss = 0;
        for (auto each = landmarks.begin(); each != landmarks.end() && miss < limit * std::abs(value); ++each)
            miss += std::abs(meant[grid.offsetOfSum(cell, each->cell) * width + each->which] - each->value * value);
        return miss / std::abs(value);
    };
    // Row by row, the first landmark alone rules out nearly every place.
    const int last = grid.rank - 1;
    const Index length = grid.lengths[last];
    const Index rows = grid.size() / length;
    const Index grain = elementGrain / length + 1;
    const Landmark& first = landmarks[0];
    std::vector<Match> matches(rows / grain + 1);
    parallelFor(rows, grain, [&](Index begin, Index end) {
        Match& best = matches[begin / grain];
        std::vector<double> own(length * width);
        std::vector<double> beside(length * width);
        for (Index row = begin; row < end; ++row) {
            Coordinates cell = grid.cell(row * length);
            meant.read(row * length * width, own);
            meant.read((grid.offsetOfSum(cell, first.cell) - first.cell[last]) * width, beside);
            std::rotate(beside.begin(), beside.begin() + first.cell[last] * width, beside.end());
            for (Index n = 0; n < length; ++n) {
                const double value = own[n * width + anchor.which];
                if (!(std::abs(beside[n * width + first.which] - first.value * value) < best.miss * std::abs(value)))
                    continue;
                cell[last] = n;
                if (const double miss = missAt(cell, value, best.miss); miss < best.miss)
                    best = {miss, grid.difference(anchor.cell, cell)};
            }
        }
    });
    return std::ranges::min(matches, {}, &Match::miss).rotation;
}

std::optional<Coordinates> delayOf(const Trial& trial) {
    const Transform& plan = trial.program().plan();
    const Run& run = *trial.run();
    const Form form = outputForm(plan);

    if (!trial.problem().canRun() || !keepsMagnitudes(trial))
        return std::nullopt;

    // The cross-spectrum, transformed back, peaks at the delay.
    const Parts& seen = *trial.observedResult();
    const double normaliser = 1 / run.rms;
    PartsBuilder crossed(form);
    for (Index part = 0; part < crossed.size(); part += 2) {
        const double real = run.result[part] * normaliser;
        const double imaginary = run.result[part + 1] * normaliser;
        const bool known = std::isfinite(seen[part] + seen[part + 1]);
        crossed[part] = known ? seen[part] * real + seen[part + 1] * imaginary : 0;
        crossed[part + 1] = known ? seen[part + 1] * real - seen[part] * imaginary : 0;
    }
    const Parts crossSpectrum = crossed.finish();
    const Parts correlation = trial.problem().transformer().runBackwards(plan, {&crossSpectrum});
    const Index width = inputForm(plan).width();
    Index peak = 0;
    double highest = 0;
    for (Index part = 0; part < correlation.size(); part += width) {
        // A tone half a period on is its own negative; take the delay that needs no change of sign.
        const double height = std::max(correlation[part], -0.999 * correlation[part]);
        if (height > highest * (1 + 1e-12)) {
            highest = height;
            peak = part / width;
        }
    }
    Coordinates delay = Indexer(plan.shape).cell(peak);
    for (int axis = 0; axis < plan.rank(); ++axis)
        delay[axis] = plan.transforms(axis) ? delay[axis] : 0;
    return delay;
}

} // namespace ffti::causes
