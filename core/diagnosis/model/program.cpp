#include "core/diagnosis/model/program.h"

namespace ffti::causes {
namespace {

LinkPointer linkAfter(const Program& program, const Cause& cause, Offer offer) {
    const BufferId side = bufferOf({cause.id, offer.form});
    return makeLink(cause, std::move(offer), std::make_shared<const Setting>(program.next(side)));
}

} // namespace

LinkPointer makeLink(const Cause& cause, Offer offer, const std::shared_ptr<const Setting>& setting) {
    Mistake mistake{cause.id, std::move(offer.form), std::move(offer.parameters)};
    auto effect = cause.effect(mistake, *setting);
    if (!effect)
        return nullptr;
    return std::make_shared<const Link>(
        Link{&cause, std::move(mistake), setting, std::move(*effect), offer.rarity, std::move(offer.title)});
}

Links offeredLinks(const Setting& setting) {
    const auto shared = std::make_shared<const Setting>(setting);
    Links links;
    for (const Cause& cause : allCauses())
        for (Offer& offer : cause.offer(setting))
            if (auto link = makeLink(cause, std::move(offer), shared))
                links.push_back(std::move(link));
    return links;
}

Program::Program(const Context& context) : context_(&context), plan_(context.intended) {}

Program::Program(const Context& context, const Chain& chain) : Program(context) {
    for (const BufferId side : {BufferId::Input, BufferId::Output})
        for (const Mistake& mistake : chain) {
            if (bufferOf(mistake) != side)
                continue;
            auto link = linkAfter(*this, causeNamed(mistake.cause), {mistake.form, mistake.parameters});
            // A kernel is made for one plan.
            const bool replacesKernel = link && kernel_ != nullptr && (link->effect.plan || link->effect.kernel);
            if (!link || replacesKernel)
                throw Error("the mistake {} ({}) can't be made in {}: choose another", mistake.cause, mistake.form,
                            plan_.describe());
            append(std::move(link));
        }
}

void Program::append(LinkPointer link) {
    const Effect& effect = link->effect;
    if (effect.input)
        inputSteps_.push_back(&*effect.input);
    if (effect.plan)
        plan_ = *effect.plan;
    if (effect.kernel)
        kernel_ = &*effect.kernel;
    if (effect.output)
        outputSteps_.insert(link->setting->onInput() ? outputSteps_.begin() : outputSteps_.end(), &*effect.output);
    links_.push_back(std::move(link));
}

std::optional<Program> Program::with(const Cause& cause, Offer offer) const {
    const bool wraps = bufferOf({cause.id, offer.form}) == BufferId::Input;
    // Twice on one buffer, a mistake is another form of itself, or cancels itself.
    for (const auto& earlier : links_)
        if (earlier->cause == &cause && earlier->setting->onInput() == wraps)
            return std::nullopt;
    Program result(*context_);
    auto link = links_.begin();
    for (; link != links_.end() && (!wraps || (*link)->setting->onInput()); ++link)
        result.append(*link);
    for (auto added = linkAfter(result, cause, std::move(offer)); added; ++link) {
        result.append(std::move(added));
        if (link == links_.end())
            return result;
        // A fitted mistake on the input side keeps the plan if any follow it, so they stay valid as they are.
        added = result.next(BufferId::Output).form == (*link)->setting->form ? *link : nullptr;
    }
    return std::nullopt;
}

bool Program::runsLike(const Program& other) const {
    return inputSteps_ == other.inputSteps_ && plan_ == other.plan_ && kernel_ == other.kernel_;
}

Setting Program::next(BufferId side) const {
    return {context_, side, plan_, side == BufferId::Input ? inputForm(plan_) : form()};
}

bool Program::hasCausesOf(const Program& other) const {
    return std::ranges::is_permutation(links_, other.links_, {}, &Link::cause, &Link::cause);
}

bool Program::onlyRounds() const {
    return std::ranges::all_of(links(),
                               [](const LinkPointer& link) { return link->effect.nature == Nature::Rounding; });
}

Index Program::fittedNumbers() const {
    Index count = 0;
    for (const auto& link : links_)
        count += link->effect.fittedNumbers;
    return count;
}

Chain Program::chain() const {
    Chain chain;
    for (const auto& link : links_)
        chain.push_back(link->mistake);
    return chain;
}

} // namespace ffti::causes
