#include "ui/files/linked_files.h"

#include "core/experiment/input.h"

#include <QDir>

#include <set>

namespace ffti {
namespace {

void followInput(Experiment& experiment, const Array& before, const Array& now) {
    Transform& transform = experiment.transform;
    if (now.precision() != before.precision())
        transform.precision = now.precision();
    if (now.isComplex() && transform.kind == Kind::R2C)
        transform.kind = Kind::C2C;
    if (now.shape() == before.shape())
        return;
    experiment.signal->segment.reset();
    if (now.rank() != transform.rank())
        transform.axes = defaultAxes(now.shape());
    transform.shape = transform.kind == Kind::C2R ? evenShapeOfHalf(now.shape(), transform.halvedAxis()) : now.shape();
    for (const int axis : transform.axes)
        transform.shape[axis] *= experiment.signal->padding;
}

} // namespace

std::vector<Dataset*> datasetsIn(Experiment& experiment) {
    std::vector<Dataset*> datasets{experiment.signal ? std::get_if<Dataset>(&experiment.signal->source) : nullptr};
    for (const SideId side : {SideId::A, SideId::B})
        if (auto* own = std::get_if<OwnResult>(&experiment.side(side).source))
            datasets.insert(datasets.end(), {&own->data, own->input ? &*own->input : nullptr});
    std::erase(datasets, nullptr);
    return datasets;
}

Experiment withReplaced(Experiment experiment, const std::vector<Dataset>& fresh) {
    for (Dataset* dataset : datasetsIn(experiment)) {
        const auto replacement = std::ranges::find(fresh, dataset->name, &Dataset::name);
        if (replacement == fresh.end())
            continue;
        if (experiment.signal && dataset == std::get_if<Dataset>(&experiment.signal->source))
            followInput(experiment, dataset->values, replacement->values);
        *dataset = *replacement;
        // The point of a rerun is to see whether the mistake is gone.
        experiment.a.undone.clear();
        experiment.b.undone.clear();
    }
    return experiment;
}

void LinkedFiles::nameApart(ImportPlan& plan) const {
    std::set<std::string> taken;
    for (const ImportItem& item : plan.items)
        if (!item.source)
            taken.insert(item.found.dataset.name);
    for (ImportItem& item : plan.items) {
        if (!item.source)
            continue;
        const Origin& origin = item.source->origin;
        std::string& name = item.found.dataset.name;
        if (origin.isFile() && !name.starts_with(origin.name))
            name.insert(0, origin.name + ':');
        const auto isFree = [&] {
            const auto linked = sources_.find(name);
            return !taken.contains(name) && (linked == sources_.end() || (linked->second.origin == origin &&
                                                                          linked->second.key == item.source->key));
        };
        if (!isFree() && origin.isFile())
            name.insert(0, QFileInfo(origin.path).dir().dirName().toStdString() + '/');
        const std::string stem = name;
        for (int number = 2; !isFree(); ++number)
            name = fmt::format("{} ({})", stem, number);
        taken.insert(name);
    }
}

void LinkedFiles::link(const ImportPlan& plan) {
    std::vector<Dataset> read;
    for (const ImportItem& item : plan.items)
        if (item.source && item.source->origin.isFile() && item.role != Role::Unused)
            sources_[read.emplace_back(item.found.dataset).name] = *item.source;
    remember(read, plan.experiment());
}

void LinkedFiles::remember(const std::vector<Dataset>& read, const Experiment& experiment) {
    for (const Dataset& dataset : read)
        latest_[dataset.name] = dataset.values;
    std::erase_if(latest_, [used = sourcesOf(experiment)](const auto& entry) { return !used.contains(entry.first); });
}

bool LinkedFiles::isOnDisk(const Dataset& dataset) const {
    const auto found = latest_.find(dataset.name);
    return found != latest_.end() && found->second == dataset.values;
}

void LinkedFiles::clear() {
    *this = {};
}

std::map<std::string, ArraySource> LinkedFiles::sourcesOf(Experiment experiment) const {
    std::map<std::string, ArraySource> used;
    for (const Dataset* dataset : datasetsIn(experiment))
        if (sources_.contains(dataset->name))
            used[dataset->name] = sources_.at(dataset->name);
    return used;
}

QMap<QString, FileStamp> LinkedFiles::stampsOf(const Experiment& experiment) const {
    QMap<QString, FileStamp> used;
    for (const auto& [name, source] : sourcesOf(experiment))
        used[source.origin.path] = stamps_.value(source.origin.path);
    return used;
}

} // namespace ffti
