#include "core/diagnosis/model/cause.h"

#include <cmath>

namespace ffti::causes {

BufferId bufferOf(const Mistake& mistake) {
    return mistake.form.starts_with("output-") ? BufferId::Output : BufferId::Input;
}

bool Setting::isNatural() const {
    return onInput() || (form.natural && form.parts() == outputForm(plan).parts());
}

std::string Setting::named(std::string_view name) const {
    return std::string(onInput() ? "input-" : "output-").append(name);
}

Effect Effect::of(const Setting& setting, Step step) {
    Effect effect;
    (setting.onInput() ? effect.input : effect.output) = std::move(step);
    return effect;
}

const Cause& causeNamed(std::string_view id) {
    const auto cause = std::ranges::find(allCauses(), id, &Cause::id);
    if (cause == allCauses().end())
        throw Error("there is no cause '{}': choose the mistake again", id);
    return *cause;
}

std::string_view formName(const Mistake& mistake) {
    return std::string_view(mistake.form).substr(mistake.form.find('-') + 1);
}

double numberAt(const Mistake& mistake, std::size_t index) {
    if (index >= mistake.parameters.size())
        throw Error("the mistake {} ({}) lacks a parameter: choose it again", mistake.cause, mistake.form);
    return mistake.parameters[index];
}

Index integerAt(const Mistake& mistake, std::size_t index, Index least, Index most) {
    const double value = numberAt(mistake, index);
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most))
        throw Error("the mistake {} ({}) doesn't fit this transform: choose it again", mistake.cause, mistake.form);
    return static_cast<Index>(value);
}

AxisSet axesAt(const Mistake& mistake, std::size_t index, int rank) {
    return static_cast<AxisSet>(integerAt(mistake, index, 1, (1 << rank) - 1));
}

Shape shapeIn(const Mistake& mistake) {
    Shape shape(std::clamp<std::size_t>(mistake.parameters.size(), 1, maxRank));
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        shape[axis] = integerAt(mistake, axis, 1, maxElements);
    return shape;
}

Step addingToCells(const Mistake& mistake, const Form& form) {
    std::vector<std::pair<Index, double>> additions;
    for (std::size_t first = 0; first < mistake.parameters.size(); first += 3) {
        const Index cell = integerAt(mistake, first, 0, form.cells() - 1);
        for (Index which = 0; which < form.width(); ++which)
            additions.emplace_back(cell * form.width() + which, numberAt(mistake, first + 1 + which));
    }
    std::ranges::sort(additions, {}, &std::pair<Index, double>::first);
    Step step(form, [additions](const View& before, Index part) {
        const auto found = std::ranges::lower_bound(additions, part, {}, &std::pair<Index, double>::first);
        return found != additions.end() && found->first == part ? before[part] + found->second : before[part];
    });
    step.computeBlock = [additions](const View& before, Index first, std::span<double> to) {
        before.read(first, to);
        auto each = std::ranges::lower_bound(additions, first, {}, &std::pair<Index, double>::first);
        for (; each != additions.end() && each->first < first + std::ssize(to); ++each)
            to[each->first - first] += each->second;
    };
    return step;
}

} // namespace ffti::causes
