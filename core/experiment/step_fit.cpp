#include "core/experiment/step_fit.h"

#include <cmath>

namespace ffti {
namespace {

/// What secondSignal does to an array of this shape; empty if it fits, or is refused.
std::string resizingOf(const Shape& shape, Combination::Use use, const Transform& transform) {
    const std::optional<Shape> placed = inRankOf(shape, transform);
    if (!placed)
        return {};
    const Shape& lengths = *placed;
    bool isCropped = false;
    bool isPadded = false;
    for (int axis = 0; axis < transform.rank(); ++axis) {
        const bool isRepeated = lengths[axis] == 1 && !transform.transforms(axis);
        isCropped |= lengths[axis] > transform.shape[axis];
        isPadded |= lengths[axis] < transform.shape[axis] && !isRepeated;
    }
    if (!isCropped)
        return isPadded ? "padded with zeros" : "";
    if (use == Combination::Use::Convolution)
        return {};
    return isPadded ? "cropped and padded with zeros" : "cropped";
}

} // namespace

std::optional<Shape> inRankOf(const Shape& shape, const Transform& transform) {
    if (rankOf(shape) == transform.rank())
        return shape;
    const Shape lengths = squeezed(shape);
    if (lengths.size() > transform.axes.size())
        return std::nullopt;
    Axes axes = transform.axes;
    std::ranges::sort(axes);
    Shape placed(transform.rank(), 1);
    for (std::size_t i = 0; i < lengths.size(); ++i)
        placed[axes[axes.size() - lengths.size() + i]] = lengths[i];
    return placed;
}

double highestFrequency(const Transform& transform) {
    return 0.5 * std::sqrt(transform.axes.size());
}

void checkLimit(double frequency, const Experiment& experiment) {
    // The highest may have been copied from a message, which rounds it.
    constexpr double slack = 1.001;
    const double highest = highestFrequency(experiment.transform);
    if (frequency <= slack * highest)
        return;
    if (experiment.sampleRate == 0)
        throw Error("the filter's limit {} lies beyond every bin: the highest is at {} cycles per sample. If you mean "
                    "hertz, give a sample rate and write {}Hz",
                    frequency, formatFrequency(highest, 0), frequency);
    throw Error("the filter's limit of {:.4g} cycles per sample, or {}, lies beyond every bin: the highest is at {}. "
                "A limit in hertz ends in Hz",
                frequency, formatFrequency(frequency, experiment.sampleRate),
                formatFrequency(highest, experiment.sampleRate));
}

std::vector<std::string> resizingsOf(const Steps& steps, const Transform& transform) {
    std::vector<std::string> sentences;
    for (const SpectralStep& step : steps) {
        const auto* combination = std::get_if<Combination>(&step);
        const auto* data = combination != nullptr ? std::get_if<Dataset>(&combination->second) : nullptr;
        if (data == nullptr)
            continue;
        const Shape& shape = data->values.shape();
        if (const std::string resizing = resizingOf(shape, combination->use, transform); !resizing.empty())
            sentences.push_back(fmt::format("The second signal {} is {}, so it is {} at the end to make it {}.",
                                            data->name, formatShape(shape), resizing, formatShape(transform.shape)));
    }
    return sentences;
}

} // namespace ffti
