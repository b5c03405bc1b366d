#include "ui/figure/qcp/axes.h"

#include "ui/figure/text.h"

#include <qcustomplot.h>

#include <numbers>

namespace ffti {
namespace {

QString wholeNumber(double value) {
    return QString::number(std::llround(value)).replace('-', QChar(0x2212));
}

/// Steps of 1, 2 or 5 in the axis's unit, and never more ticks than the count.
class RoundTicker : public QCPAxisTicker {
public:
    explicit RoundTicker(const Axis& axis) : unit_(axis.unit), whole_(axis.ticks == Axis::Ticks::Whole && unit_ == 1) {}

private:
    double getTickStep(const QCPRange& range) override {
        const double rough = range.size() / tickCount() * unit_;
        if (!std::isnormal(rough))
            return range.size();
        const double decade = std::pow(10.0, std::floor(std::log10(whole_ ? std::max(rough, 1.0) : rough)));
        const auto countFor = [&](double step) {
            return std::floor(range.upper / step) - std::ceil(range.lower / step) + 1;
        };
        largest_ = std::max(std::abs(range.lower), std::abs(range.upper)) * unit_;
        // A lone tick gives no scale, so the less round steps are tried before that.
        for (const int fewest : {2, 0})
            for (const double multiple : {1, 2, 5, 10, 20, 4, 3, 8, 6}) {
                const double step = decade / unit_ * multiple;
                if (countFor(step) >= fewest && countFor(step) <= tickCount())
                    return step;
            }
        return range.size();
    }
    int getSubTickCount(double /*step*/) override { return 0; }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        if (whole_)
            return wholeNumber(tick);
        // One notation for the whole axis: 0.0005 beside 0.001.
        if (largest_ >= 1e-3 && largest_ < 1)
            return QString::number(tick * unit_ + 0.0, 'g', 10).replace('-', QChar(0x2212));
        return shortNumber(tick * unit_, 10);
    }

    double largest_ = 0;
    double unit_;
    bool whole_;
};

/// Powers of the base in the axis's unit.
class PowerTicker : public QCPAxisTickerLog {
public:
    explicit PowerTicker(const Axis& axis) : unit_(axis.unit) {
        setLogBase(axis.ticks == Axis::Ticks::PowersOfTwo ? 2 : 10);
        setSubTickCount(0);
    }

private:
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override {
        const QCPRange shown = range * unit_;
        const auto first = static_cast<int>(std::ceil(std::log(shown.lower) / std::log(logBase())));
        const auto last = static_cast<int>(std::floor(std::log(shown.upper) / std::log(logBase())));
        QVector<double> ticks;
        if (last <= first)
            ticks =
                QCPAxisTicker::createTickVector(cleanMantissa(shown.size() / 3), shown); // NOLINT(bugprone-parent-*)
        else
            for (int power = first; power <= last; power += (last - first) / tickCount() + 1)
                ticks.append(std::pow(logBase(), power));
        for (double& tick : ticks)
            tick /= unit_;
        return ticks;
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return logBase() == 2 && tick >= 1 ? wholeNumber(tick) : shortNumber(tick * unit_, 6);
    }

    double unit_;
};

QSharedPointer<QCPAxisTicker> piTicker(int count) {
    constexpr double pi = std::numbers::pi;
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    ticker->addTicks({-pi, 0, pi}, {"−π", "0", "π"});
    if (count >= 5)
        ticker->addTicks({-pi / 2, pi / 2}, {"−π/2", "π/2"});
    return ticker;
}

QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, int count) {
    if (axis.ticks == Axis::Ticks::MultiplesOfPi)
        return piTicker(count);
    QSharedPointer<QCPAxisTicker> ticker;
    if (axis.isLogarithmic())
        ticker = QSharedPointer<PowerTicker>::create(axis);
    else
        ticker = QSharedPointer<RoundTicker>::create(axis);
    ticker->setTickCount(std::max(count, 2));
    return ticker;
}

void setUpTicks(QCPAxis& target, const Axis& plotted, const ChartStyle& style, int length) {
    if (target.orientation() == Qt::Vertical) {
        target.setTicker(tickerFor(plotted, std::min(9, static_cast<int>(length / (2.6 * style.em())) + 2)));
        return;
    }
    target.setTicker(tickerFor(plotted, 8));
    const double pitch = widestTickLabel(target) + 1.5 * style.em();
    target.setTicker(tickerFor(plotted, std::min(11, static_cast<int>(length / pitch) + 1)));
}

/// A label may be a little smaller than the other text, and then take two lines, before all text has to shrink.
bool setUpLabel(QCPAxis& target, QString label, const ChartStyle& style, double room) {
    QFont font = style.font;
    const auto fits = [&] { return QFontMetricsF(font).size(0, label).width() <= room; };
    while (!fits() && font.pixelSize() - 1 >= 0.85 * style.em())
        font.setPixelSize(font.pixelSize() - 1);
    const QString oneLine = label;
    if (!fits())
        label.replace(" (", "\n(");
    target.setLabelFont(font);
    target.setLabelColor(style.theme.text);
    target.setLabel(fits() ? label : QFontMetricsF(font).elidedText(oneLine, Qt::ElideMiddle, room));
    return fits();
}

} // namespace

Axis plottedAxis(const Axis& axis) {
    const double size = std::max(std::abs(axis.range.low), std::abs(axis.range.high));
    double factor = 1;
    if (size > 1e200)
        factor = 1e-200;
    else if (size < 1e-200)
        factor = 1e200;
    Axis plotted = axis;
    plotted.range = {axis.range.low * factor, axis.range.high * factor};
    plotted.unit /= factor;
    return plotted;
}

QCPRange plottedRange(const Axis& axis) {
    // A little wider, so that rounding drops no tick at an end.
    constexpr double slack = 1e-10;
    const Range range = plottedAxis(axis).range;
    if (axis.isLogarithmic())
        return {range.low * (1 - slack), range.high * (1 + slack)};
    return {range.low - slack * range.span(), range.high + slack * range.span()};
}

bool setUpAxis(QCPAxis& target, const Axis& axis, const ChartStyle& style, int length) {
    const bool hasTicks = axis.ticks != Axis::Ticks::None;
    const bool upright = target.orientation() == Qt::Vertical;
    target.setScaleType(axis.isLogarithmic() ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    target.setRange(plottedRange(axis));
    target.setRangeReversed(axis.downwards);
    target.setNumberFormat("g");
    target.setTicks(hasTicks);
    target.setSubTicks(false);
    target.setTickLabels(hasTicks && axis.labelled && style.text != ChartStyle::Text::None);
    target.setTickLength(0, style.ems(0.25));
    target.setTickPen(QPen(style.theme.frame, style.hairline(), Qt::SolidLine, Qt::FlatCap));
    target.setTickLabelFont(style.font);
    target.setTickLabelColor(style.theme.text);
    target.setTickLabelPadding(style.ems(upright ? 0.25 : 0.12));
    target.setPadding(0);
    target.grid()->setPen(QPen(style.theme.grid, style.hairline()));
    target.grid()->setZeroLinePen(Qt::NoPen);
    setUpTicks(target, plottedAxis(axis), style, length);

    // Room for three digits at least, so that the plots don't jump while the ticks change.
    const int spare = QFontMetrics(style.font).horizontalAdvance("000") - widestTickLabel(target);
    // On the right, a label turns its descenders to the numbers.
    const int gap = style.ems(target.axisType() == QCPAxis::atRight ? 0.45 : 0.2);
    target.setLabelPadding(gap + (upright && target.tickLabels() ? std::max(spare, 0) : 0));
    const bool hasLabel = axis.labelled && style.text == ChartStyle::Text::All;
    return setUpLabel(target, hasLabel ? axis.label : QString(), style, length + style.em());
}

int widestTickLabel(const QCPAxis& axis) {
    if (!axis.tickLabels())
        return 0;
    QVector<double> ticks;
    QVector<QString> labels;
    axis.ticker()->generate(axis.range(), {}, 'g', 0, ticks, nullptr, &labels);
    const QFontMetrics metrics(axis.tickLabelFont());
    int widest = 0;
    for (const QString& label : labels)
        widest = std::max(widest, metrics.horizontalAdvance(label));
    return widest;
}

} // namespace ffti
