#include "core/array/operations.h"
#include "core/diagnosis/diagnosis.h"
#include "core/diagnosis/model/program.h"
#include "core/engines/engine.h"

namespace ffti {

using namespace causes;

std::vector<PlantableMistake> plantableMistakes(const Transform& transform) {
    transform.validate();
    // No memory holds such a transform, and a padded form of it would pass the limit on shapes.
    if (elementCount(transform.shape) > maxElements / 256)
        return {};
    const Context context{.intended = transform, .observedShape = transform.outputShape()};
    const Program intended(context);
    Links links = offeredLinks(intended.next(BufferId::Output));
    for (auto& link : offeredLinks(intended.next(BufferId::Input)))
        links.push_back(std::move(link));
    std::ranges::stable_sort(links, {}, [](const LinkPointer& link) { return link->cause->place; });
    std::vector<PlantableMistake> mistakes;
    for (const auto& link : links)
        if (!link->title.empty())
            mistakes.push_back({link->mistake, link->title});
    return mistakes;
}

bool usesEngine(const Chain& chain, const Transform& transform) {
    const Context context{.intended = transform, .observedShape = transform.outputShape()};
    const Program program(context, chain);
    return program.kernel() == nullptr && !program.plan().axes.empty();
}

Array plant(const Chain& chain, const Transform& transform, const Array& input, Engine& engine) {
    transform.validate();
    if (input.shape() != transform.inputShape())
        throw Error("{} takes a {} input, not {}", transform.describe(), formatShape(transform.inputShape()),
                    formatShape(input.shape()));
    const Context context{.intended = transform, .observedShape = transform.outputShape()};
    const Program program(context, chain);
    const Transform& plan = program.plan();
    const Parts given(converted(input, transform.inputType()));
    const Array planned = materialised({&given, program.inputSteps(), View::Holes::Filled}, inputForm(plan)).array();
    Parts result(planned);
    if (program.kernel() != nullptr)
        result = Parts(converted(runKernel(*program.kernel(), plan, {&result}).array(), plan.outputType()));
    else if (!plan.axes.empty())
        result = Parts(engine.run(plan, planned).values);
    const Parts read = materialised({&result, program.outputSteps(), View::Holes::Filled}, outputForm(transform));
    // The reference keeps its higher precision.
    const bool keepsDouble = result.array().precision() == Precision::Double && !plan.axes.empty();
    return keepsDouble ? read.array() : converted(read.array(), transform.outputType());
}

} // namespace ffti
