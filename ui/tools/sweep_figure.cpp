#include "ui/tools/tool_figure.h"

#include <QStringList>

#include <cmath>
#include <map>
#include <set>

namespace ffti {
namespace {

using Measure = std::function<double(const SweepPoint&)>;
/// The indices of the points that ran, by size, for each engine and precision.
using Curves = std::map<std::pair<EngineSpec, Precision>, std::vector<std::size_t>>;

double sizeOf(const SweepPoint& point) {
    return static_cast<double>(elementCount(point.transform.shape));
}

QColor colourOf(const EngineSpec& id, const Theme& theme) {
    if (id == engines::fftw)
        return theme.sideA;
    if (id.id == engines::reference.id)
        return theme.difference;
    return id.id == engines::fftw.id ? theme.edge : theme.sideB;
}

Glyph markerOf(Precision precision) {
    return precision == Precision::Single ? Glyph::Dots : Glyph::Diamond;
}

Curves curvesOf(const Sweep& sweep) {
    Curves curves;
    for (std::size_t index = 0; index < sweep.size(); ++index)
        if (sweep[index].failure.empty())
            curves[{sweep[index].engine, sweep[index].transform.precision}].push_back(index);
    for (auto& [series, indices] : curves)
        std::ranges::stable_sort(indices, {}, [&](std::size_t index) { return sizeOf(sweep[index]); });
    return curves;
}

Axis sizeAxisOf(const Sweep& sweep) {
    const auto [smallest, largest] = std::ranges::minmax_element(sweep, {}, sizeOf);
    const bool lines = std::ranges::all_of(sweep, [](const SweepPoint& point) { return point.transform.rank() == 1; });
    return sizeAxis(sizeOf(*smallest), sizeOf(*largest), lines);
}

class SweepPlot {
public:
    SweepPlot(const Sweep& sweep, const Theme& theme)
        : sweep_(sweep), theme_(theme), curves_(curvesOf(sweep)), sizes_(sizeAxisOf(sweep)) {}

    ToolFigure build() {
        addErrorPanel();
        addTimePanel("plan", "Plan", &Timing::plan);
        addTimePanel("transfer", "Transfer", &Timing::transfer);
        addTimePanel("transform", "Transform", &Timing::transform);
        result_.figure.rowWeights = {3, 2};
        addWords();
        return std::move(result_);
    }

private:
    std::vector<double> valuesOf(const Curves& curves, const Measure& measure) const {
        std::vector<double> values;
        for (const auto& [series, indices] : curves)
            for (const std::size_t index : indices)
                values.push_back(measure(sweep_[index]));
        return values;
    }

    std::vector<QPointF> pointsOf(const std::vector<std::size_t>& indices, const Axis& y,
                                  const Measure& measure) const {
        std::vector<QPointF> points(indices.size());
        std::ranges::transform(indices, points.begin(), [&](std::size_t index) {
            return QPointF(sizeOf(sweep_[index]), placedOn(y, measure(sweep_[index])));
        });
        return points;
    }

    void addPanel(Panel panel, Content content, const Curves& curves, const Measure& measure) {
        for (const auto& [series, indices] : curves) {
            const std::vector<QPointF> points = pointsOf(indices, panel.y, measure);
            // A zero has no place on the scale, so no line leads to it.
            std::vector<QPointF> joined = points;
            for (QPointF& point : joined)
                point.setY(point.y() > panel.y.range.low ? point.y() : qQNaN());
            content.series.push_back({Glyph::Line, colourOf(series.first, theme_), joined});
            content.series.push_back({markerOf(series.second), colourOf(series.first, theme_), points});
            for (std::size_t i = 0; i < points.size(); ++i)
                result_.targets.push_back({result_.figure.panels.size(), {points[i], QSizeF(0, 0)}, indices[i]});
        }
        panel.x = sizes_;
        panel.content = [content = std::move(content)](const Canvas&) { return content; };
        result_.figure.panels.push_back(std::move(panel));
    }

    void addErrorPanel() {
        const Measure error = [](const SweepPoint& point) { return point.measured.error; };
        const Measure tolerance = [](const SweepPoint& point) { return point.measured.tolerance; };
        Curves compared = curves_;
        std::erase_if(compared, [](const auto& curve) { return curve.first.first == engines::reference; });
        std::vector<double> values = valuesOf(compared, error);
        const bool hasZero = std::ranges::count(values, 0.0) > 0;
        const bool hasUndefined = !std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
        std::ranges::copy(valuesOf(compared, tolerance), std::back_inserter(values));
        const Axis y = decadesAround(values, "Relative L2 error");

        Content content{.message = compared.empty() ? "Only the reference ran." : ""};
        std::map<Precision, std::vector<QPointF>> allowed;
        for (auto [series, indices] : compared) {
            allowed.try_emplace(series.second, pointsOf(indices, y, tolerance));
            std::erase_if(indices, [this](std::size_t index) { return !sweep_[index].measured.departs(); });
            content.series.push_back({Glyph::Ring, theme_.alarm, pointsOf(indices, y, error)});
        }
        for (const auto& [precision, points] : allowed)
            content.series.push_back({Glyph::DashedLine, theme_.frame, points});
        const QString title = QString("Error against the reference") + (hasZero ? "; 0 is at the bottom" : "") +
                              (hasUndefined ? "; NaN is at the top" : "");
        addPanel({.id = "error", .title = title, .columnSpan = 3, .y = y}, content, compared, error);
    }

    void addTimePanel(const QString& id, const QString& title, double Timing::*stage) {
        const Measure milliseconds = [stage](const SweepPoint& point) { return 1e3 * (point.timing.*stage); };
        addPanel({.id = id,
                  .title = title,
                  .row = 1,
                  .column = static_cast<int>(result_.figure.panels.size()) - 1,
                  .y = decadesAround(valuesOf(curves_, milliseconds), "Time (ms)")},
                 {}, curves_, milliseconds);
    }

    void addWords() {
        Figure& figure = result_.figure;
        const SweepPoint& first = sweep_.front();
        const bool inverse = first.transform.kind == Kind::C2C && first.transform.isInverse();
        figure.title =
            QString("%1%2 of the signal '%3', by size")
                .arg(inverse ? "Inverse " : "", QString::fromStdString(nameOf(first.transform.kind)).toUpper(),
                     QString::fromStdString(first.signal.text()));
        QStringList details;
        std::set<EngineSpec> listed;
        for (const SweepPoint& point : sweep_) {
            if (const EngineSpec& id = point.engine; listed.insert(id).second) {
                figure.legend.push_back({Glyph::Line, colourOf(id, theme_), QString::fromStdString(titleOf(id))});
                details.append(QString::fromStdString((id == engines::reference ? "reference: " : "") + point.detail));
            }
        }
        for (const auto& [precision, name] : namesOf(Precision{}))
            if (std::ranges::count(sweep_, precision,
                                   [](const SweepPoint& point) { return point.transform.precision; }) > 0)
                figure.legend.push_back({markerOf(precision), theme_.text, QString::fromUtf8(name) + " precision"});
        figure.legend.push_back({Glyph::DashedLine, theme_.frame, "what rounding allows"});
        if (std::ranges::any_of(sweep_, &MeasuredError::departs, &SweepPoint::measured))
            figure.legend.push_back({Glyph::Ring, theme_.alarm, "departs"});
        for (const std::string& finding : findingsOf(sweep_))
            figure.caption += QString::fromStdString(finding) + ' ';
        figure.caption += details.join("; ") + '.';
    }

    const Sweep& sweep_;
    const Theme& theme_;
    Curves curves_;
    Axis sizes_;
    ToolFigure result_;
};

} // namespace

ToolFigure sweepFigure(const Sweep& sweep, const Theme& theme) {
    return SweepPlot(sweep, theme).build();
}

} // namespace ffti
