#include "core/engines/cufft_engine.h"

#include "core/array/operations.h"
#include "core/engines/trailing_axes.h"

namespace ffti {
namespace {

/// The transformed axes are the last ones, in order.
worker::Job jobFor(const Transform& transform) {
    using worker::Operation;
    worker::Job job{.batch = elementCount(transform.shape) / transform.length(),
                    .rank = static_cast<int>(transform.axes.size()),
                    .doublePrecision = transform.precision == Precision::Double,
                    .inPlace = transform.placement == Placement::InPlace};
    if (transform.isReal())
        job.operation = transform.kind == Kind::R2C ? Operation::RealToComplex : Operation::ComplexToReal;
    else
        job.operation = transform.isInverse() ? Operation::Inverse : Operation::Forward;
    std::copy(transform.shape.end() - job.rank, transform.shape.end(), job.lengths.begin());
    return job;
}

/// The shape of the buffer that holds one side of the transform.
Shape bufferShape(const Transform& transform, Shape shape, ElementType type) {
    if (transform.placement == Placement::InPlace && !isComplex(type))
        shape.back() = 2 * halfLength(shape.back());
    return shape;
}

} // namespace

/// The right to talk to the worker. Unlike a mutex, the wait for it can be cancelled.
class CufftEngine::Turn {
public:
    Turn(CufftEngine& engine, const std::stop_token& stop) : engine_(engine) {
        std::unique_lock lock(engine.lock_);
        if (!engine.turnEnded_.wait(lock, stop, [&] { return !engine.busy_; }))
            throw Cancelled{};
        engine.busy_ = true;
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    ~Turn() {
        engine_.workerId_ = engine_.session_ ? engine_.session_->workerId() : 0;
        const std::scoped_lock lock(engine_.lock_);
        engine_.busy_ = false;
        engine_.turnEnded_.notify_all();
    }

private:
    CufftEngine& engine_;
};

CufftEngine::CufftEngine(std::vector<std::string> command, Patience patience)
    : command_(std::move(command)), patience_(patience) {}

CufftEngine::~CufftEngine() {
    const Turn last(*this, {});
}

std::vector<std::string> CufftEngine::workerCommand() const {
    if (!command_.empty())
        return command_;
    if (library_.empty())
        return {findCufftWorker()};
    return {findCufftWorker(), library_};
}

EngineStatus CufftEngine::start(const std::stop_token& stop) {
    EngineStatus started;
    try {
        if (!session_ || !session_->isSound()) {
            session_.reset();
            pool_.dropIdle();
            session_.emplace(workerCommand(), patience_);
            workerId_ = session_->workerId();
        }
        started = session_->greeting(stop);
    } catch (const Error& error) {
        started = {false, error.what()};
    }
    if (!started.available)
        session_.reset();
    const std::scoped_lock lock(lock_);
    // One failed restart doesn't switch the engine off: the next run tries again.
    if (!status_ || started.available)
        status_ = started;
    turnEnded_.notify_all();
    return started;
}

EngineStatus CufftEngine::findStatus(const std::stop_token& stop) {
    {
        std::unique_lock lock(lock_);
        turnEnded_.wait(lock, stop, [this] { return status_ || !busy_; });
        if (status_)
            return *status_;
    }
    const Turn turn(*this, stop);
    return start(stop);
}

EngineResult CufftEngine::compute(const Transform& transform, const Array& input, const std::stop_token& stop) {
    return withTrailingAxes(transform, input, [&](const Transform& trailing, const Array& values) {
        return computeTrailing(trailing, values, transform.describe(), stop);
    });
}

EngineResult CufftEngine::computeTrailing(const Transform& transform, const Array& input, const std::string& what,
                                          const std::stop_token& stop) {
    const Turn turn(*this, stop);
    if (const EngineStatus started = start(stop); !started.available)
        throw Error("cuFFT can't run: {}", started.detail);
    try {
        const Array padded = resized(input, bufferShape(transform, input.shape(), input.type()));
        EngineResult result = session_->run(jobFor(transform), padded, transform.scale(), pool_, what, stop);
        const Shape shape = transform.outputShape();
        const ElementType type = transform.outputType();
        result.values = resized(result.values.reinterpreted(bufferShape(transform, shape, type), type), shape);
        return result;
    } catch (const WorkerLost& lost) {
        throw Error("{}; it starts afresh with the next run", lost.what());
    }
}

} // namespace ffti
