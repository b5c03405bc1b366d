#pragma once

#include "core/analysis/criteria.h"
#include "core/array/layout.h"
#include "core/diagnosis/mistake.h"
#include "core/engines/engine.h"
#include "core/experiment/steps.h"
#include "core/signals/signal_spec.h"
#include "core/signals/window.h"

#include <variant>

namespace ffti {

/// The part of a source that is transformed.
struct SignalSegment {
    /// The source's shape.
    Shape whole;
    Position first;
    Shape lengths;

    bool operator==(const SignalSegment&) const = default;
};

struct Signal {
    SignalSource source;
    Window window = Window::None;
    /// Zero-padding: each transformed axis of the transform is this many times as long as the source's.
    int padding = 1;
    /// Makes a C2R input Hermitian before any engine sees it.
    bool repaired = false;
    /// It is cut out before the window and the padding are applied.
    std::optional<SignalSegment> segment;

    bool operator==(const Signal&) const = default;
};

/// A result that the user computed elsewhere.
struct OwnResult {
    Dataset data;
    Storage storage;
    /// The input that it was computed from, where that isn't the experiment's signal.
    std::optional<Dataset> input;

    bool operator==(const OwnResult&) const = default;
};

/// What an engine that needs hardware once gave. It stands in where that can't run, for exactly this input and
/// transform.
struct Recording {
    Signal signal;
    Transform transform;
    Array values;
    /// The version and the card.
    std::string detail;
    EngineSpec engine = engines::cufft;

    bool operator==(const Recording&) const = default;
};

struct Side {
    std::variant<EngineSpec, OwnResult> source = engines::fftw;
    /// Mistakes made on purpose, on an engine's side.
    Chain planted;
    /// An explanation that has been applied.
    Chain undone;

    /// Null for an own result.
    const EngineSpec* engine() const { return std::get_if<EngineSpec>(&source); }
    bool runs(const EngineSpec& spec) const { return engine() != nullptr && *engine() == spec; }
    /// Whether it is an engine of which that holds, such as isSlow.
    bool runsOneThat(bool (*holds)(const EngineSpec&)) const { return engine() != nullptr && holds(*engine()); }
    /// The user's result or the user's code.
    bool isUsers() const { return engine() == nullptr || isUsersCode(*engine()); }

    bool operator==(const Side&) const = default;
};

enum class SideId { A, B };
constexpr auto namesOf(SideId) {
    return std::to_array<Named<SideId>>({{SideId::A, "A"}, {SideId::B, "B"}});
}
constexpr SideId otherSide(SideId id) {
    return id == SideId::A ? SideId::B : SideId::A;
}

/// Settings whose result stays on the Explore view while the experiment moves on. FFTW computes it.
struct Pin {
    Signal signal;
    Transform transform;
    Steps steps;
    double sampleRate = 0;

    bool operator==(const Pin&) const = default;
};

inline constexpr std::size_t maxPins = 3;

/// All that is needed to compute a comparison. How it is looked at is not part of it.
struct Experiment {
    std::optional<Signal> signal;
    Transform transform;
    Side a{engines::fftw};
    Side b{engines::reference};
    std::optional<Recording> recording;
    /// The id of the library whose terms a fix is in. Empty if none was chosen: see fixLibraryOf.
    std::string fixFor;
    Criteria criteria;
    /// In hertz; 0 if it isn't known. See setSampleRate.
    double sampleRate = 0;
    /// They shape the spectrum on the way back to a signal. The two sides are the results before them.
    Steps steps;
    std::vector<Pin> pins;

    Side& side(SideId id) { return id == SideId::A ? a : b; }
    const Side& side(SideId id) const { return id == SideId::A ? a : b; }
    /// The criteria as they apply: a number format is that of the user's side, and excuses no engine of ours.
    Criteria appliedCriteria() const {
        Criteria applied = criteria;
        if (!a.isUsers() && !b.isUsers())
            applied.format.reset();
        return applied;
    }

    bool operator==(const Experiment&) const = default;
};

} // namespace ffti
