#include "app/cli/tool_options.h"

#include "app/cli/figure_options.h"
#include "app/cli/routine_options.h"
#include "core/tools/shape_list.h"

#include <QJsonArray>
#include <QJsonObject>

namespace ffti {

Options toolOptions() {
    Options page = figureOptions();
    std::erase_if(page, [](const Option& option) {
        return option.name != "size" && option.name != "dpi" && option.name != "font-size" && option.name != "dark";
    });
    return Options{{"kind", "c2c|r2c|c2r", "Default: r2c"},
                   {"inverse", "", "The direction of c2c"},
                   {"axes", "0,1", "The axes transformed, with -1 for the last; default all"},
                   {"norm", "N", "Where 1/N goes: " + allNames<Norm>()},
                   {"in-place", "", "One buffer with padded rows"},
                   {"out", "FILE", "Save the table as .csv, or the figure as .png, .pdf or .svg"}} +
           page + routineOptions();
}

Transform patternFrom(const Arguments& arguments, Kind defaultKind) {
    const bool inverse = arguments.has("inverse");
    const Kind kind = arguments.choice<Kind>("kind").value_or(inverse ? Kind::C2C : defaultKind);
    if (inverse && kind == Kind::R2C)
        throw Error("--inverse doesn't go with r2c: its inverse is --kind c2r");
    return {.kind = kind,
            .axes = parseAxisList(arguments.find("axes").value_or("")),
            .direction = inverse && kind == Kind::C2C ? Direction::Inverse : Direction::Forward,
            .norm = arguments.choice<Norm>("norm").value_or(Norm::None),
            .placement = arguments.has("in-place") ? Placement::InPlace : Placement::OutOfPlace};
}

void checkOutOption(const Arguments& arguments, const std::optional<std::string>& out) {
    if (out)
        ToolResult::checkFileName(*out);
    figureSettingsFrom(arguments).page.validate();
}

void saveResult(const Arguments& arguments, const std::optional<std::string>& out, const ToolResult& result) {
    if (out)
        result.save(*out, figureSettingsFrom(arguments).page, Theme::of(arguments.has("dark")));
}

QJsonObject transformJson(const Transform& transform) {
    QJsonArray axes;
    for (const int axis : transform.axes)
        axes.append(axis);
    return {{"shape", lengthsJson(transform.shape)},
            {"kind", nameOf(transform.kind).c_str()},
            {"direction", nameOf(transform.isInverse() ? Direction::Inverse : Direction::Forward).c_str()},
            {"axes", axes},
            {"norm", nameOf(transform.norm).c_str()},
            {"placement", nameOf(transform.placement).c_str()},
            {"precision", nameOf(transform.precision).c_str()}};
}

void addMeasured(QJsonObject& object, const MeasuredError& measured) {
    object["error"] = measured.error;
    object["tolerance"] = measured.tolerance;
    object["departs"] = measured.departs();
}

} // namespace ffti
