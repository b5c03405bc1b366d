#include "ui/files/background.h"

namespace ffti {

Background::Background() {
    pool_.setMaxThreadCount(1);
}

Background::~Background() {
    pool_.waitForDone();
}

void Background::run(std::function<Finish()> work, std::function<void(const QString&)> fail) {
    ++pending_;
    pool_.start([this, work = std::move(work), fail = std::move(fail)] {
        Finish finish;
        try {
            finish = work();
        } catch (const std::bad_alloc&) {
            finish = [fail] { fail("There is not enough memory for that."); };
        } catch (const std::exception& error) {
            finish = [fail, message = QString(error.what())] { fail(message); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, finish = std::move(finish)] {
                --pending_;
                finish();
            },
            Qt::QueuedConnection);
    });
}

} // namespace ffti
