#include "core/engines/fftw_plan.h"

#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fftw3.h>

#include <algorithm>
#include <mutex>

namespace ffti {
namespace {

template <typename Real>
struct Api;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FFTI_FFTW_API(Real, prefix)                                                                                    \
    template <>                                                                                                        \
    struct Api<Real> {                                                                                                 \
        using Plan = prefix##_plan;                                                                                    \
        using Pair = prefix##_complex;                                                                                 \
        static constexpr auto initThreads = prefix##_init_threads;                                                     \
        static constexpr auto useThreads = prefix##_plan_with_nthreads;                                                \
        static constexpr auto planC2c = prefix##_plan_guru64_dft;                                                      \
        static constexpr auto planR2c = prefix##_plan_guru64_dft_r2c;                                                  \
        static constexpr auto planC2r = prefix##_plan_guru64_dft_c2r;                                                  \
        static constexpr auto execute = prefix##_execute;                                                              \
        static constexpr auto destroy = prefix##_destroy_plan;                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
FFTI_FFTW_API(float, fftwf);
FFTI_FFTW_API(double, fftw);
FFTI_FFTW_API(long double, fftwl);

/// Only execution is thread-safe. Each precision is a library of its own.
template <typename Real>
std::mutex plannerLock;

int threadsFor(const Transform& transform) {
    constexpr Index elementsPerThread = 1 << 15;
    return static_cast<int>(std::clamp<Index>(elementCount(transform.shape) / elementsPerThread, 1, threadCount()));
}

Index largestPrimeFactor(Index length) {
    for (Index factor = 2; factor * factor <= length; ++factor)
        while (length % factor == 0 && length > factor)
            length /= factor;
    return length;
}

} // namespace

template <typename Real>
FftwPlan<Real>::FftwPlan(const Transform& transform, Real* input, Real* output) {
    using Fftw = Api<Real>;
    Shape inputShape = transform.inputShape();
    Shape outputShape = transform.outputShape();
    if (input == output && transform.isReal())
        (transform.kind == Kind::R2C ? inputShape : outputShape).back() = 2 * halfLength(transform.shape.back());
    const Shape inputStrides = stridesOf(inputShape);
    const Shape outputStrides = stridesOf(outputShape);
    const auto dimension = [&](int axis) {
        return fftw_iodim64{transform.shape[axis], inputStrides[axis], outputStrides[axis]};
    };
    std::vector<fftw_iodim64> axes;
    std::vector<fftw_iodim64> batch;
    std::ranges::transform(transform.axes, std::back_inserter(axes), dimension);
    for (int axis = 0; axis < transform.rank(); ++axis)
        if (!transform.transforms(axis))
            batch.push_back(dimension(axis));
    const auto rank = static_cast<int>(axes.size());
    const auto batchRank = static_cast<int>(batch.size());
    auto* complexInput = reinterpret_cast<typename Fftw::Pair*>(input);
    auto* complexOutput = reinterpret_cast<typename Fftw::Pair*>(output);

    const std::scoped_lock lock(plannerLock<Real>);
    static const bool threaded = Fftw::initThreads() != 0;
    if (threaded)
        Fftw::useThreads(threadsFor(transform));
    // ESTIMATE gives the same bits every time, and leaves the buffers alone while planning.
    if (transform.kind == Kind::C2C)
        plan_ = Fftw::planC2c(rank, axes.data(), batchRank, batch.data(), complexInput, complexOutput,
                              transform.isInverse() ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
    else if (transform.kind == Kind::R2C)
        plan_ = Fftw::planR2c(rank, axes.data(), batchRank, batch.data(), input, complexOutput, FFTW_ESTIMATE);
    else
        plan_ = Fftw::planC2r(rank, axes.data(), batchRank, batch.data(), complexInput, output, FFTW_ESTIMATE);
    if (plan_ == nullptr)
        throw Error("FFTW has no plan for {}", transform.describe());
}

template <typename Real>
FftwPlan<Real>::~FftwPlan() {
    const std::scoped_lock lock(plannerLock<Real>);
    Api<Real>::destroy(static_cast<typename Api<Real>::Plan>(plan_));
}

template <typename Real>
void FftwPlan<Real>::execute() const {
    Api<Real>::execute(static_cast<typename Api<Real>::Plan>(plan_));
}

template class FftwPlan<float>;
template class FftwPlan<double>;
template class FftwPlan<long double>;

std::string fftwVersion() {
    return std::string(split(fftw_version, "-").at(1));
}

double fftwWorkspaceBytes(const Transform& transform, std::size_t bytesPerReal) {
    // Twiddles and buffers take about one line of an axis. A large prime takes a padded convolution in each thread.
    double complexValues = 0;
    for (const int axis : transform.axes) {
        const Index length = transform.shape[axis];
        const Index prime = largestPrimeFactor(length);
        const Index concurrent = std::min<Index>(threadsFor(transform), elementCount(transform.shape) / prime);
        complexValues += 2 * static_cast<double>(length) + 8 * static_cast<double>(prime * concurrent);
    }
    constexpr double threadStack = 8 << 20;
    return complexValues * 2 * static_cast<double>(bytesPerReal) + threadStack * (threadsFor(transform) - 1);
}

} // namespace ffti
