#include "ui/plots/stages_figure.h"

#include "ui/plots/butterfly_diagram.h"

#include <cmath>
#include <numbers>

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
QImage levelRaster(const StageLevels& levels, const ColourBar& bar, int mostRows, const Theme& theme) {
    const Index length = std::ssize(levels.front());
    const Index rows = std::clamp<Index>(mostRows, 1, length);
    QImage raster(static_cast<int>(levels.size()), static_cast<int>(rows), QImage::Format_RGB32);
    const Range range = bar.axis.range;
    for (int column = 0; column < raster.width(); ++column)
        for (int row = 0; row < rows; ++row) {
            const std::span places(levels[column].begin() + row * length / rows,
                                   levels[column].begin() + (row + 1) * length / rows);
            const double fraction = std::log(std::ranges::max(places) / range.low) / std::log(range.high / range.low);
            const bool isNumber = std::ranges::none_of(places, [](double level) { return std::isnan(level); });
            raster.setPixel(column, row,
                            isNumber ? colourAt(coloursOf(bar.map), static_cast<float>(fraction))
                                     : theme.notANumber.rgb());
        }
    return raster;
}

void showAsMap(Panel& panel, const TracePtr& trace, const Scene& scene) {
    const bool showsErrors = trace->source != StageTrace::Source::Right;
    const auto levels = std::make_shared<const StageLevels>(showsErrors ? trace->errors() : magnitudesOf(*trace));
    const Axis scale{showsErrors ? "error / RMS of the stage" : "magnitude", decadesOf(*levels, showsErrors ? 6 : 4),
                     Axis::Ticks::PowersOfTen};
    const ColourBar bar{showsErrors ? ColourMap::Error : ColourMap::Magnitude, scale};
    const QRectF area(-0.5, -0.5, static_cast<double>(trace->stageCount() + 1), static_cast<double>(trace->length()));
    panel.colourBar = bar;
    panel.x = {"stages done", {area.left(), area.right()}, Axis::Ticks::Whole};
    panel.y = {"place in the buffer", {area.top(), area.bottom()}, Axis::Ticks::Whole, 1, true};
    panel.content = [=, theme = scene.theme](const Canvas& canvas) {
        Regions faulty{Glyph::Outline, theme.highlight, {}};
        for (Index stage = 0; stage < trace->stageCount(); ++stage)
            if (trace->isFaulty(stage))
                faulty.areas.emplace_back(static_cast<double>(stage) + 0.5, area.top(), 1, area.height());
        return Content{levelRaster(*levels, bar, canvas.pixels.height(), theme), area, {faulty}};
    };
}

std::optional<Index> placeOfBin(const StageTrace& trace, const std::optional<Cursor>& cursor, Domain domain) {
    if (!cursor || cursor->domain != domain)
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
    const ButterflyDiagram diagram{trace,
                                   scene.theme,
                                   tolerance,
                                   placeOfBin(*trace, scene.view.cursor, outputDomain(scene.transform())),
                                   inverse ? "X" : "x",
                                   inverse ? "x" : "X"};
    panel.x = {{}, diagram.xRange(), Axis::Ticks::None};
    panel.y = {{}, diagram.yRange(), Axis::Ticks::None, 1, true};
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
        return QRectF(static_cast<double>(trace->stageCount()) - 0.25, static_cast<double>(*place) - 0.5, 0.5, 1);
    };
    return panel;
}

struct TwiddlePair {
    QPointF right;
    QPointF used;
};

/// Those of the faulty stages, or else of all. Of many, an even share of the right and of the wrong ones.
std::vector<TwiddlePair> twiddlesToDraw(const StageTrace& trace) {
    std::vector<TwiddlePair> same;
    std::vector<TwiddlePair> wrong;
    for (Index stage = 0; stage < trace.stageCount(); ++stage) {
        if (trace.source == StageTrace::Source::Fault && !trace.isFaulty(stage))
            continue;
        const stages::Line& rights = trace.right.stages[stage].twiddles;
        for (std::size_t i = 0; i < rights.size(); ++i) {
            const Complex used = trace.used.stages[stage].twiddles[i];
            const TwiddlePair pair{{rights[i].real(), rights[i].imag()}, {used.real(), used.imag()}};
            (std::abs(used - rights[i]) < 1e-14 ? same : wrong).push_back(pair);
        }
    }
    constexpr std::size_t mostOfEach = 32;
    std::vector<TwiddlePair> pairs;
    for (const auto* kind : {&same, &wrong})
        for (std::size_t i = 0; i < kind->size(); i += (kind->size() + mostOfEach - 1) / mostOfEach)
            pairs.push_back((*kind)[i]);
    return pairs;
}

Panel twiddlePanel(const StageTrace& trace, const Theme& theme) {
    Series circle{Glyph::Line, theme.grid, {}};
    constexpr int pieces = 120;
    for (int i = 0; i <= pieces; ++i)
        circle.points.emplace_back(std::cos(2 * std::numbers::pi * i / pieces),
                                   std::sin(2 * std::numbers::pi * i / pieces));
    Series right{Glyph::Circle, theme.sideA, {}};
    Series used{Glyph::Cross, theme.sideB, {}};
    Content content;
    double reach = 1;
    const std::vector<TwiddlePair> pairs = twiddlesToDraw(trace);
    for (const TwiddlePair& pair : pairs) {
        right.points.push_back(pair.right);
        if (trace.source != StageTrace::Source::Fault)
            continue;
        used.points.push_back(pair.used);
        reach = std::fmin(std::max({reach, std::abs(pair.used.x()), std::abs(pair.used.y())}), 4);
        constexpr std::size_t mostArrows = 16;
        if (pairs.size() <= mostArrows && (pair.used - pair.right).manhattanLength() > 0.25)
            content.arrows.push_back({pair.right, pair.used, theme.sideB});
    }
    content.series = {circle, right, used};
    const Range range{-1.2 * reach, 1.2 * reach};
    return {.id = "twiddles",
            .title = trace.source == StageTrace::Source::Fault ? "Twiddles at the fault" : "Twiddles",
            .column = 1,
            .x = {"real part", range},
            .y = {"imaginary part", range},
            .squareCells = true,
            .content = [content](const Canvas&) { return content; }};
}

QString faultyStagesText(const StageTrace& trace) {
    QStringList sizes;
    for (Index stage = 0; stage < trace.stageCount(); ++stage)
        if (trace.isFaulty(stage))
            sizes.append(QString::number(trace.used.stages[stage].size));
    if (sizes.isEmpty())
        return "in no stage of this length";
    if (sizes.size() > 3)
        return QString("in %1 of its %2 stages").arg(sizes.size()).arg(trace.stageCount());
    return QString("in the %1 of size %2").arg(sizes.size() == 1 ? "stage" : "stages", sizes.join(", "));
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
        sentences.append(QString("The values are those of %1's fault, %2.").arg(side, faultyStagesText(trace)));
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

Figure stagesFigure(const Scene& scene) {
    const auto& cursor = scene.view.cursor;
    Figure figure{.columnWeights = {3.6, 1}};
    TracePtr trace;
    try {
        trace = std::make_shared<const StageTrace>(
            traceStages(*scene.comparison, scene.assessment.get(), scene.view.algorithm,
                        cursor ? std::optional(cursor->position) : std::nullopt));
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
        if (trace->source == StageTrace::Source::Fault)
            figure.legend.push_back({Glyph::Band, theme.alarm, "faulty stage; wrong values are red", {"stages"}});
    } else {
        figure.legend.push_back({Glyph::Outline, theme.highlight, "after a faulty stage", {"stages"}});
    }
    figure.caption = stagesCaption(*trace, scene);
    figure.captionPanels = {"stages"};
    return figure;
}

} // namespace ffti
