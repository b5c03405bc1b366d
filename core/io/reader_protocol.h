#pragma once

#include "core/array/array.h"
#include "core/array/layout.h"

class QByteArray;

// The reader process is started with a format and a path. It answers with the file's variables, and then each line of
// its input, the index of a variable, with that one's values. An answer is an AnswerHeader and that many bytes.
namespace ffti {

struct AnswerHeader {
    /// The bytes are then the message of an Error.
    std::int64_t failed = 0;
    std::int64_t bytes = 0;
};

/// An array as the library that reads its file describes it.
struct Variable {
    std::string key;
    /// As its writer would state it.
    Shape shape;
    /// That of its values in an answer.
    Order order = Order::RowMajor;
    /// Its writer has no 1-D arrays, so 1xN and Nx1 stand for one.
    bool vectorsAreMatrices = false;
    /// Its writer is unknown, and may have stored the axes reversed.
    bool mayBeReversed = false;
    /// It is a second name of another variable.
    bool isAlias = false;
    std::string storedType;
    ElementType type = ElementType::Float64;
    std::string obstacle;
    std::vector<std::string> notes;
};

QByteArray serialised(const std::vector<Variable>& variables);
std::vector<Variable> deserialisedVariables(const QByteArray& bytes);

} // namespace ffti
