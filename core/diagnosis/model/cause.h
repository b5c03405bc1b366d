#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/diagnosis/model/grid.h"

namespace ffti::causes {

class Trial;

/// What is known of the whole case.
struct Context {
    Transform intended;
    bool realInput = false;
    /// A C2R input breaks the symmetry of its edges, or may do so for all we know.
    bool brokenEdges = true;
    Shape observedShape;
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

/// What a mistake does. The search, plant() and undo() all work from this.
struct Effect {
    std::optional<Step> input;
    std::optional<Transform> plan;
    std::optional<Step> output;
    /// Numbers that were fitted to the data.
    Index freeParameters = 0;
    /// How many other values of its discrete parameters a fit could have picked.
    double choices = 1;
    /// It is proved by its own fit, and needs no matching values.
    bool selfEvident = false;
    /// It multiplies every value alike.
    bool onlyScales = false;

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

/// The same advice for each library.
struct Fixes {
    std::string cufft;
    std::string fftw;
    std::string numpy;
    std::string matlab;
    std::string julia;

    const std::string& operator[](std::string_view library) const;
};

struct Wording {
    std::string summary;
    Fixes fixes;
    /// If it is left empty, the cells that differ are highlighted.
    Highlight highlight;
};

/// The order in which mistakes usually strike on either side. A chain in another order counts as less common.
enum class Layer { Values, Bins, Axes, Rows, Parts, Bytes, Shape, Plan };

struct Cause {
    const char* id;
    /// Orders the causes: among equally simple explanations, the lowest comes first.
    int place;
    /// Completes "Ruled out: ...".
    const char* title;
    Layer layer = Layer::Values;
    /// It can mimic other causes, and is named only when they fail.
    bool lastResort = false;

    /// The forms to try here. Those that effect() declines are dropped.
    Offers (*offer)(const Setting&) = nullptr;
    /// Nothing if the form can't apply here. Throws an Error if the parameters make no sense.
    std::optional<Effect> (*effect)(const Mistake&, const Setting&) = nullptr;
    Wording (*describe)(const Mistake&, const Setting&) = nullptr;
    /// Forms fitted to a trial that nearly matches, best first.
    Offers (*amend)(const Trial&) = nullptr;
    /// Forms fitted to a short trial that doesn't match.
    Offers (*infer)(const Trial&) = nullptr;
};

/// By place.
const std::vector<Cause>& allCauses();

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
