#pragma once

#include "core/support/error.h"

#include <functional>
#include <optional>
#include <string>

namespace ffti {

/// A member of ReadOptions.
enum class ReadSetting { ArrayShape, FillOrder, PartPairing, Columns, RawType, HexType };

/// How to have something read otherwise. The command line words it as a flag, and the window as a control.
struct ReadRemedy {
    /// What it would bring about, such as "for a matrix of reals".
    std::string purpose;
    ReadSetting setting = ReadSetting::ArrayShape;
    /// By its public name, such as "none". Empty if only the user knows it.
    std::string value;
};

/// A choice that was made for the user, in whole sentences.
struct ReadNote {
    std::string text;
    std::optional<ReadRemedy> remedy;
};

/// A refusal that a setting can overcome. Its message gives only the cause.
class ReadError : public Error {
public:
    ReadError(const Error& cause, ReadRemedy remedy) : Error(cause), remedy_(std::move(remedy)) {}
    const ReadRemedy& remedy() const { return remedy_; }

private:
    ReadRemedy remedy_;
};

/// Names a remedy's setting and value, as the object of "use".
using RemedyWording = std::function<std::string(const ReadRemedy&)>;

std::string worded(const ReadNote& note, const RemedyWording& wording);
std::string worded(const ReadError& error, const RemedyWording& wording);

} // namespace ffti
