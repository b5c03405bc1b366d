#include "core/libraries/code/syntax.h"

#include "core/support/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ffti::libraries {
namespace {

std::string withoutComments(std::string code) {
    for (auto start = code.find("/*"); start != std::string::npos; start = code.find("/*", start))
        code.erase(start, code.find("*/", start) + 2 - start);
    return code;
}

/// What stands for the line break between the two.
std::string_view joint(char last, std::string_view next) {
    if (last == '(' || last == '{' || next.starts_with('}'))
        return "";
    // A statement of C, which ends with a semicolon, may follow the head of its loop.
    if (last == ';' || last == ',' || next.ends_with(';'))
        return " ";
    return "; ";
}

} // namespace

std::string subscriptText(const Subscript& subscript, int rank, std::string_view whole) {
    std::vector<std::string> entries(rank, std::string(whole));
    for (const auto& [axis, entry] : subscript)
        entries[axis] = entry;
    return commaList(entries);
}

std::string sentences(std::initializer_list<std::string> parts) {
    std::vector<std::string> present(parts);
    std::erase(present, "");
    return fmt::format("{}", fmt::join(present, " "));
}

std::string quotedCode(std::string_view code) {
    const std::string statements = withoutComments(std::string(code));
    std::string text;
    for (const std::string_view line : split(statements, "\n")) {
        if (line.empty())
            continue;
        if (!text.empty())
            text += joint(text.back(), line);
        text += line;
    }
    return "`" + text + "`";
}

std::optional<Index> wholeNumber(double value) {
    const double whole = std::round(value);
    if (whole < 1 || whole > static_cast<double>(maxElements))
        return std::nullopt;
    if (std::abs(value - whole) > 4 * std::numeric_limits<double>::epsilon() * whole)
        return std::nullopt;
    return static_cast<Index>(whole);
}

std::string timesFactor(double factor, std::string_view squareRoot) {
    const double size = std::abs(factor);
    const char* sign = factor < 0 ? "-" : "";
    const char operation = size < 1 ? '/' : '*';
    const double operand = size < 1 ? 1 / size : size;
    const auto whole = wholeNumber(operand);
    if (whole == 1)
        return factor < 0 ? " * -1" : "";
    if (whole)
        return fmt::format(" {} {}{}", operation, sign, *whole);
    if (const auto square = wholeNumber(operand * operand))
        return fmt::format(" {} {}{}({})", operation, sign, squareRoot, *square);
    return fmt::format(" * {}", factor);
}

double scaleRatio(const Transform& transform, Norm norm) {
    Transform called = transform;
    called.norm = norm;
    return transform.scale() / called.scale();
}

std::string scaleCorrection(const Transform& transform, Norm norm, std::string_view squareRoot) {
    return timesFactor(scaleRatio(transform, norm), squareRoot);
}

Axes effectiveAxes(const Transform& transform) {
    Axes axes = transform.axes;
    std::erase_if(axes, [&](int axis) { return transform.shape[axis] == 1; });
    std::ranges::sort(axes);
    return axes;
}

Axes mirroredAxes(const Transform& transform) {
    Axes axes = effectiveAxes(transform);
    std::erase_if(axes, [&](int axis) { return axis == transform.halvedAxis() || transform.shape[axis] == 2; });
    return axes;
}

bool transformsAllAxes(const Transform& transform) {
    return transform.length() == elementCount(transform.shape);
}

} // namespace ffti::libraries
