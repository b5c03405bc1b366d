#include "core/diagnosis/search/chains.h"

namespace ffti::causes {
namespace {

constexpr int never = 100;

int penaltyOf(const Link& link, const Links& sameSide) {
    int penalty = static_cast<int>(link.rarity);
    for (const auto& earlier : sameSide) {
        if (earlier->cause == link.cause)
            return never;
        // Each new plan has to be made, and has lists of its own.
        if (earlier->cause->layer >= Layer::Shape)
            penalty += link.effect.output ? never : 1;
    }
    if (sameSide.empty())
        return penalty;
    const Cause& last = *sameSide.back()->cause;
    if (std::pair(last.layer, last.place) < std::pair(link.cause->layer, link.cause->place))
        return penalty;
    return last.layer >= Layer::Shape && link.cause->layer >= Layer::Shape ? never : penalty + 1;
}

} // namespace

struct Chains::Walk {
    Links links;
    Steps steps;
    const TailVisitor& visit;
};

Chains::Node& Chains::nodeFor(const Setting& setting) {
    const Transform& plan = setting.plan;
    std::vector<Index> key{
        static_cast<Index>(setting.side), static_cast<Index>(plan.kind), static_cast<Index>(plan.precision),
        plan.isInverse() ? 1 : 0,         setting.form.width(),          setting.isNatural() ? 1 : 0,
        rankOf(setting.form.shape)};
    key.insert(key.end(), setting.form.shape.begin(), setting.form.shape.end());
    // Once the bins have been moved, what can follow depends on the buffer alone.
    if (setting.isNatural()) {
        key.push_back(plan.rank());
        key.insert(key.end(), plan.shape.begin(), plan.shape.end());
        key.insert(key.end(), plan.axes.begin(), plan.axes.end());
    }
    const auto [node, isNew] = nodes_.try_emplace(std::move(key));
    if (isNew) {
        node->second.setting = setting;
        node->second.setting.form.natural = setting.isNatural();
        for (auto& link : offeredLinks(node->second.setting))
            if (link->rarity != Rarity::Unsearched)
                node->second.entries.push_back({std::move(link)});
        linksMade_ += std::ssize(node->second.entries);
    }
    return node->second;
}

bool Chains::forEachProgram(const Program& start, Index count, int mostPenalty, const ProgramVisitor& visit,
                            int penalty) {
    if (count == 0)
        return visit(start, penalty);
    if (start.plan().axes.empty() ||
        (start.length() > 0 && start.links().back()->cause->layer >= Layer::Shape && penalty + count > mostPenalty))
        return true;
    for (const Entry& entry : nodeFor(start.next(BufferId::Input)).entries) {
        const int sum = penalty + penaltyOf(*entry.link, start.links());
        if (sum > mostPenalty)
            continue;
        Program program = start;
        program.append(entry.link);
        if (!forEachProgram(program, count - 1, mostPenalty, visit, sum))
            return false;
    }
    return true;
}

bool Chains::forEachTail(const Program& program, Index count, int mostPenalty, const TailVisitor& visit) {
    if (count == 0)
        return visit({}, program.outputSteps(), program.form());
    if (mostPenalty < 0 || program.plan().axes.empty())
        return true;
    Walk state{{}, program.outputSteps(), visit};
    return walk(state, nodeFor(program.next(BufferId::Output)), count, mostPenalty);
}

bool Chains::walk(Walk& state, Node& node, Index count, int mostPenalty) {
    for (Entry& entry : node.entries) {
        const int left = mostPenalty - penaltyOf(*entry.link, state.links);
        if (left < 0)
            continue;
        const Step& step = *entry.link->effect.output;
        if (count > 1 && entry.next == nullptr)
            entry.next = &nodeFor({node.setting.context, BufferId::Output, node.setting.plan, step.form});
        state.links.push_back(entry.link);
        state.steps.push_back(&step);
        if (!(count > 1 ? walk(state, *entry.next, count - 1, left) : state.visit(state.links, state.steps, step.form)))
            return false;
        state.links.pop_back();
        state.steps.pop_back();
    }
    return true;
}

} // namespace ffti::causes
