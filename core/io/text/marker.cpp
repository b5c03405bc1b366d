#include "core/io/text/marker.h"

#include "core/io/text/block.h"
#include "core/io/text/labels.h"
#include "core/io/text/numeral.h"

namespace ffti::textio {
namespace {

/// Each matches a whole line. Its first group is a name, and its second holds the numbers.
const std::pair<Pattern, Marker::Kind> markers[] = {
    {R"((?:```|~~~)[\w`~ +]*$)", Marker::Kind::Fence},
    {R"([ \t,;:|()\[\]]*+\.[ \t.,;:|()\[\]]*$|:[: \t]*$)", Marker::Kind::Gap},
    {R"([ \t,;"'`|=_+:-]*$)", Marker::Kind::Blank},
    {R"((?i)()(?|([\d.e+-]+) *\*|common scale factor is (\S+))$)", Marker::Kind::Scale},
    {R"((?i)()(?|columns? *([1-9]\d*(?: +(?:through|and|to) +\d+)?):?|((?: *\[,[1-9]\d*\])++))$)",
     Marker::Kind::Columns},
    {R"((?:\[\[\d+\]\]|@[\w.]+)$)", Marker::Kind::Heading},
    {R"((?|(\w*)[(\[]:, *:,((?: *\d+,?)++)[)\]] *=?|(), ((?:, +\d+)++))$)", Marker::Kind::Page},
    {R"((?=\S+ +(.*(?:vector|matrix|array)|(?=.*(?:\{|eltype)).*:)$)(\d+(?:[*x]\d+)+|\d+(?=-element)))",
     Marker::Kind::Size},
};

Marker described(Marker::Kind kind, const Match& match, Index lineNumber) {
    Marker marker{.kind = kind, .numbers = integersIn(match[2])};
    marker.name = kind == Marker::Kind::Size ? typeNamedIn(match[1]) : excerpt(match[1]);
    if (kind == Marker::Kind::Page)
        std::ranges::reverse(marker.numbers);
    if (kind != Marker::Kind::Columns && std::ssize(marker.numbers) > maxRank)
        throw tooManyAxes(lineNumber);
    if (kind != Marker::Kind::Scale)
        return marker;
    marker.scale = numberIn(match[2]);
    if (!std::isnormal(marker.scale))
        throw notANumber(lineNumber, match[0]);
    return marker;
}

} // namespace

std::optional<Marker> markerOf(std::string_view line, Index lineNumber) {
    line = trimmed(line);
    if (line.size() > 1 && isDigit(line.back()) && (isDigit(line[0]) || line[0] == '-')) // Most lines are rows.
        return std::nullopt;
    for (const auto& [pattern, kind] : markers)
        if (const Match match = pattern(line))
            return described(kind, match, lineNumber);
    return std::nullopt;
}

} // namespace ffti::textio
