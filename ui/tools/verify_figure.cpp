#include "core/verify/verification_text.h"
#include "ui/tools/tool_figure.h"

#include <cmath>

namespace ffti {
namespace {

QColor tileColour(Symptom symptom, const Theme& theme) {
    switch (symptom) {
    case Symptom::None:
        return theme.sideA;
    case Symptom::WrongValues:
    case Symptom::Unwritten:
        return theme.alarm;
    case Symptom::Varies:
    case Symptom::ReadsOutput:
        return theme.difference;
    case Symptom::OutOfBounds:
    case Symptom::Crash:
        return theme.text;
    case Symptom::NotTried:
        break;
    }
    return theme.grid;
}

double elementsOf(const SizeFinding& size) {
    return static_cast<double>(elementCount(size.transform.shape));
}

void addTiles(ToolFigure& result, const std::vector<SizeFinding>& sizes, const Theme& theme) {
    // The panel is about three times as wide as it is high, and so is a tile's label.
    const auto count = static_cast<double>(sizes.size());
    const auto columns = static_cast<std::size_t>(std::min(count, std::ceil(std::sqrt(2 * count))));
    const std::size_t rows = (sizes.size() + columns - 1) / columns;
    Content content;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const std::size_t row = index / columns;
        const QRectF tile(static_cast<double>(index % columns) + 0.03, static_cast<double>(row) + 0.05, 0.94, 0.9);
        const QColor colour = tileColour(sizes[index].symptom, theme);
        const QColor ink = qGray(colour.rgb()) > 140 ? Qt::black : Qt::white;
        content.regions.push_back({Glyph::Fill, colour, {tile}});
        const QRectF upper(tile.x(), tile.y() + 0.05, tile.width(), 0.4);
        content.labels.push_back({upper, QString::fromStdString(formatShape(sizes[index].transform.shape)), ink});
        content.labels.push_back(
            {upper.translated(0, 0.4), QString::fromStdString(titleOf(sizes[index].symptom)), ink});
        result.targets.push_back({0, tile, index});
    }
    result.figure.panels.push_back(
        {.id = "sizes",
         .title = "What was found at each size",
         .x = {.range = {0, static_cast<double>(columns)}, .ticks = Axis::Ticks::None},
         .y = {.range = {0, static_cast<double>(rows)}, .ticks = Axis::Ticks::None, .downwards = true},
         .content = [content](const Canvas&) { return content; }});
}

void addErrors(ToolFigure& result, const Verification& verification, const Theme& theme) {
    const std::vector<SizeFinding>& sizes = verification.sizes;
    // Beside a routine in 16 bits, FFTW would only stretch the scale.
    const bool showsFftw = !verification.request.routine.options.format;
    std::vector<double> values;
    for (const SizeFinding& size : sizes)
        values.insert(values.end(), {size.shown.error, size.first.tolerance, showsFftw ? size.fftwError : 0});
    const Axis y = decadesAround(values, "Relative L2 error");

    Series allowed{Glyph::DashedLine, theme.frame};
    Series fftw{Glyph::Diamond, theme.difference};
    Series errors{Glyph::Dots, theme.sideA};
    Series misses{Glyph::Ring, theme.alarm};
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const SizeFinding& size = sizes[index];
        if (std::isnan(size.shown.error) || size.symptom == Symptom::NotTried)
            continue;
        const QPointF point(elementsOf(size), placedOn(y, size.shown.error));
        errors.points.push_back(point);
        allowed.points.emplace_back(point.x(), placedOn(y, size.first.tolerance));
        if (size.fails())
            misses.points.push_back(point);
        else if (showsFftw)
            fftw.points.emplace_back(point.x(), placedOn(y, size.fftwError));
        result.targets.push_back({1, {point, QSizeF(0, 0)}, index});
    }
    const bool lines = std::ranges::all_of(sizes, [](const SizeFinding& size) { return size.transform.rank() == 1; });
    Content content{.series = {allowed, fftw, errors, misses},
                    .message = errors.points.empty() ? "It gave no result to measure." : ""};
    Figure& figure = result.figure;
    figure.panels.push_back({.id = "error",
                             .title = "Error against the reference; 0 is at the bottom, and NaN at the top",
                             .row = 1,
                             .x = sizeAxis(elementsOf(sizes.front()), elementsOf(sizes.back()), lines),
                             .y = y,
                             .content = [content](const Canvas&) { return content; }});
    const std::array<std::pair<const Series&, QString>, 4> entries{
        {{errors, QString::fromStdString(titleOf(verification.request.routine))},
         {fftw, "FFTW"},
         {allowed, "what is allowed"},
         {misses, "fails"}}};
    for (const auto& [series, text] : entries)
        if (!series.points.empty())
            figure.legend.push_back({series.glyph, series.colour, text, {"error"}});
}

} // namespace

ToolFigure verifyFigure(const Verification& verification, const Theme& theme) {
    ToolFigure result;
    addTiles(result, verification.sizes, theme);
    addErrors(result, verification, theme);
    result.figure.title =
        QString::fromStdString(titleOf(verification.request.routine) + " as " + patternOf(verification));
    result.figure.caption =
        QString::fromStdString(extentOf(verification) + ' ' + verification.diagnosis.headline).trimmed();
    return result;
}

} // namespace ffti
