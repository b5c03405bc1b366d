#pragma once

#include "core/array/transform.h"

// What the symmetry X[-k] = conj(X[k]) of a real signal's spectrum leaves free.
namespace ffti {

enum class BinRole {
    Free,     ///< Two real numbers.
    Real,     ///< Its own partner, so one real number.
    Repeated, ///< Stored, though its partner already fixes it.
    Implied,  ///< In the half that isn't stored.
};

constexpr int freeNumbersOf(BinRole role) {
    return role == BinRole::Free ? 2 : role == BinRole::Real ? 1 : 0;
}

/// A run of indices along one axis.
struct IndexRun {
    Index first = 0;
    Index count = 0;
};

class Symmetry {
public:
    /// A complex signal has no symmetry. C2C stores every bin, even of a real one.
    Symmetry(Transform transform, bool realSignal) : transform_(std::move(transform)), realSignal_(realSignal) {}

    bool hasRealSignal() const { return realSignal_; }
    /// Of two stored partners, the one with the lower indices counts as free.
    BinRole roleOf(const Position& bin) const;
    /// Cuts an axis so that a role is the same throughout any product of such runs.
    std::vector<IndexRun> runsAlong(int axis) const;
    /// The number of bins with this role.
    Index count(BinRole role) const;
    Index freeNumbers() const { return 2 * count(BinRole::Free) + count(BinRole::Real); }
    Index signalNumbers() const { return elementCount(transform_.shape) * (realSignal_ ? 1 : 2); }

private:
    Transform transform_;
    bool realSignal_;
};

} // namespace ffti
