#include "ui/plots/explore_figure.h"

#include "core/support/text.h"
#include "core/teaching/pin_labels.h"
#include "core/teaching/waves.h"
#include "ui/plots/explore_layers.h"
#include "ui/plots/explore_scales.h"
#include "ui/plots/field_panel.h"
#include "ui/plots/filter_handles.h"
#include "ui/plots/scales.h"

namespace ffti {
namespace {

/// A longer line has no room for the wave between its samples.
constexpr Index mostSamplesOfAWave = 256;
constexpr Index pointsOfAWave = 2048;

/// Panels about one subject: a row of lines, or a column of heatmaps.
using PanelGroup = std::vector<Panel>;

struct PinnedResult {
    Exploration exploration;
    QString label;
    QColor colour;
};

Panel named(Panel panel, const QString& id, const QString& title) {
    panel.id = id;
    panel.title = title;
    return panel;
}

std::vector<Quantity> partsOf(const Field& signal) {
    if (signal.a.values.isComplex())
        return {Quantity::Real, Quantity::Imaginary};
    return {Quantity::Real};
}

/// The spectrum that is drawn in colour.
const FieldPtr& lastSpectrumOf(const Exploration& exploration) {
    return exploration.shaped ? exploration.shaped : exploration.spectrum;
}

/// What a pinned line's coordinates are multiplied by, so that times and frequencies line up.
double pinStretch(const Field& pinned, const Field& shown) {
    const double pinnedRate = pinned.scene.view.sampleRate;
    const double shownRate = shown.scene.view.sampleRate;
    const double rates = pinnedRate > 0 && shownRate > 0 ? shownRate / pinnedRate : 1;
    if (shown.grid.domain() == Domain::Signal)
        return rates;
    return static_cast<double>(elementCount(shown.scene.transform().shape)) /
           static_cast<double>(elementCount(pinned.scene.transform().shape)) / rates;
}

void arrangeGroups(Figure& figure, std::vector<PanelGroup> groups, bool asRows) {
    const auto most = static_cast<int>(std::ranges::max(groups, {}, &PanelGroup::size).size());
    for (int track = 0; PanelGroup & group : groups) {
        for (int place = 0; Panel & panel : group) {
            // The first panel takes the room that the others leave.
            const int span = place == 0 ? most + 1 - static_cast<int>(group.size()) : 1;
            (asRows ? panel.row : panel.column) = track;
            (asRows ? panel.column : panel.row) = place;
            (asRows ? panel.columnSpan : panel.rowSpan) = span;
            place += span;
            figure.panels.push_back(std::move(panel));
        }
        ++track;
    }
}

/// Three heatmaps side by side have little room, so the signals give up the text that can be spared.
void leaveRoomForPictures(PanelGroup& given, PanelGroup& returned) {
    for (Panel& panel : given)
        panel.showsColourBar = !isGreyPicture(panel);
    for (Panel& panel : returned) {
        panel.y.labelled = false;
        if (panel.colourBar && panel.colourBar->axis.label == "value")
            panel.colourBar->axis.label.clear();
    }
}

class ExploreBuilder {
public:
    explicit ExploreBuilder(const Scene& scene)
        : scene_(scene), experiment_(scene.comparison->experiment), now_(explorationOf(scene)) {
        takePins();
        if (experiment_.signal && now_.signal->a.values.size() <= mostSamplesOfAWave) {
            waveFactor_ = pointsOfAWave / now_.signal->a.values.size();
            wave_ = waveBehind(*experiment_.signal, scene.transform(), waveFactor_);
        }
    }

    Figure build() {
        std::vector<PanelGroup> groups{signalGroup(), spectrumGroup(), returnedGroup()};
        for (std::size_t pin = 0; pin < pinnedApart_.size(); ++pin)
            addPinnedPanels(groups, pinnedApart_[pin], QString("pin%1").arg(pin + 1));
        if (const FieldPtr source = sourceField(scene_); source && now_.isLine()) {
            groups.insert(groups.begin(), {sourcePanel(source)});
            figure_.rowWeights = {0.45};
        } else if (source) {
            groups.front().push_back(sourcePanel(source));
        }
        if (!now_.isLine())
            leaveRoomForPictures(groups.front(), groups.back());
        arrangeGroups(figure_, std::move(groups), now_.isLine());
        addToLegend(figure_, *now_.spectrum, scene_.view.showsPhase && scene_.view.parts == Parts::MagnitudePhase);
        figure_.title = sliceTitle(now_.signal->grid, now_.spectrum->grid);
        figure_.caption = caption();
        figure_.captionPanels = {"returned", "removed", "returned-b", "returned-difference"};
        return figure_;
    }

private:
    void takePins() {
        if (experiment_.pins.empty())
            return;
        const std::array<QColor, maxPins> colours{scene_.theme.sideB, scene_.theme.difference, QColor(0xd55e00)};
        const std::vector<std::string> labels = pinLabels(experiment_);
        for (std::size_t pin = 0; pin < experiment_.pins.size(); ++pin) {
            const PinnedResult result{explorationOf(pinnedScene(scene_, pin)), QString::fromStdString(labels[pin]),
                                      colours.at(pin)};
            const bool sharesThePlot = now_.isLine() && result.exploration.isLine();
            (sharesThePlot ? pinnedBehind_ : pinnedApart_).push_back(result);
            if (sharesThePlot)
                explain(result.colour, result.label);
        }
        if (!pinnedBehind_.empty())
            explain(scene_.theme.sideA, QString::fromStdString(labels.back()));
    }

    void explain(const QColor& colour, const QString& text, const QStringList& panels = {}) {
        if (std::ranges::count(figure_.legend, text, &LegendEntry::text) == 0)
            figure_.legend.push_back({Glyph::Line, colour, text, panels});
    }

    /// With each pin's line of the same kind behind it.
    Panel signalPanel(FieldPtr Exploration::*kind, Quantity part) const {
        const FieldPtr& field = now_.*kind;
        ColourBar scale = scaleAfter(now_.signal, field, part);
        for (const PinnedResult& pin : pinnedBehind_) {
            const Range pinned = scaleForLines({pin.exploration.*kind}, part).axis.range;
            scale.axis.range = {std::min(scale.axis.range.low, pinned.low),
                                std::max(scale.axis.range.high, pinned.high)};
        }
        Panel panel = fieldPanel(field, Source::A, part, scale);
        for (const PinnedResult& pin : pinnedBehind_) {
            const FieldPtr& pinned = pin.exploration.*kind;
            const bool isSameSignal = pinned->scene.comparison->experiment.signal == experiment_.signal;
            if (kind != &Exploration::signal || !isSameSignal)
                addLineBehind(panel, pinned, part, scale, pin.colour, pinStretch(*pinned, *field));
        }
        return panel;
    }

    PanelGroup signalGroup() {
        PanelGroup group;
        for (const Quantity part : partsOf(*now_.signal)) {
            const QString id = part == Quantity::Real ? "signal" : "signal-imaginary";
            Panel& panel = group.emplace_back(named(signalPanel(&Exploration::signal, part), id, "Signal"));
            if (!wave_.empty())
                addWaveBehind(panel, wave_, waveFactor_, part, scene_.theme.frame);
        }
        explain(scene_.theme.frame, "the wave that was sampled", {"signal"});
        if (const FieldPtr second = secondSignalField(scene_))
            group.push_back(named(fieldPanel(second, Source::A, Quantity::Real), "second",
                                  "Second signal: " + QString::fromStdString(second->a.name)));
        return group;
    }

    Panel sourcePanel(const FieldPtr& source) const {
        const SignalSegment& segment = *experiment_.signal->segment;
        const Plane& plane = source->grid.plane();
        Panel panel = named(fieldPanel(source, Source::A, Quantity::Real), "source", "All of the signal");
        const auto along = [&](const PlaneAxis& axis) {
            const double first = static_cast<double>(segment.first[axis.axis]) - 0.5;
            return Range{first, first + static_cast<double>(segment.lengths[axis.axis])};
        };
        const Range x = along(plane.columns);
        const Range y = plane.isLine() ? panel.y.range : along(plane.rows);
        addRegions(panel, {Glyph::Band, scene_.theme.highlight, {{x.low, y.low, x.span(), y.span()}}});
        panel.extent.reset();
        panel.cellAt = {};
        panel.areaOf = {};
        return panel;
    }

    Panel spectrumPanel(const Exploration& exploration, Quantity quantity, bool withPins) const {
        const FieldPtr& field = lastSpectrumOf(exploration);
        std::vector<FieldPtr> spectra{exploration.spectrum, field};
        const std::span pins = withPins ? pinnedBehind_ : std::span<const PinnedResult>();
        for (const PinnedResult& pin : pins)
            spectra.push_back(lastSpectrumOf(pin.exploration));
        const ColourBar scale = scaleForSpectra(spectra, quantity);
        Panel panel = fieldPanel(field, Source::A, quantity, scale);
        if (exploration.mask)
            greyWhatIsRemoved(panel, exploration);
        for (const PinnedResult& pin : pins) {
            const FieldPtr& pinned = lastSpectrumOf(pin.exploration);
            addLineBehind(panel, pinned, quantity, scale, pin.colour, pinStretch(*pinned, *field));
        }
        if (exploration.shaped)
            addLineBehind(panel, exploration.spectrum, quantity, scale, scene_.theme.belowFloor.darker(110));
        if (scene_.view.showsEdges && field->scene.transform().isReal() && !field->grid.isHalf())
            addRegions(panel, {Glyph::Band, scene_.theme.edge, field->grid.edgeAreas()});
        return panel;
    }

    PanelGroup spectrumGroup() {
        const auto quantities = quantitiesOf(scene_.view);
        const bool showsBoth = scene_.view.showsPhase || scene_.view.parts == Parts::RealImaginary;
        const QString title = now_.mask ? "Spectrum, grey where removed" : "Spectrum";
        PanelGroup group;
        for (const Quantity quantity : std::span(quantities).first(showsBoth ? 2 : 1)) {
            Panel& panel =
                group.emplace_back(named(spectrumPanel(now_, quantity, true), panelIdOf("spectrum", quantity), title));
            addFilterHandles(panel, experiment_, now_.spectrum->grid, scene_.theme.alarm);
        }
        explain(scene_.theme.belowFloor.darker(110), "before the steps");
        explain(scene_.theme.alarm, "a filter's limit");
        if (scene_.transform().isReal() && scene_.view.showsEdges)
            addEdgesToLegend(figure_, scene_);
        return group;
    }

    PanelGroup enginesGroup() const {
        const FieldPtr& engines = now_.engines;
        const auto of = [&](Source source, const char* id, const QString& title) {
            return named(fieldPanel(engines, source, Quantity::Real), id, title);
        };
        return {of(Source::A, "returned", "Back from A: " + QString::fromStdString(engines->a.name)),
                of(Source::B, "returned-b", "Back from B: " + QString::fromStdString(engines->b.name)),
                of(Source::Difference, "returned-difference", "A − B")};
    }

    PanelGroup returnedGroup() {
        PanelGroup group = now_.engines ? enginesGroup() : PanelGroup();
        for (const Quantity part : now_.engines ? std::vector<Quantity>() : partsOf(*now_.returned)) {
            const QString id = part == Quantity::Real ? "returned" : "returned-imaginary";
            Panel& panel = group.emplace_back(named(signalPanel(&Exploration::returned, part), id, "What comes back"));
            if (!wave_.empty())
                addWaveBehind(panel, slowestWaveThrough(now_.returned->a.values, waveFactor_), waveFactor_, part,
                              scene_.theme.highlight);
        }
        explain(scene_.theme.highlight, "the slowest wave through the samples", {"returned"});
        if (scene_.view.showsRemoved) {
            const QString title = experiment_.steps.empty() ? "The round trip's error" : "What was removed";
            group.push_back(named(fieldPanel(removedField(now_), Source::A, Quantity::Real), "removed", title));
        }
        return group;
    }

    void addPinnedPanels(std::vector<PanelGroup>& groups, const PinnedResult& pin, const QString& id) const {
        const Exploration& pinned = pin.exploration;
        const ColourBar scale = scaleAfter(pinned.signal, pinned.returned, Quantity::Real);
        const Panel spectrum = spectrumPanel(pinned, quantitiesOf(scene_.view).front(), false);
        groups[1].push_back(named(spectrum, id + "-spectrum", "Pinned spectrum"));
        groups[2].push_back(
            named(fieldPanel(pinned.returned, Source::A, Quantity::Real, scale), id + "-returned", pin.label));
        // The cursor belongs to the experiment's own grid.
        for (PanelGroup& group : std::span(groups).subspan(1)) {
            group.back().cellAt = {};
            group.back().areaOf = {};
        }
    }

    QString caption() const {
        if (now_.engines)
            return QString::fromStdString(
                fmt::format("No real signal has this spectrum. What the two engines make of it differs by {}.",
                            formatError(now_.engines->norms.relativeL2)));
        if (now_.returned->norms.nonFinite > 0)
            return "A value that is missing or not finite spoils every sample that comes back.";
        const std::string error = formatError(now_.error);
        if (experiment_.steps.empty())
            return QString::fromStdString(fmt::format("The round trip's relative error is {}.", error));
        return QString::fromStdString(fmt::format("Steps: {}. The relative difference from the signal is {}.",
                                                  describeSteps(experiment_.steps, experiment_.sampleRate), error));
    }

    const Scene& scene_;
    const Experiment& experiment_;
    Exploration now_;
    /// Lines share a plot. Heatmaps get panels of their own.
    std::vector<PinnedResult> pinnedBehind_;
    std::vector<PinnedResult> pinnedApart_;
    std::vector<Complex> wave_;
    Index waveFactor_ = 1;
    Figure figure_;
};

} // namespace

Figure exploreFigure(const Scene& scene) {
    return ExploreBuilder(scene).build();
}

} // namespace ffti
