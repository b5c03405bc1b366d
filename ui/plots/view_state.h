#pragma once

#include "core/array/library.h"
#include "core/diagnosis/diagnosis.h"
#include "core/experiment/experiment.h"
#include "ui/figure/figure.h"

class QJsonObject;

namespace ffti {

enum class ViewId { Compare, Symmetry, Memory, Values };
constexpr auto namesOf(ViewId) {
    using enum ViewId;
    return std::to_array<Named<ViewId>>(
        {{Compare, "compare"}, {Symmetry, "symmetry"}, {Memory, "memory"}, {Values, "values"}});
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
    int sliceAxis = 0;
    Index slice = 0;
    /// As fractions of each panel's extent, so that it suits panels of any shape.
    QRectF zoom = wholeView;
    /// For the magnitudes or values of A and B, in their displayed unit.
    std::optional<Range> colourLimits;
    /// In hertz; 0 labels the axes with indices.
    double sampleRate = 0;
    std::optional<Cursor> cursor;
    /// Whose result the Symmetry and Memory views show.
    SideId side = SideId::A;
    /// Setting a bin sets its partner to the conjugate.
    bool tied = true;
    MemorySettings memory;
    Table table = Table::A;

    // These last only as long as a key or button is held or a comparison is shown, and aren't saved.
    bool flipped = false;
    std::shared_ptr<const Highlight> highlight;
    /// The signal's scale, which must not move under a stroke that is being drawn.
    std::optional<Range> heldScale;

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
