#include "ui/figure/gui_thread.h"

#include <QCoreApplication>
#include <QThread>

#include <future>

namespace ffti {
namespace {

QObject& receiver() {
    struct Receiver : QObject {
        Receiver() { moveToThread(QCoreApplication::instance()->thread()); }
    };
    static Receiver object;
    return object;
}

} // namespace

void runOnGuiThread(const std::function<void()>& function) {
    if (QThread::currentThread() == QCoreApplication::instance()->thread())
        return function();
    const auto task = std::make_shared<std::packaged_task<void()>>(std::cref(function));
    std::future<void> done = task->get_future();
    QMetaObject::invokeMethod(
        &receiver(), [task] { (*task)(); }, Qt::QueuedConnection);
    done.get();
}

void serveGuiThreadCalls() {
    QCoreApplication::sendPostedEvents(&receiver(), QEvent::MetaCall);
}

} // namespace ffti
