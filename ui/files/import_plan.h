#pragma once

#include "core/experiment/experiment.h"
#include "ui/files/origin.h"

namespace ffti {

enum class Role { Unused, Input, SideA, SideB, InputOfA, InputOfB };

/// An array that can be given a role: a new one, or one that the experiment has already.
struct ImportItem {
    FoundArray found;
    /// Present if it is new.
    std::optional<ArraySource> source;
    Role role = Role::Unused;
    Storage storage;
    /// It is the experiment's signal. If that is a generator, it has no values.
    bool isSignal = false;
    /// Why it can't be read as its source says.
    std::string problem;

    const Array& values() const { return found.dataset.values; }
    bool isGenerator() const { return isSignal && values().empty(); }
    bool isNewPictureOrRecording() const { return source && (found.format == "image" || found.sampleRate > 0); }
    bool isSide() const { return role == Role::SideA || role == Role::SideB; }
};

/// What an import will make of the experiment.
struct ImportPlan {
    Experiment current;
    /// The new ones come first.
    std::vector<ImportItem> items;
    Transform transform;
    /// The user set it, so it is no guess of ours.
    bool isTransformChosen = false;

    /// Adds the experiment's own arrays, in their roles, to the new ones.
    static ImportPlan of(Experiment current, std::vector<ImportItem> newItems);

    /// Takes up what has changed in the experiment since the plan was made, and keeps the roles.
    void follow(const Experiment& now);

    bool hasNewArrays() const { return !items.empty() && items.front().source; }
    const ImportItem* holderOf(Role role) const;
    /// Whichever item had the role takes this one's former role, or none if it can't.
    void assign(std::size_t item, Role role);

    /// Throws an Error that says what to correct.
    Experiment experiment() const;
    /// That experiment, in a sentence. Throws likewise.
    std::string outcome() const;
    /// The user's arrays that have no role, as a list in words; empty if there are none.
    std::string unusedNames() const;
};

} // namespace ffti
