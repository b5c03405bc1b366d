#include "ui/panels/readout.h"

#include "core/array/half_spectrum.h"
#include "core/support/text.h"
#include "ui/plots/grid.h"
#include "ui/plots/memory_figure.h"
#include "ui/plots/scales.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>

namespace ffti {
namespace {

constexpr const char* separator = "     ";

enum class Digits { Exact, Few };

/// "= 0.1", with the fewest digits that give the stored value back exactly; or "≈ 0.1".
std::string cellValue(const Dataset& data, Index offset, bool conjugated, Digits digits) {
    if (data.isMissing(offset))
        return "= not given";
    const char* relation = digits == Digits::Exact ? "=" : "≈";
    const auto number = [digits](auto part) {
        return digits == Digits::Exact ? fmt::format("{}", part) : fmt::format("{:.6g}", part);
    };
    return data.values.visit([&]<typename T>(std::span<const T> values) {
        if constexpr (isComplexValue<T>) {
            const T value = conjugated ? std::conj(values[offset]) : values[offset];
            return fmt::format("{} {} {} {}i", relation, number(value.real()), value.imag() < 0 ? '-' : '+',
                               number(std::abs(value.imag())));
        } else {
            return fmt::format("{} {}", relation, number(values[offset]));
        }
    });
}

/// "|A| = 8 (18.1 dB), phase 0.785"; empty for a real or missing value. Decibels count from `peak`, if it is given.
std::string polarValue(std::string_view name, const Dataset& data, Index offset, bool conjugated,
                       std::optional<double> peak = {}) {
    if (!data.values.isComplex() || data.isMissing(offset))
        return {};
    const Complex value = conjugated ? std::conj(data.values.at(offset)) : data.values.at(offset);
    return fmt::format("{}|{}| = {:.5g} ({:.1f} dB{}), phase {:.4g}", separator, name, std::abs(value),
                       toDecibels(std::abs(value) / peak.value_or(1)), peak ? " re peak" : "", std::arg(value) + 0.0);
}

/// In the Memory view, as the buffer on display has it.
std::string describeOffset(const Transform& transform, const ViewState& view, const Cursor& cursor, Index offset,
                           bool implied) {
    if (view.view == ViewId::Memory && view.memory.domain == cursor.domain) {
        const BufferMap buffer = memoryMapsOf(transform, view.memory).writer;
        const BufferMap::Place place = buffer.placeOf(cursor.position);
        offset = place.real / buffer.numbersPerElement();
        implied = place.mirrored;
    }
    return fmt::format("{}offset {}", implied ? "not stored: the conjugate of " : "", offset);
}

std::string describeCursor(const Comparison& comparison, const ViewState& view, const Cursor& cursor, Digits digits) {
    const Transform& transform = comparison.transform();
    const bool spectrum = cursor.domain == Domain::Spectrum;
    const Shape shape = storedShape(transform, cursor.domain);
    const bool implied = !contains(shape, cursor.position);
    const Position partner = conjugatePartner(cursor.position, transform);
    const Index offset = offsetOf(implied ? partner : cursor.position, shape);

    std::string text = fmt::format("{} {}", spectrum ? "bin" : "sample", formatPosition(cursor.position));
    if (spectrum) {
        Position frequency = cursor.position;
        for (const int axis : transform.axes)
            if (2 * frequency[axis] >= transform.shape[axis] + (shape[axis] < transform.shape[axis] ? 1 : 0))
                frequency[axis] -= transform.shape[axis];
        if (frequency != cursor.position)
            text += " = " + formatPosition(frequency);
        for (const int axis : view.sampleRate > 0 ? transform.axes : Axes())
            text += fmt::format("  {:.6g} Hz", view.sampleRate * static_cast<double>(frequency[axis]) /
                                                   static_cast<double>(transform.shape[axis]));
    }
    text += separator + describeOffset(transform, view, cursor, offset, implied);
    if (spectrum)
        text += separator + (partner == cursor.position ? "its own partner" : "partner " + formatPosition(partner));

    if (cursor.domain == inputDomain(transform)) {
        if (!comparison.input)
            return text + "\n";
        return text + "\ninput " + cellValue(*comparison.input, offset, implied, digits) +
               polarValue("input", *comparison.input, offset, implied);
    }
    std::optional<double> peak;
    if (view.relative && comparison.norms.peak > 0)
        peak = comparison.norms.peak;
    text += polarValue("A", comparison.a.data, offset, implied, peak);
    text += polarValue("B", comparison.b.data, offset, implied, peak) + "\n";
    const double difference = std::abs(comparison.a.values().at(offset) - comparison.b.values().at(offset));
    return text + fmt::format("A {1}{0}B {2}{0}|A − B| = {3}", separator,
                              cellValue(comparison.a.data, offset, implied, digits),
                              cellValue(comparison.b.data, offset, implied, digits), formatError(difference));
}

std::string describeTiming(const Comparison& comparison, bool whole) {
    std::string text;
    for (const SideId id : {SideId::A, SideId::B}) {
        const auto& timing = comparison.side(id).timing;
        text += id == SideId::B ? "\n" : "";
        if (timing && whole)
            text += fmt::format("{}: plan {:.3f} ms, copies {:.3f} ms, transform {:.3f} ms", nameOf(id),
                                1e3 * timing->plan, 1e3 * timing->transfer, 1e3 * timing->transform);
        else if (timing)
            text += fmt::format("{} {:.3f} ms", nameOf(id), 1e3 * timing->transform);
    }
    return text;
}

QString hintFor(ViewId view) {
    const QString pointing =
        view == ViewId::Stages
            ? "Point at a row for the paths to its bin. Scroll to zoom in on the values, drag to pan."
            : "Point at a cell for its values. Scroll to zoom, drag to pan, double-click to enlarge a panel.";
    return pointing +
           "\nPaste your numbers with Ctrl+V, open a file with Ctrl+O, or pick a lesson. Press ? for all keys.";
}

/// Each line loses whole fields from its end until it fits, so that no number is cut.
QString fieldsThatFit(const QString& text, const QFontMetrics& metrics, int width) {
    QStringList lines = text.split('\n');
    for (QString& line : lines)
        while (metrics.horizontalAdvance(line) > width && line.contains(separator))
            line = line.section(separator, 0, -2) + " …";
    return lines.join('\n');
}

} // namespace

Readout::Readout(Session& session) : session_(session), values_(plainLabel("readout")), timing_(plainLabel("timing")) {
    values_->setWordWrap(false);
    values_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    timing_->setWordWrap(false);
    timing_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    timing_->setForegroundRole(QPalette::PlaceholderText);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 8, 4);
    row->addWidget(values_, 1);
    row->addWidget(timing_);
    for (const auto changed : {&Session::cursorChanged, &Session::viewChanged, &Session::stateChanged})
        connect(&session, changed, this, &Readout::refresh);
    refresh();
}

void Readout::refresh() {
    const Comparison* comparison = session_.state() == Session::State::Current ? session_.comparison().get() : nullptr;
    const auto cursor = comparison != nullptr ? session_.cursor() : std::nullopt;
    values_->setForegroundRole(cursor ? QPalette::WindowText : QPalette::PlaceholderText);
    timing_->setText(comparison != nullptr ? QString::fromStdString(describeTiming(*comparison, false)) : QString());
    timing_->setToolTip(comparison != nullptr ? QString::fromStdString(describeTiming(*comparison, true)) : QString());
    if (!cursor) {
        values_->setToolTip({});
        return values_->setText(hintFor(session_.view().view));
    }
    const auto describe = [&](Digits digits) {
        return QString::fromStdString(describeCursor(*comparison, session_.view(), *cursor, digits));
    };
    // A layout forgets its own width from each change of text until the next event.
    const QRect inside = rect().marginsRemoved(layout()->contentsMargins());
    const int room = inside.width() - layout()->spacing() - timing_->sizeHint().width();
    const QString exact = describe(Digits::Exact);
    const bool valuesFit = fontMetrics().horizontalAdvance(exact.section('\n', 1)) <= room;
    values_->setText(fieldsThatFit(valuesFit ? exact : describe(Digits::Few), fontMetrics(), room));
    values_->setToolTip(values_->text() == exact ? QString() : plainTip(exact));
}

void Readout::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

} // namespace ffti
