#pragma once

#include "core/array/library.h"
#include "core/diagnosis/diagnosis.h"
#include "core/diagnosis/stages/staged_fft.h"
#include "core/experiment/experiment.h"
#include "ui/figure/figure.h"

#include <map>

class QJsonObject;

namespace ffti {

enum class ViewId { Compare, Symmetry, Memory, Stages, Explore, Values };
constexpr auto namesOf(ViewId) {
    using enum ViewId;
    return std::to_array<Named<ViewId>>({{Compare, "compare"},
                                         {Symmetry, "symmetry"},
                                         {Memory, "memory"},
                                         {Stages, "stages"},
                                         {Explore, "explore"},
                                         {Values, "values"}});
}

enum class Parts { MagnitudePhase, RealImaginary };
constexpr auto namesOf(Parts) {
    return std::to_array<Named<Parts>>({{Parts::MagnitudePhase, "mag-phase"}, {Parts::RealImaginary, "re-im"}});
}

/// What the Values view lists.
enum class Table { Input, A, B, Difference };
constexpr auto namesOf(Table) {
    using enum Table;
    return std::to_array<Named<Table>>({{Input, "input"}, {A, "a"}, {B, "b"}, {Difference, "difference"}});
}

/// What the Values view gives of a complex value.
enum class ValueForm { Parts, Magnitude, Decibels, Phase };
constexpr auto namesOf(ValueForm) {
    using enum ValueForm;
    return std::to_array<Named<ValueForm>>(
        {{Parts, "parts"}, {Magnitude, "magnitude"}, {Decibels, "decibels"}, {Phase, "phase"}});
}

/// Automatic makes cells square unless the plot would be a sliver.
enum class Aspect { Automatic, Equal, Fill };
constexpr auto namesOf(Aspect) {
    using enum Aspect;
    return std::to_array<Named<Aspect>>({{Automatic, "auto"}, {Equal, "equal"}, {Fill, "fill"}});
}

/// What a pixel shows of the cells that share it.
enum class Reduction { Peak, Rms };
constexpr auto namesOf(Reduction) {
    return std::to_array<Named<Reduction>>({{Reduction::Peak, "peak"}, {Reduction::Rms, "rms"}});
}

/// An author's changes to the exported figure. An empty text removes a title or a label.
struct FigureEdits {
    /// Empty for all of them.
    QStringList panels;
    bool letters = false;
    bool legend = true;
    QString fontFamily;
    /// By the panel's id.
    std::map<QString, QString> titles;
    /// By the panel's id, a dot, and "x", "y" or "colour".
    std::map<QString, QString> labels;

    bool operator==(const FigureEdits&) const = default;
};

/// The buffer that the Memory view shows. A layout that doesn't suit the transform counts as not set.
struct MemorySettings {
    Domain domain = Domain::Spectrum;
    /// If not set, as FFTW and cuFFT have it.
    std::optional<Layout> layout;
    Order order = Order::RowMajor;
    /// What a mistaken reader takes the buffer for.
    std::optional<Layout> readAs;
    Order readOrder = Order::RowMajor;
    Library library = Library::Cufft;
    bool showsPlan = true;

    bool operator==(const MemorySettings&) const = default;
};

/// For each axis, the index at which it is held if it isn't on display.
using Slices = std::array<Index, maxRank>;

inline constexpr QRectF wholeView{0, 0, 1, 1};

/// How a comparison is looked at. Changing it recomputes no transform.
struct ViewState {
    ViewId view = ViewId::Compare;
    Parts parts = Parts::MagnitudePhase;
    bool decibels = true;
    bool centred = false;
    bool showsEdges = true;
    bool showsInput = false;
    bool showsRatio = false;
    /// The row and the column through the cursor.
    bool showsProfiles = false;
    bool showsHistogram = false;
    /// These three are for the Explore view: a real signal's spectrum with the half that it implies, and two further
    /// panels.
    bool showsWhole = true;
    bool showsPhase = false;
    bool showsRemoved = false;
    /// Decibels count from the largest magnitude.
    bool relative = false;
    /// These two are for lines: B over A in one plot, and a logarithmic frequency axis.
    bool overlay = false;
    bool logX = false;
    /// For the magnitudes or values of A, B and the input. If not set, it suits the data.
    std::optional<ColourMap> colourMap;
    Aspect aspect = Aspect::Automatic;
    Reduction reduction = Reduction::Peak;
    /// The axes that the user chose to hold, where an array has more than the two that a plot shows. See heldAxesOf.
    Axes heldAxes;
    Slices slices{};
    /// As fractions of each panel's extent, so that it suits panels of any shape.
    QRectF spectrumZoom = wholeView;
    QRectF signalZoom = wholeView;
    QRectF diagramZoom = wholeView;
    /// For the magnitudes or values of A and B, in their displayed unit.
    std::optional<Range> colourLimits;
    /// The experiment's, in hertz; 0 labels the axes with indices.
    double sampleRate = 0;
    std::optional<Cursor> cursor;
    /// Whose result the Explore, Symmetry and Memory views show.
    SideId side = SideId::A;
    /// Setting a bin sets its partner to the conjugate.
    bool tied = true;
    MemorySettings memory;
    /// For the Stages view.
    stages::Algorithm algorithm = stages::Algorithm::Radix2Time;
    Table table = Table::A;
    ValueForm valueForm = ValueForm::Parts;
    /// Significant digits in the table; 0 for as many as give the value back.
    int digits = 0;
    FigureEdits figure;

    // These last only as long as a key or button is held or a comparison is shown, and aren't saved.
    bool flipped = false;
    std::shared_ptr<const Highlight> highlight;
    /// The signal's scale, which must not move under a stroke that is being drawn.
    std::optional<Range> heldScale;
    /// The id of the panel that fills the view.
    QString focus;

    QRectF& zoomOf(Domain domain) { return domain == Domain::Signal ? signalZoom : spectrumZoom; }
    const QRectF& zoomOf(Domain domain) const { return domain == Domain::Signal ? signalZoom : spectrumZoom; }
    QRectF& zoomOf(const Panel& panel) { return panel.isDiagram ? diagramZoom : zoomOf(panel.domain); }
    const QRectF& zoomOf(const Panel& panel) const { return panel.isDiagram ? diagramZoom : zoomOf(panel.domain); }

    bool operator==(const ViewState&) const = default;
};

QJsonObject toJson(const ViewState& view);
/// Omitted fields take their defaults.
ViewState viewStateFromJson(const QJsonObject& json);

/// "low:high". `what` names the setting in the error.
Range parseRange(std::string_view text, std::string_view what);

/// Within the whole view, and no smaller than a few cells of the largest possible array.
QRectF clampedZoom(QRectF zoom);

} // namespace ffti
