#pragma once

#include "core/array/transform.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <optional>

// Pieces of code that several libraries' languages share. Lines of code end with a newline.
namespace ffti::libraries {

template <typename Items>
std::string commaList(const Items& items) {
    return fmt::format("{}", fmt::join(items, ", "));
}

/// "3", or "(3, 4)".
template <typename Items>
std::string oneOrTuple(const Items& items) {
    return items.size() == 1 ? commaList(items) : "(" + commaList(items) + ")";
}

/// The entries of a subscript by axis. An axis that has none is taken whole.
using Subscript = std::map<int, std::string>;
/// ":, 1:4"
std::string subscriptText(const Subscript& subscript, int rank, std::string_view whole = ":");

/// Those that aren't empty, with spaces between them.
std::string sentences(std::initializer_list<std::string> parts);
/// The lines as one, in backticks and without C's comments, to stand in a sentence.
std::string quotedCode(std::string_view code);

/// The positive whole number that the value is but for a few roundings.
std::optional<Index> wholeNumber(double value);
/// " * 8", " / sqrt(60)", or nothing for 1. It loses no more than the factor's last bits.
std::string timesFactor(double factor, std::string_view squareRoot = "sqrt");
/// What the result of a call that scales as `norm` does must be multiplied by, to have the transform's scale.
double scaleRatio(const Transform& transform, Norm norm);
/// What follows a call that scales as `norm` does, for it to scale as the transform does.
std::string scaleCorrection(const Transform& transform, Norm norm, std::string_view squareRoot = "sqrt");

/// The transformed axes, sorted, without those of length 1, which a transform leaves as they are.
Axes effectiveAxes(const Transform& transform);
/// The transformed axes other than the halved one on which index -k isn't index k.
Axes mirroredAxes(const Transform& transform);
bool transformsAllAxes(const Transform& transform);

} // namespace ffti::libraries
