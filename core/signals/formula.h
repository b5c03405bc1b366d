#pragma once

#include "core/array/shape.h"

#include <memory>

namespace mu {
class Parser;
}

namespace ffti {

/// An expression in the indices n0, n1, ... and the lengths N0, N1, ... of an array. n and N are those of the last
/// axis, and t is n in seconds. One thread at a time may use it.
class Formula {
public:
    /// Throws an Error that says what is wrong with the text, and where. Without a sample rate there is no t.
    Formula(const std::string& text, const Shape& shape, double sampleRate);
    Formula(const Formula&) = delete;
    Formula& operator=(const Formula&) = delete;
    ~Formula();

    /// In the row that holds `start`, at an index along the last axis that need not be whole.
    double at(const Position& start, double n);
    bool usesSeconds() const;

private:
    std::unique_ptr<mu::Parser> parser_;
    std::vector<double> indices_;
    double sampleRate_;
    double seconds_ = 0;
};

/// Throws an Error unless the text is a formula for some array.
void checkFormula(const std::string& text);
bool usesSeconds(const std::string& formula);

} // namespace ffti
