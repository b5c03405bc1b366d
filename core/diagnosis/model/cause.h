#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/diagnosis/model/kernel.h"
#include "core/libraries/conversion.h"

namespace ffti::causes {

class Trial;

/// What is known of the whole case.
struct Context {
    Transform intended;
    /// Otherwise the input is only worked out from a trusted result.
    bool hasInput = true;
    bool realInput = false;
    /// The half spectrum on the trusted side breaks the symmetry of its edges, or may do so for all we know.
    bool brokenEdges = true;
    Shape observedShape;
    bool observedIsComplex = true;
};

/// A form named "output-..." acts on the result. Any other wraps the transform: it may change the input on its way
/// in, the plan, and the result on its way out.
enum class BufferId { Input, Output };
BufferId bufferOf(const Mistake& mistake);

/// Where in a chain a mistake is made.
struct Setting {
    const Context* context = nullptr;
    BufferId side = BufferId::Input;
    /// As earlier mistakes left it.
    Transform plan;
    /// Of the buffer that the mistake acts on.
    Form form;

    bool onInput() const { return side == BufferId::Input; }
    /// The buffer is just as the plan reads or writes it.
    bool isNatural() const;
    /// "input-NAME" or "output-NAME".
    std::string named(std::string_view name) const;
    /// "input" or "result".
    const char* noun() const { return onInput() ? "input" : "result"; }
};

/// The kind of change that a mistake makes.
enum class Nature {
    /// It moves, drops or alters values. Such mistakes can add up to mimic one that we don't know.
    Structure,
    /// It multiplies every value alike.
    Scale,
    /// It only makes the result less accurate.
    Rounding,
};

/// What a mistake does. The search, plant() and undo() all work from this.
struct Effect {
    std::optional<Step> input;
    std::optional<Transform> plan;
    std::optional<Kernel> kernel;
    std::optional<Step> output;
    Nature nature = Nature::Structure;
    /// Numbers that were fitted to the data.
    Index fittedNumbers = 0;
    /// If it rounds the input, the step that it rounds to.
    double inputStep = 0;
    /// How many other values of its discrete parameters a fit could have picked.
    double choices = 1;
    /// It is proved by its own fit, and needs no matching values.
    bool selfEvident = false;
    /// Of the parts that it leaves unscored, it says what this many hold, so they aren't dismissed as garbage.
    Index namedParts = 0;
    /// It describes the result, and there is nothing to take back.
    bool describesOnly = false;
    /// It only says which values are wrong. That is read off the difference, not picked from a list of mistakes.
    bool locatesOnly = false;
    /// It is one of a large family that we know only a few of, and that a plain signal can't tell apart.
    bool hasLookalikes = false;

    /// The step alone, on the setting's side.
    static Effect of(const Setting& setting, Step step);
};

/// How often people make a mistake. Long chains are made only of the more common ones.
enum class Rarity { Common, Uncommon, Rare, Unsearched };

struct Offer {
    std::string form;
    std::vector<double> parameters;
    Rarity rarity = Rarity::Common;
    /// With a title, users can plant it.
    std::string title;
};
using Offers = std::vector<Offer>;

struct Wording {
    std::string summary;
    /// What to put right around the transform, in words that suit any library and hold whatever else is wrong.
    std::string remedy;
    /// Making the intended call cures it, or may.
    bool changesCall = false;
    /// A C2R input has to be made Hermitian.
    bool repairsInput = false;
    /// For a mistake on the result that loses nothing: what turns its step's buffer back into the one before it.
    std::optional<Operations> undo;
    /// If it is left empty, the cells that differ are highlighted.
    Highlight highlight;
    /// In place of the usual sentence on how the error falls, where that shows nothing.
    std::string proof;
};

/// The order in which mistakes usually strike on either side. A chain in another order counts as less common.
enum class Layer { Values, Bins, Axes, Rows, Parts, Bytes, Shape, Plan };

struct Cause {
    using Fitter = Offers (*)(const Trial&);

    const char* id;
    /// Orders the causes: among equally simple explanations, the lowest comes first.
    int place;
    /// A noun phrase, for lists of what was tried.
    const char* title;
    Layer layer = Layer::Values;

    /// The forms to try here. Those that effect() declines are dropped.
    Offers (*offer)(const Setting&) = nullptr;
    /// Nothing if the form can't apply here. Throws an Error if the parameters make no sense.
    std::optional<Effect> (*effect)(const Mistake&, const Setting&) = nullptr;
    Wording (*describe)(const Mistake&, const Setting&) = nullptr;
    /// Forms fitted to a trial that nearly matches, best first.
    Fitter amend = nullptr;
    /// Forms fitted to a short trial that doesn't match.
    Fitter infer = nullptr;
    /// Those of them that a few values show. A large array is asked for these first.
    Fitter inferQuickly = nullptr;
    /// Why the data excludes it, alone or in any chain, given the trial without mistakes. Empty if it doesn't.
    std::string (*excluded)(const Trial&) = nullptr;
};

/// By place.
const std::vector<Cause>& allCauses();
/// Throws an Error if there is none.
const Cause& causeNamed(std::string_view id);

/// The form without its "input-", "output-" or "plan-".
std::string_view formName(const Mistake& mistake);

// These throw an Error if the parameter is absent or out of range, as it may be in a saved file.
double numberAt(const Mistake& mistake, std::size_t index);
Index integerAt(const Mistake& mistake, std::size_t index, Index least, Index most);
AxisSet axesAt(const Mistake& mistake, std::size_t index, int rank);
/// All the parameters, as lengths.
Shape shapeIn(const Mistake& mistake);

template <typename Integer>
std::vector<double> asParameters(const std::vector<Integer>& values) {
    return {values.begin(), values.end()};
}

template <typename... Numbers>
std::vector<double> parametersOf(Numbers... numbers) {
    return {static_cast<double>(numbers)...};
}

/// A step that adds to some cells. The parameters are triples: offset, real part, imaginary part.
Step addingToCells(const Mistake& mistake, const Form& form);

} // namespace ffti::causes
