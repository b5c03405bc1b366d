#include "ui/session/storable.h"

namespace ffti {

Experiment withBuiltInEngines(Experiment experiment) {
    for (Side* side : {&experiment.a, &experiment.b})
        if (side->engine() != nullptr && !isBuiltIn(*side->engine()))
            *side = {engines::reference};
    return experiment;
}

Storable withSlowResults(const Experiment& experiment, const ComparisonPtr& shown) {
    if (!experiment.a.runsOneThat(isSlow) && !experiment.b.runsOneThat(isSlow) && !experiment.recording)
        return {experiment};
    try {
        return {withRecording(shown && shown->experiment == experiment ? *shown : *evaluate(experiment, {}, shown))};
    } catch (const Error&) {
        // The user's data and text are worth saving even when the transform fails.
        Storable storable{withBuiltInEngines(experiment)};
        for (const SideId id : {SideId::A, SideId::B})
            if (storable.experiment.side(id).source != experiment.side(id).source)
                storable.remark += QString(" %1 gave no result, so the file has the reference in its place.")
                                       .arg(QString::fromStdString(titleOf(*experiment.side(id).engine())));
        return storable;
    }
}

} // namespace ffti
