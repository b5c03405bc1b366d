#include "ui/session/background.h"

#include "ui/figure/gui_thread.h"

namespace ffti {
namespace {

Background::Finish finishOf(const Background::Work& work, const Background::Job& job, const Background::Fail& fail) {
    try {
        return work(job);
    } catch (const std::bad_alloc&) {
        return [fail] { fail("there is not enough memory for that"); };
    } catch (const std::exception& error) {
        return [fail, problem = QString::fromUtf8(error.what())] { fail(problem); };
    }
}

} // namespace

Background::Background(Policy policy, QObject* parent, int threads)
    : QObject(parent), policy_(policy), newest_(threads) {
    inOrder_.setMaxThreadCount(1);
}

Background::~Background() {
    newest_.cancel();
    while (token_.use_count() > 1) {
        serveGuiThreadCalls();
        QThread::msleep(1);
    }
}

void Background::run(Work work, Fail fail) {
    if (policy_ == Policy::NewestOnly)
        dropped_ = started_;
    auto task = [this, token = token_, number = ++started_, work = std::move(work),
                 fail = std::move(fail)](const std::stop_token& stop) {
        const Job job{policy_ == Policy::NewestOnly ? stop : std::stop_token(),
                      [this, number](Finish function) { post(number, std::move(function)); }};
        post(number, [this, number, finish = finishOf(work, job, fail)] {
            finished_ = number;
            finish();
        });
    };
    if (policy_ == Policy::InOrder)
        inOrder_.start([task = std::move(task)] { task({}); });
    else
        newest_.submit(std::move(task));
}

void Background::cancel() {
    if (policy_ == Policy::InOrder)
        return;
    newest_.cancel();
    dropped_ = finished_ = started_;
}

void Background::post(quint64 job, Finish function) {
    const auto unlessDropped = [this, job, function = std::move(function)] {
        if (job > dropped_)
            function();
    };
    QMetaObject::invokeMethod(this, unlessDropped, Qt::QueuedConnection);
}

} // namespace ffti
