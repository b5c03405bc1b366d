#include "core/io/text/marker.h"

#include "core/io/text/labels.h"
#include "core/io/text/numeral.h"
#include "core/io/text/tokenizer.h"

#include <algorithm>

namespace ffti::textio {
namespace {

using Kind = Marker::Kind;

bool consistsOf(std::string_view line, std::string_view characters) {
    return trimmed(line, characters).empty();
}

std::optional<Marker> punctuationMarker(std::string_view line) {
    if (line.starts_with("```") || line.starts_with("~~~")) {
        if (std::ranges::all_of(trimmed(line, "`~ +3"), isLetter))
            return Marker{Kind::Fence};
    } else if (consistsOf(line, " \t.,;:|[]()") && (contains(line, ".") || consistsOf(line, ": \t"))) {
        return Marker{line.empty() ? Kind::Blank : Kind::Gap};
    } else if (consistsOf(line, " \t,;\"'`|-=_+:")) {
        return Marker{Kind::Blank};
    }
    return std::nullopt;
}

std::optional<Marker> scaleMarker(std::string_view line) {
    Cursor cursor(line);
    if (!line.ends_with('*') && !cursor.take("common scale factor is "))
        return std::nullopt;
    const auto factor = takeNumeral(cursor);
    cursor.takeSpaced("*");
    if (!factor || !cursor.atEnd() || !std::isnormal(factor->value) || factor->value < 0)
        return std::nullopt;
    return Marker{.kind = Kind::Scale, .scale = factor->value};
}

std::optional<Marker> columnsMarker(Cursor cursor) {
    std::optional<Index> first;
    std::optional<Index> last;
    if (cursor.take("column")) {
        cursor.take('s');
        first = last = cursor.takeCount();
        if (cursor.takeSpaced("through") || cursor.takeSpaced("and") || cursor.takeSpaced("to"))
            last = cursor.takeCount();
        cursor.take(':');
    } else {
        while (cursor.takeSpaced("[,") && (last = cursor.takeCount()) && cursor.take(']'))
            first = first ? first : last;
    }
    if (!first || !last || *first < 1 || !cursor.atEnd())
        return std::nullopt;
    return Marker{.kind = Kind::Columns, .first = *first, .last = *last};
}

std::optional<Marker> pageMarker(Cursor cursor, Index lineNumber) {
    const std::string_view name = cursor.takeWhile(isLetterOrDigit);
    const bool bracketed = cursor.take("(:") || cursor.take("[:");
    if (!(bracketed || name.empty()) || !cursor.take(',') || !(bracketed ? cursor.takeSpaced(":") : cursor.take(' ')) ||
        !cursor.take(','))
        return std::nullopt;
    const auto page = cursor.takeCount();
    if (page && bracketed && cursor.take(','))
        throw tooManyAxes(lineNumber);
    if (!page || !consistsOf(cursor.rest(), bracketed ? ")] =" : ""))
        return std::nullopt;
    return Marker{.kind = Kind::Page, .first = *page, .name = excerpt(name)};
}

std::optional<Marker> sizeMarker(Cursor cursor, Index lineNumber) {
    Marker marker{Kind::Size};
    do {
        const auto length = isDigit(cursor.peek()) ? cursor.takeCount() : std::nullopt;
        if (!length)
            return std::nullopt;
        marker.shape.push_back(*length);
    } while (cursor.take('*') || cursor.take('x'));
    if (!(marker.shape.size() > 1 || cursor.take("-element")) || !cursor.takeSpaces())
        return std::nullopt;
    const std::string_view rest = cursor.rest();
    const bool julia = rest.ends_with(':') && (contains(rest, "{") || contains(rest, "eltype"));
    if (!julia && !isAmong(rest.substr(rest.rfind(' ') + 1), "vector matrix array"))
        return std::nullopt;
    if (rankOf(marker.shape) > maxRank)
        throw tooManyAxes(lineNumber);
    marker.name = typeNamedIn(rest);
    return marker;
}

} // namespace

std::optional<Marker> markerOf(std::string_view line, Index lineNumber) {
    line = trimmed(line);
    const Cursor cursor(line);
    if (auto marker = scaleMarker(line))
        return marker;
    if (isDigit(cursor.peek()))
        return isDigit(line.back()) ? std::nullopt : sizeMarker(cursor, lineNumber);
    if (auto marker = punctuationMarker(line))
        return marker;
    if (auto marker = columnsMarker(cursor))
        return marker;
    if (Cursor list = cursor; list.take("[[") && list.takeCount() && list.rest() == "]]")
        return Marker{Kind::Heading};
    return pageMarker(cursor, lineNumber);
}

} // namespace ffti::textio
