#pragma once

#include <QObject>

#include <functional>
#include <stop_token>

namespace ffti {

/// From a job: runs the function on the receiver's thread, unless the job has been stopped by then.
inline void deliver(QObject* receiver, const std::stop_token& stop, std::function<void()> function) {
    QMetaObject::invokeMethod(
        receiver,
        [stop, function = std::move(function)] {
            if (!stop.stop_requested())
                function();
        },
        Qt::QueuedConnection);
}

} // namespace ffti
