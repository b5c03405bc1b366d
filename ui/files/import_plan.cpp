#include "ui/files/import_plan.h"

#include "core/array/buffer_layout.h"
#include "core/array/cells.h"
#include "core/experiment/input.h"
#include "ui/session/verdict_words.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

namespace ffti {
namespace {

Role roleOf(SideId side) {
    return side == SideId::A ? Role::SideA : Role::SideB;
}

Role inputRoleOf(SideId side) {
    return side == SideId::A ? Role::InputOfA : Role::InputOfB;
}

void checkInput(const Dataset& input, const Transform& transform) {
    if (hasGaps(input) || input.missingCount() > 0)
        throw Error("{} has cells left out, so it can't be an input. Print or save all of it.", input.name);
    if (input.values.isComplex() && transform.kind == Kind::R2C)
        throw Error("{} is complex, and R2C takes real input. Choose another transform.", input.name);
    if (input.values.size() != elementCount(transform.inputShape()))
        throw Error("{} is {}, and this transform takes {}. Correct one of the shapes.", input.name,
                    formatShape(input.values.shape()), formatShape(transform.inputShape()));
}

/// Counts only: arranging the values is left to the evaluation. Undeclared, any count is evidence for the diagnosis.
void checkStorage(const OwnResult& own, const Transform& transform) {
    if (own.storage == Storage{.precision = own.storage.precision} || hasGaps(own.data))
        return;
    const BufferLayout buffer(transform, own.storage.layout, own.storage.order);
    const Array& values = own.data.values;
    const bool asParts = values.size() * (values.isComplex() ? 2 : 1) == buffer.size() * (buffer.isComplex() ? 2 : 1);
    const bool asElements =
        values.size() == buffer.size() && (buffer.isComplex() || !values.isComplex() || transform.kind == Kind::C2R);
    if (!asParts && !asElements)
        throw Error("{} has {} values, and the {} layout has {}. Correct the layout or the shape.", own.data.name,
                    values.size(), nameOf(own.storage.layout), buffer.size());
}

} // namespace

ImportPlan ImportPlan::of(Experiment current, std::vector<ImportItem> newItems) {
    ImportPlan plan{current, std::move(newItems), current.transform};
    if (current.signal) {
        const auto* spec = std::get_if<SignalSpec>(&current.signal->source);
        const Dataset data =
            spec != nullptr ? Dataset{{}, spec->text(), {}} : std::get<Dataset>(current.signal->source);
        plan.items.push_back({.found = {data}, .role = Role::Input, .isSignal = true});
    }
    for (const SideId side : {SideId::A, SideId::B})
        if (const auto* own = std::get_if<OwnResult>(&current.side(side).source)) {
            plan.items.push_back({.found = {own->data}, .role = roleOf(side), .storage = own->storage});
            if (own->input)
                plan.items.push_back({.found = {*own->input}, .role = inputRoleOf(side)});
        }
    return plan;
}

void ImportPlan::follow(const Experiment& now) {
    const std::vector<ImportItem> present = of(now, {}).items;
    std::vector<ImportItem> kept;
    for (ImportItem& item : items) {
        const auto same = std::ranges::find_if(present, [&](const ImportItem& other) {
            return other.isSignal == item.isSignal && other.found.dataset.name == item.found.dataset.name;
        });
        if (!item.source && same == present.end())
            continue;
        if (!item.source)
            item.found = same->found;
        kept.push_back(std::move(item));
    }
    items = std::move(kept);
    const ImportItem* input = holderOf(Role::Input);
    const bool hasNewInput = input != nullptr && input->source;
    if (transform == current.transform && !hasNewInput)
        transform = now.transform;
    current = now;
}

const ImportItem* ImportPlan::holderOf(Role role) const {
    const auto holder = std::ranges::find(items, role, &ImportItem::role);
    return holder == items.end() ? nullptr : &*holder;
}

void ImportPlan::assign(std::size_t item, Role role) {
    const auto holder = std::ranges::find(items, role, &ImportItem::role);
    if (role != Role::Unused && holder != items.end())
        holder->role = holder->source ? items[item].role : Role::Unused;
    items[item].role = role;
}

Experiment ImportPlan::experiment() const {
    for (const ImportItem& item : items)
        if (item.role != Role::Unused && !item.problem.empty())
            throw Error("{}", item.problem);
    if (hasNewArrays() &&
        std::ranges::none_of(items, [](const ImportItem& item) { return item.source && item.role != Role::Unused; }))
        throw Error("Give a new array a role.");
    transform.validate();

    Experiment result{.transform = transform, .recording = current.recording, .fixFor = current.fixFor};
    result.criteria = current.criteria;
    // The rate is that of the earlier arrays, and goes with them.
    if (std::ranges::any_of(items, [](const ImportItem& item) { return !item.source && item.role != Role::Unused; }))
        result.sampleRate = current.sampleRate;
    if (const ImportItem* input = holderOf(Role::Input)) {
        result.signal = input->isSignal ? *current.signal : Signal{input->found.dataset};
        if (!input->isSignal)
            result.sampleRate = input->found.sampleRate;
        else if (!hasNewArrays())
            result.steps = current.steps;
        const Transform unpadded = beforePadding(*result.signal, transform);
        if (!input->isGenerator())
            checkInput(input->found.dataset, unpadded);
    }
    for (const SideId side : {SideId::A, SideId::B}) {
        const ImportItem* item = holderOf(roleOf(side));
        const ImportItem* ownInput = holderOf(inputRoleOf(side));
        if (item != nullptr) {
            OwnResult own{item->found.dataset, item->storage, {}};
            checkStorage(own, transform);
            if (ownInput != nullptr)
                checkInput(*(own.input = ownInput->found.dataset), transform);
            result.side(side) = {std::move(own)};
        } else if (ownInput != nullptr) {
            throw Error("Side {} has an input of its own but no result. Give it one.", nameOf(side));
        } else if (!result.signal) {
            throw Error("Side {} has nothing to show. Choose an input for its engine, or a result for it.",
                        nameOf(side));
        } else if (const auto* engine = std::get_if<EngineSpec>(&current.side(side).source)) {
            result.side(side) = {*engine};
        }
    }
    if (result.a == result.b)
        result.b = {result.a.runs(engines::reference) ? engines::fftw : engines::reference};
    return result;
}

std::string ImportPlan::outcome() const {
    const Experiment result = experiment();
    const auto titleOfSide = [](const Side& side) {
        const auto* own = std::get_if<OwnResult>(&side.source);
        if (own == nullptr)
            return titleOf(*side.engine());
        const Layout layout = own->storage.layout;
        return layout == Layout::Natural ? own->data.name
                                         : fmt::format("{} ({} layout)", own->data.name, nameOf(layout));
    };
    std::string text = fmt::format("Compares {} with {}, as {}.", titleOfSide(result.a), titleOfSide(result.b),
                                   result.transform.describe());
    if (!comparesOwnResult(result))
        text += " Both are engines: no result of yours is compared.";
    if (const std::string unused = unusedNames(); !unused.empty())
        text += fmt::format(" Not used: {}.", unused);
    return text;
}

std::string ImportPlan::unusedNames() const {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> names;
    // A paste with too few values for its half spectrum is no result of a picture or a recording.
    const ImportItem* input = holderOf(Role::Input);
    const Index fewestOfAResult = input != nullptr && input->isNewPictureOrRecording() ? input->values().size() / 2 : 0;
    for (const ImportItem& item : items) {
        // An earlier file that a new one replaces is no surprise, but an earlier paste may have been the result.
        const bool counts = item.source || (item.found.dataset.printing && item.values().size() >= fewestOfAResult);
        if (counts && item.role == Role::Unused && item.values().size() > 1)
            names.push_back(item.found.dataset.name);
    }
    const std::size_t others = names.size() - std::min(names.size(), mostNamed);
    names.resize(names.size() - others);
    return fmt::format("{}{}", fmt::join(names, ", "), others > 0 ? fmt::format(" and {} more", others) : "");
}

} // namespace ffti
