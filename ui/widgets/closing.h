#pragma once

#include <functional>
#include <map>

class QWidget;

namespace ffti {

/// The answers that a user gives while closing a window. They take effect only once it really closes, so that a later
/// Cancel takes back an earlier Discard.
class Closing {
public:
    enum class Question { Lesson, ShownData, SetAsideData };

    explicit Closing(QWidget& window) : window_(window) {}

    /// For each close event. One that the user made starts with no answers.
    void begin();
    bool isAnswered(Question question) const { return effects_.contains(question); }
    /// Notes the answer, and goes on to the next question.
    void answer(Question question, std::function<void()> effect);
    /// Goes on with the answers so far, as after saving.
    void resume();
    /// For the close event that is accepted.
    void finish();

private:
    QWidget& window_;
    std::map<Question, std::function<void()>> effects_;
    bool isResuming_ = false;
};

} // namespace ffti
