#include "ui/plots/butterfly_diagram.h"

#include <QLineF>

#include <cmath>

namespace ffti {
namespace {

/// Beside the first and the last buffer, for half a value and the names of the samples and the bins.
constexpr double outerMargin = 0.57;
/// As shares of the distance between buffers: the most for a value's label, and for that and a twiddle's together.
constexpr double widestValue = 0.54;
constexpr double widestLabels = 0.78;

QString inDigits(Index number, QStringView digits) {
    QString text = QString::number(number);
    for (QChar& digit : text)
        digit = digits[digit.digitValue()];
    return text;
}

QString twiddleName(Index size, Index exponent) {
    return "W" + inDigits(size, u"₀₁₂₃₄₅₆₇₈₉") + inDigits(exponent, u"⁰¹²³⁴⁵⁶⁷⁸⁹");
}

/// Rounded to the third digit of `peak`, or to two decimals if that is near 1. `between` parts real from imaginary.
QString nodeText(Complex value, double peak, const QString& between) {
    const double unit = std::isnormal(peak) ? std::pow(10, std::floor(std::log10(2 * peak)) - 2) : 1;
    const double real = std::round(value.real() / unit) * unit;
    const double imaginary = std::round(value.imag() / unit) * unit;
    const auto digits = [](double part) { return QString::number(part, 'g', 5).replace('-', u'−'); };
    if (imaginary == 0)
        return real == 0 ? "0" : digits(real);
    if (real == 0)
        return digits(imaginary) + "i";
    return digits(real) + between + (imaginary < 0 ? "" : "+") + digits(imaginary) + "i";
}

/// By buffer, then by place.
std::vector<QStringList> nodeTexts(const StageTrace& trace, const QString& between) {
    std::vector<QStringList> texts;
    for (const stages::Line& values : trace.buffers) {
        double peak = 0;
        for (const Complex value : values)
            peak = std::fmax(peak, std::abs(value));
        QStringList& column = texts.emplace_back();
        for (const Complex value : values)
            column.append(nodeText(value, peak, between));
    }
    return texts;
}

double widthInEms(const std::vector<QStringList>& texts) {
    qsizetype longest = 1;
    for (const QStringList& column : texts)
        for (const QString& line : column.join('\n').split('\n'))
            longest = std::max(longest, line.size());
    constexpr double ofDigit = 0.66;
    return ofDigit * static_cast<double>(longest);
}

QRectF centredAt(double x, double y, double width, double height) {
    return {x - width / 2, y - height / 2, width, height};
}

/// The places whose values the stage combines into that place.
std::vector<Index> sourcesOf(const stages::Stage& stage, Index place) {
    if (stage.butterfly == stages::Butterfly::Skipped)
        return {place};
    const Index first = place - place % stage.size + place % stage.span();
    std::vector<Index> sources;
    for (Index value = 0; value < stage.radix; ++value)
        sources.push_back(first + value * stage.span());
    return sources;
}

class DiagramDrawer {
public:
    DiagramDrawer(const ButterflyDiagram& diagram, const Canvas& canvas)
        : diagram_(diagram), trace_(*diagram.trace), theme_(diagram.theme),
          inTime_(stages::decimatesInTime(trace_.used.algorithm)),
          top_(diagram.shown.top() + diagram.shown.height() * (-0.5 - diagram.yRange().low) / diagram.yRange().span()) {
        fitLabels(canvas.pixels.width() / diagram.shown.width() / canvas.em,
                  canvas.pixels.height() / diagram.shown.height() / canvas.em);
    }

    Content draw() {
        addEdges();
        addNodes();
        std::erase_if(content_.labels, [this](const Label& label) { return label.area.center().y() < top_; });
        addStages();
        return std::move(content_);
    }

private:
    /// Labels shrink to fit, and all vanish if one gets too small. So only those that will fit are made: the values
    /// first, and the twiddles if there is room left.
    void fitLabels(double stageInEms, double rowInEms) {
        constexpr double smallestText = 0.7;
        constexpr double lineInEms = 1.2;
        const double mostLines = rowInEms / (smallestText * lineInEms);
        const auto digits = static_cast<double>(twiddleName(trace_.length(), trace_.length() / 2 - 1).size() - 1);
        const double twiddle = (1.06 + 0.44 * digits) / stageInEms;
        texts_ = nodeTexts(trace_, "");
        if (widthInEms(texts_) / stageInEms > std::min(widestValue, widestLabels - twiddle) && mostLines >= 2.2)
            texts_ = nodeTexts(trace_, "\n");
        const double value = (widthInEms(texts_) + 0.2) / stageInEms;

        double scale = std::min(1.0, widestValue / value);
        const bool showsValues = scale >= smallestText && mostLines >= 1;
        const double sharedScale =
            showsValues ? std::min(scale, widestLabels / (value + twiddle)) : std::min(1.0, widestLabels / 2 / twiddle);
        if (sharedScale >= smallestText && mostLines >= 1.5) {
            scale = sharedScale;
            twiddleWidth_ = scale * twiddle;
        }
        valueWidth_ = showsValues ? scale * value : 0;
        const double nameRoom = outerMargin - std::max(valueWidth_, 0.1) / 2;
        if (nameRoom * stageInEms >= smallestText * 3 && mostLines >= 1)
            nameWidth_ = std::min(nameRoom, 3.6 / stageInEms);
    }

    void addStages() {
        Regions faulty{Glyph::Band, theme_.alarm, {}};
        const Range rows = diagram_.yRange();
        const double width = 1 - std::max(valueWidth_, 0.1);
        for (Index stage = 0; stage < trace_.stageCount(); ++stage) {
            const double middle = static_cast<double>(stage) + 0.5;
            const bool isFaulty = trace_.isFaulty(stage);
            if (isFaulty)
                faulty.areas.emplace_back(middle - width / 2, rows.low, width, rows.span());
            // In the middle of as much of the stage as is in view.
            const double left = std::max(middle - 0.5, diagram_.shown.left());
            const double right = std::min(middle + 0.5, diagram_.shown.right());
            if (left >= right)
                continue;
            const double height = top_ - diagram_.shown.top();
            content_.labels.push_back({centredAt((left + right) / 2, top_ - height / 2, 0.95, 1.15 * height),
                                       QString("size %1").arg(trace_.used.stages[stage].size),
                                       isFaulty ? theme_.alarm : theme_.text});
        }
        content_.regions.push_back(std::move(faulty));
    }

    /// Cut where it would run into the headings.
    void addPath(Series& series, std::initializer_list<QPointF> points) const {
        std::optional<QPointF> last;
        for (const QPointF point : points) {
            if (last && (last->y() < top_) != (point.y() < top_))
                series.points.push_back(QLineF(*last, point).pointAt((top_ - last->y()) / (point.y() - last->y())));
            if (point.y() >= top_)
                series.points.push_back(point);
            last = point;
        }
        series.points.emplace_back(qQNaN(), qQNaN());
    }

    /// From the last stage back, so that the pointed bin's paths can be followed.
    void addEdges() {
        Series added{Glyph::Line, theme_.frame, {}};
        Series subtracted{Glyph::DashedLine, theme_.difference, {}};
        Series pointed{Glyph::WideLine, theme_.highlight, {}};
        std::vector<bool> reached(trace_.length());
        if (diagram_.pointedPlace)
            reached[*diagram_.pointedPlace] = true;
        const double gap = valueWidth_ / 2;
        // The twiddle stands on a level piece: before the crossing in time, and after it in frequency.
        const double level = twiddleWidth_;
        for (Index number = trace_.stageCount(); number-- > 0;) {
            const stages::Stage& stage = trace_.used.stages[number];
            const double left = static_cast<double>(number) + gap;
            const double right = static_cast<double>(number + 1) - gap;
            const double crossingStart = inTime_ ? left + level : left;
            const double crossingEnd = inTime_ ? right : right - level;
            std::vector<bool> reachedBefore(reached.size());
            for (Index place = 0; place < trace_.length(); ++place) {
                const auto y = static_cast<double>(place);
                addPath(added, {{left, y}, {crossingStart, y}});
                addPath(added, {{crossingEnd, y}, {right, y}});
                const std::vector<Index> sources = sourcesOf(stage, place);
                for (const Index source : sources) {
                    const auto from = static_cast<double>(source);
                    const bool subtracts = sources.size() == 2 && source == place && source == sources.back();
                    addPath(subtracts ? subtracted : added, {{crossingStart, from}, {crossingEnd, y}});
                    if (!reached[place])
                        continue;
                    addPath(pointed, {{left, from}, {crossingStart, from}, {crossingEnd, y}, {right, y}});
                    reachedBefore[source] = true;
                }
                addTwiddle(number, place, (inTime_ ? left : crossingEnd) + level / 2);
            }
            reached = std::move(reachedBefore);
        }
        content_.series = {pointed, added, subtracted};
    }

    void addTwiddle(Index number, Index place, double x) {
        const stages::Stage& stage = trace_.used.stages[number];
        const Index value = place % stage.size / stage.span();
        if (twiddleWidth_ == 0 || value == 0 || stage.butterfly == stages::Butterfly::Skipped)
            return;
        const Index twiddle = stage.twiddleIndex(place % stage.span(), value);
        const Complex error = stage.twiddles[twiddle] - trace_.right.stages[number].twiddles[twiddle];
        content_.labels.push_back({centredAt(x, static_cast<double>(place) - 0.36, twiddleWidth_, 0.7),
                                   twiddleName(stage.size, stage.exponentOf(twiddle)),
                                   std::abs(error) > 1e-14 ? theme_.alarm : theme_.sideA});
    }

    void addNodes() {
        const auto errors = trace_.errors();
        Series right{Glyph::Dots, theme_.text, {}};
        Series wrong{Glyph::Dots, theme_.alarm, {}};
        for (Index column = 0; column <= trace_.stageCount(); ++column) {
            for (Index place = 0; place < trace_.length(); ++place) {
                const QPointF at(static_cast<double>(column), static_cast<double>(place));
                Series& kind = errors[column][place] <= diagram_.tolerance ? right : wrong;
                if (valueWidth_ > 0)
                    content_.labels.push_back(
                        {centredAt(at.x(), at.y(), valueWidth_, 1), texts_[column][place], kind.colour});
                else if (at.y() >= top_)
                    kind.points.push_back(at);
            }
        }
        content_.series.insert(content_.series.end(), {right, wrong});
        const double beside = std::max(valueWidth_, 0.1) / 2 + nameWidth_ / 2;
        for (Index place = 0; nameWidth_ > 0 && place < trace_.length(); ++place) {
            addName(-beside, place, diagram_.inputName, trace_.sampleAt(place));
            addName(static_cast<double>(trace_.stageCount()) + beside, place, diagram_.resultName, trace_.binAt(place));
        }
    }

    void addName(double x, Index place, const QString& letter, Index index) {
        content_.labels.push_back({centredAt(x, static_cast<double>(place), nameWidth_, 1),
                                   QString("%1[%2]").arg(letter).arg(index), theme_.sideA});
    }

    const ButterflyDiagram& diagram_;
    const StageTrace& trace_;
    const Theme& theme_;
    bool inTime_;
    /// Above this there are only the headings.
    double top_;
    std::vector<QStringList> texts_;
    /// As shares of the distance between buffers; 0 for labels that are left out.
    double valueWidth_ = 0;
    double twiddleWidth_ = 0;
    double nameWidth_ = 0;
    Content content_;
};

} // namespace

Range ButterflyDiagram::xRange() const {
    return {-outerMargin, static_cast<double>(trace->stageCount()) + outerMargin};
}

Range ButterflyDiagram::yRange() const {
    const auto length = static_cast<double>(trace->length());
    // The heading takes about the same share of the height at any length.
    return {-0.9 - length / 16, length - 0.5};
}

Content ButterflyDiagram::operator()(const Canvas& canvas) const {
    return DiagramDrawer(*this, canvas).draw();
}

} // namespace ffti
