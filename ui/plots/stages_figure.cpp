#include "ui/plots/stages_figure.h"

#include "core/analysis/peak_pyramid.h"
#include "ui/figure/text.h"
#include "ui/plots/butterfly_diagram.h"
#include "ui/plots/slices.h"
#include "ui/plots/twiddle_panel.h"

#include <cmath>

namespace ffti {
namespace {

using TracePtr = std::shared_ptr<const StageTrace>;
/// By buffer, then by place.
using StageLevels = std::vector<std::vector<double>>;

StageLevels magnitudesOf(const StageTrace& trace) {
    StageLevels levels;
    for (const stages::Line& buffer : trace.buffers)
        std::ranges::transform(buffer, std::back_inserter(levels.emplace_back()),
                               [](Complex value) { return std::abs(value); });
    return levels;
}

/// Whole powers of ten, from that above the largest level.
Range decadesOf(const StageLevels& levels, double decades) {
    double peak = 0;
    for (const auto& column : levels)
        for (const double level : column)
            peak = std::isfinite(level) ? std::max(peak, level) : peak;
    const double high = peak > 0 ? std::pow(10, std::ceil(std::log10(peak))) : 1;
    return {high * std::pow(10, -decades), high};
}

/// A pixel shows the largest of its places, so that one wrong value can't hide.
QImage levelRaster(const StageLevels& levels, const ColourBar& bar, const PixelRun& rows, const Theme& theme) {
    QImage raster(static_cast<int>(levels.size()), static_cast<int>(rows.pixels), QImage::Format_RGB32);
    const Range range = bar.axis.range;
    for (int column = 0; column < raster.width(); ++column)
        for (int row = 0; row < rows.pixels; ++row) {
            const std::span places(levels[column].begin() + rows.edge(row),
                                   levels[column].begin() + rows.edge(row + 1));
            const double fraction = std::log(std::ranges::max(places) / range.low) / std::log(range.high / range.low);
            const bool isNumber = std::ranges::none_of(places, [](double level) { return std::isnan(level); });
            raster.setPixel(column, row,
                            isNumber ? colourAt(coloursOf(bar.map), static_cast<float>(fraction))
                                     : theme.notANumber.rgb());
        }
    return raster;
}

/// Sets the axes to the zoomed part of the whole.
void zoomWithin(Panel& panel, Range x, Range y, const ViewState& view) {
    const QRectF zoom = view.diagramZoom;
    panel.extent = QRectF(x.low, y.low, x.span(), y.span());
    panel.isDiagram = true;
    panel.x.range = {x.low + zoom.left() * x.span(), x.low + zoom.right() * x.span()};
    panel.y.range = {y.low + zoom.top() * y.span(), y.low + zoom.bottom() * y.span()};
}

void showAsMap(Panel& panel, const TracePtr& trace, const Scene& scene) {
    const bool showsErrors = trace->source != StageTrace::Source::Right;
    const auto levels = std::make_shared<const StageLevels>(showsErrors ? trace->errors() : magnitudesOf(*trace));
    const Axis scale{showsErrors ? "error / RMS of the stage" : "magnitude", decadesOf(*levels, showsErrors ? 6 : 4),
                     Axis::Ticks::PowersOfTen};
    const ColourBar bar{showsErrors ? ColourMap::Error : ColourMap::Magnitude, scale};
    const QRectF area(-0.5, -0.5, static_cast<double>(trace->stageCount() + 1), static_cast<double>(trace->length()));
    panel.colourBar = bar;
    panel.x = {"after stage number (0 is the input)", {}, Axis::Ticks::Whole};
    panel.y = {"place in the buffer", {}, Axis::Ticks::Whole, 1, true};
    zoomWithin(panel, {area.left(), area.right()}, {area.top(), area.bottom()}, scene.view);
    const Index first = std::clamp<Index>(std::lround(panel.y.range.low), 0, trace->length() - 1);
    const Index count = std::clamp<Index>(std::lround(panel.y.range.high) + 1 - first, 1, trace->length() - first);
    panel.content = [=, theme = scene.theme](const Canvas& canvas) {
        Regions faulty{Glyph::Outline, theme.highlight, {}};
        for (Index stage = 0; stage < trace->stageCount(); ++stage)
            if (trace->isFaulty(stage))
                faulty.areas.emplace_back(static_cast<double>(stage) + 0.5, area.top(), 1, area.height());
        const PixelRun rows{first, count, std::clamp<Index>(canvas.pixels.height(), 1, count)};
        const QRectF covered(area.left(), static_cast<double>(first) - 0.5, area.width(), static_cast<double>(count));
        return Content{levelRaster(*levels, bar, rows, theme), covered, {faulty}};
    };
}

std::optional<Index> placeOfBin(const StageTrace& trace, const std::optional<Cursor>& cursor, Domain domain) {
    if (!cursor || cursor->domain != domain || cursor->position.size() != trace.start.size())
        return std::nullopt;
    Position start = cursor->position;
    start[trace.axis] = 0;
    if (start != trace.start)
        return std::nullopt;
    for (Index place = 0; place < trace.length(); ++place)
        if (trace.binAt(place) == cursor->position[trace.axis])
            return place;
    return std::nullopt;
}

void showAsDiagram(Panel& panel, const TracePtr& trace, const Scene& scene) {
    const bool inverse = scene.transform().isInverse();
    // The tolerance is that of an RMS, which single values pass a few times over.
    const double tolerance = trace->source == StageTrace::Source::Fault ? 1e-13 : 4 * scene.comparison->tolerance;
    ButterflyDiagram diagram{trace,
                             scene.theme,
                             tolerance,
                             placeOfBin(*trace, scene.view.cursor, outputDomain(scene.transform())),
                             inverse ? "X" : "x",
                             inverse ? "x" : "X"};
    panel.x = {.ticks = Axis::Ticks::None};
    panel.y = {.ticks = Axis::Ticks::None, .downwards = true};
    zoomWithin(panel, diagram.xRange(), diagram.yRange(), scene.view);
    diagram.shown = {panel.x.range.low, panel.y.range.low, panel.x.range.span(), panel.y.range.span()};
    panel.content = diagram;
}

Panel flowPanel(const TracePtr& trace, const Scene& scene) {
    // "a radix-2 FFT ..."
    QString title = QString::fromStdString(stages::titleOf(trace->used.algorithm)).mid(2);
    title[0] = title[0].toUpper();
    Panel panel{.id = "stages", .title = title};
    if (trace->length() <= ButterflyDiagram::mostPoints)
        showAsDiagram(panel, trace, scene);
    else
        showAsMap(panel, trace, scene);
    panel.cellAt = [trace, domain = outputDomain(scene.transform())](QPointF point) -> std::optional<Cursor> {
        const Index place = std::lround(point.y());
        if (place < 0 || place >= trace->length())
            return std::nullopt;
        Position position = trace->start;
        position[trace->axis] = trace->binAt(place);
        return Cursor{domain, position};
    };
    panel.areaOf = [trace, domain = outputDomain(scene.transform())](const Cursor& cursor) -> std::optional<QRectF> {
        const auto place = placeOfBin(*trace, cursor, domain);
        if (!place)
            return std::nullopt;
        const auto last = static_cast<double>(trace->stageCount());
        const double top = static_cast<double>(*place) - 0.5;
        // On the map it is the whole row, so that it stays in view whichever stages are zoomed in on.
        if (trace->length() > ButterflyDiagram::mostPoints)
            return QRectF(-0.5, top, last + 1, 1);
        return QRectF(last - 0.25, top, 0.5, 1);
    };
    return panel;
}

/// "in the stage of size 8". A map counts its stages, so for that their numbers are added.
QString faultyStagesText(const StageTrace& trace) {
    QStringList sizes;
    QStringList numbers;
    for (Index stage = 0; stage < trace.stageCount(); ++stage)
        if (trace.isFaulty(stage)) {
            sizes.append(QString::number(trace.used.stages[stage].size));
            numbers.append(QString::number(stage + 1));
        }
    if (sizes.size() > 3)
        return QString("in %1 of the %2 stages").arg(sizes.size()).arg(trace.stageCount());
    const bool isOne = sizes.size() == 1;
    QString text = QString("in the %1 of size %2").arg(isOne ? "stage" : "stages", sizes.join(", "));
    if (trace.length() > ButterflyDiagram::mostPoints)
        text += QString(" (%1 %2)").arg(isOne ? "number" : "numbers", numbers.join(", "));
    return text;
}

/// Empty if no stage has a fault.
QString whatIsWrong(const StageTrace& trace) {
    using enum stages::Butterfly;
    double largestError = 0;
    bool areConjugated = true;
    for (Index number = 0; number < trace.stageCount(); ++number) {
        const stages::Stage& stage = trace.used.stages[number];
        if (stage.butterfly == Skipped)
            return "the butterflies are skipped";
        if (stage.butterfly == FirstStoredEarly || stage.butterfly == SecondStoredEarly)
            return "each butterfly overwrites a value that it still needs";
        if (stage.butterfly != Right)
            return "the complex product with the twiddle is computed wrongly";
        if (!trace.isFaulty(number))
            continue;
        for (std::size_t i = 0; i < stage.twiddles.size(); ++i) {
            const Complex right = trace.right.stages[number].twiddles[i];
            largestError = std::max(largestError, std::abs(stage.twiddles[i] - right));
            areConjugated &= std::abs(stage.twiddles[i] - std::conj(right)) < 1e-14;
        }
    }
    if (largestError == 0)
        return {};
    return areConjugated ? "the twiddles are conjugated" : "twiddles are off by up to " + shortNumber(largestError, 2);
}

QString faultSentence(const StageTrace& trace, const QString& side) {
    const QString what = whatIsWrong(trace);
    if (what.isEmpty())
        return QString("%1's fault changes no stage of this length.").arg(side);
    return QString("The values are those of %1's fault: %2 %3.").arg(side, faultyStagesText(trace), what);
}

QString stagesCaption(const StageTrace& trace, const Scene& scene) {
    const QString side = QString::fromStdString(nameOf(trace.side));
    QStringList sentences;
    if (trace.length() < elementCount(scene.transform().shape)) {
        QStringList indices;
        for (int axis = 0; axis < std::ssize(trace.start); ++axis)
            indices.append(axis == trace.axis ? ":" : QString::number(trace.start[axis]));
        sentences.append(QString("The input's line (%1), transformed by itself.").arg(indices.join(", ")));
    }
    switch (trace.source) {
    case StageTrace::Source::Right:
        sentences.append("These are a textbook FFT's values, unscaled; a library has stages of its own.");
        break;
    case StageTrace::Source::Fault:
        sentences.append(faultSentence(trace, side));
        break;
    case StageTrace::Source::Result:
        sentences.append(QString("No faulty stage is known. The values are what %1's result implies, with the right "
                                 "stages undone.")
                             .arg(side));
        break;
    }
    return sentences.join(' ');
}

Panel messagePanel(const QString& id, const QString& message) {
    const Axis bare{.ticks = Axis::Ticks::None};
    return {.id = id, .x = bare, .y = bare, .content = [=](const Canvas&) { return Content{.message = message}; }};
}

} // namespace

StageTrace stageTraceOf(const Scene& scene) {
    const Comparison& comparison = *scene.comparison;
    const Transform& transform = scene.transform();
    Position through(transform.rank());
    if (scene.view.cursor)
        through = scene.view.cursor->position;
    else if (!comparison.agree)
        through = positionOf(comparison.norms.worstOffset, transform.outputShape());
    for (const int axis : heldAxesOf(transform, scene.view))
        through[axis] = std::clamp<Index>(scene.view.slices.at(axis), 0, transform.shape[axis] - 1);
    return traceStages(comparison, scene.assessment.get(), scene.view.algorithm, through);
}

Figure stagesFigure(const Scene& scene) {
    Figure figure{.columnWeights = {3.6, 1}};
    TracePtr trace;
    try {
        trace = std::make_shared<const StageTrace>(stageTraceOf(scene));
    } catch (const Error& reason) {
        figure.panels = {messagePanel("stages", reason.what()), messagePanel("twiddles", "No twiddles")};
        figure.panels[1].column = 1;
        return figure;
    }
    const Theme& theme = scene.theme;
    figure.panels = {flowPanel(trace, scene), twiddlePanel(*trace, theme)};
    figure.legend = {{Glyph::DashedLine, theme.difference, "subtracted", {"stages"}},
                     {Glyph::Circle, theme.sideA, "right twiddle", {"twiddles"}},
                     {Glyph::Cross, theme.sideB, "twiddle used", {"twiddles"}}};
    if (trace->length() <= ButterflyDiagram::mostPoints) {
        figure.legend.push_back({Glyph::WideLine, theme.highlight, "paths to the cursor's bin", {"stages"}});
        figure.legend.push_back({Glyph::Fill, theme.alarm, "wrong value", {"stages"}});
        if (trace->source == StageTrace::Source::Fault)
            figure.legend.push_back({Glyph::Band, theme.alarm, "faulty stage", {"stages"}});
        // Each further stage needs room for its values.
        figure.columnWeights.front() = std::max(3.6, 1.2 * static_cast<double>(trace->stageCount()));
    } else {
        figure.legend.push_back({Glyph::Outline, theme.highlight, "after a faulty stage", {"stages"}});
    }
    figure.caption = stagesCaption(*trace, scene);
    figure.captionPanels = {"stages"};
    return figure;
}

} // namespace ffti
