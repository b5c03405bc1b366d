#include "ui/widgets/closing.h"

#include <QScopedValueRollback>
#include <QWidget>

namespace ffti {

void Closing::begin() {
    if (!isResuming_)
        effects_.clear();
}

void Closing::answer(Question question, std::function<void()> effect) {
    effects_[question] = std::move(effect);
    resume();
}

void Closing::resume() {
    const QScopedValueRollback resuming(isResuming_, true);
    window_.close();
}

void Closing::finish() {
    for (const auto& [question, effect] : effects_)
        effect();
}

} // namespace ffti
