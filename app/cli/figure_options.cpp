#include "app/cli/figure_options.h"

#include "core/support/text.h"
#include "ui/figure/text.h"

#include <climits>

namespace ffti {
namespace {

constexpr int printDpi = 300;
constexpr double printFontPoints = 8;

QSizeF parseSize(std::string_view text, bool millimetres) {
    const auto sides = split(text.substr(0, text.size() - (millimetres ? 2 : 0)), "x");
    const auto isLength = [&](std::string_view side) {
        return !side.empty() && side.find_first_not_of(millimetres ? "0123456789." : "0123456789") == side.npos;
    };
    if (sides.size() != 2 || !std::ranges::all_of(sides, isLength))
        throw Error("--size is whole pixels, such as 1600x1000, or millimetres, such as 85x60mm, not '{}'", text);
    return {parseNumber(sides[0], "--size"), parseNumber(sides[1], "--size")};
}

/// A preset or a size in millimetres keeps its physical size at another resolution; a size in pixels keeps those.
Page pageFrom(const Arguments& arguments, const FigureSettings& settings, const FigureEdits& edits) {
    const auto preset = arguments.choice<Preset>("preset");
    const auto size = arguments.find("size");
    const bool millimetres = size && size->ends_with("mm");
    Page page = millimetres ? Page{.dpi = printDpi, .fontPoints = printFontPoints} : Page{};
    page = preset ? pageOf(*preset, settings, edits) : page;
    const QSizeF presetSize = page.millimetres();
    if (const auto dpi = arguments.find("dpi"))
        page.dpi = static_cast<int>(std::clamp<Index>(parseInteger(*dpi, "--dpi"), -INT_MAX, INT_MAX));
    if (const auto points = arguments.find("font-size"))
        page.fontPoints = parseNumber(*points, "--font-size");
    if (size && !millimetres)
        page.pixels = parseSize(*size, false).boundedTo({INT_MAX - 1, INT_MAX - 1}).toSize();
    else if (size || preset)
        page = Page::ofMillimetres(size ? parseSize(*size, true) : presetSize, page.dpi, page.fontPoints);
    page.fontFamily = edits.fontFamily;
    page.validate();
    return page;
}

/// Adds each KEY=TEXT of a repeated option.
void addTexts(const Arguments& arguments, const std::string& option, std::map<QString, QString>& texts) {
    for (const std::string& given : arguments.findAll(option)) {
        const QString pair = QString::fromStdString(given);
        if (pair.indexOf('=') < 1)
            throw Error("--{} takes a panel's id, '=' and the text, not '{}'", option, given);
        texts[pair.section('=', 0, 0)] = pair.section('=', 1);
    }
}

} // namespace

Options figureOptions() {
    return {{"panel", "ID,...", "These panels alone, such as a-magnitude,difference-phase"},
            {"letters", "", "Letter the panels (a), (b), ..."},
            {"panel-title", "ID=TEXT",
             "A panel's title, or the slice's with the ID 'heading'; none if the text is empty; may be repeated"},
            {"axis-label", "ID.AXIS=TEXT", "Likewise a label; AXIS is x, y or colour"},
            {"no-legend", "", "Leave the legend out"},
            {"font", "FAMILY", "Default: DejaVu Sans"},
            {"whole-window", "", "The view with the input and the verdict"},
            {"preset", "P", allNames<Preset>()},
            {"size", "WxH|WxHmm", "In pixels or millimetres; default 1600x1000"},
            {"dpi", "N", "Default: 100, or 300 for millimetres"},
            {"font-size", "POINTS", "Default: 10, or 8 for millimetres"},
            {"title", "TEXT", "Above the figure or the report"},
            {"caption", "", "Add the transform, the engines and the error below the figure"},
            {"dark", "", "Light on dark"}};
}

FigureEdits figureEditsFrom(const Arguments& arguments, FigureEdits saved) {
    FigureEdits edits = std::move(saved);
    // The saved panels are those of the saved view.
    if (arguments.has("whole-window") || arguments.has("view"))
        edits.panels.clear();
    if (const auto ids = arguments.find("panel"))
        edits.panels = QString::fromStdString(*ids).remove(' ').split(',', Qt::SkipEmptyParts);
    edits.panels.removeDuplicates();
    edits.letters |= arguments.has("letters");
    edits.legend &= !arguments.has("no-legend");
    addTexts(arguments, "panel-title", edits.titles);
    addTexts(arguments, "axis-label", edits.labels);
    if (const auto family = arguments.find("font")) {
        edits.fontFamily = withoutFoundry(QString::fromStdString(*family));
        const QStringList generic{"serif", "sans-serif", "monospace"};
        if (!(fontFamilies() + generic).contains(edits.fontFamily, Qt::CaseInsensitive))
            throw Error("no font family '{}' is installed: 'fc-list : family' lists those that are", *family);
    }
    return edits;
}

FigureSettings figureSettingsFrom(const Arguments& arguments, const FigureEdits& edits) {
    FigureSettings settings{.title = QString::fromStdString(arguments.find("title").value_or("")),
                            .caption = arguments.has("caption"),
                            .marksCursor = arguments.has("cursor"),
                            .wholeWindow = arguments.has("whole-window")};
    if (settings.wholeWindow && arguments.has("panel"))
        throw Error("give --panel or --whole-window, not both");
    settings.page = pageFrom(arguments, settings, edits);
    return settings;
}

} // namespace ffti
