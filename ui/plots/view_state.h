#pragma once

#include "core/diagnosis/diagnosis.h"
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

inline constexpr QRectF wholeView{0, 0, 1, 1};

/// How a comparison is looked at. Changing it recomputes no transform.
struct ViewState {
    ViewId view = ViewId::Compare;
    Parts parts = Parts::MagnitudePhase;
    bool decibels = true;
    bool centred = false;
    bool showsEdges = true;
    bool showsInput = false;
    int sliceAxis = 0;
    Index slice = 0;
    /// As fractions of each panel's extent, so that it suits panels of any shape.
    QRectF zoom = wholeView;
    /// For the magnitudes or values of A and B, in their displayed unit.
    std::optional<Range> colourLimits;
    /// In hertz; 0 labels the axes with indices.
    double sampleRate = 0;
    std::optional<Cursor> cursor;

    // These two last only as long as a key is held or a comparison is shown, and aren't saved.
    bool flipped = false;
    std::shared_ptr<const Highlight> highlight;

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
