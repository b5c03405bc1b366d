#pragma once

#include "ui/files/file_watcher.h"
#include "ui/files/import_plan.h"

namespace ffti {

/// The arrays that the user brought: the signal, own results, and their inputs.
std::vector<Dataset*> datasetsIn(Experiment& experiment);

/// Puts each new dataset in place of those with its name. The transform follows if the input's shape or type changed.
Experiment withReplaced(Experiment experiment, const std::vector<Dataset>& fresh);

/// Remembers which file each dataset came from. It goes by their names, which survive undo and redo.
class LinkedFiles {
public:
    /// Names the new arrays so that none is mistaken for another, as run1/out.npy and run2/out.npy would be.
    void nameApart(ImportPlan& plan) const;
    void link(const ImportPlan& plan);
    void clear();

    /// Notes what the files now hold, after an import or a reload.
    void remember(const std::vector<Dataset>& read, const Experiment& experiment);
    /// Whether it is just as it was last read from a file.
    bool isOnDisk(const Dataset& dataset) const;
    /// By the datasets' names.
    std::map<std::string, ArraySource> sourcesOf(Experiment experiment) const;

    /// Notes a file's state just before it is read.
    void stamp(const QString& path) { stamps_[path] = stampOf(path); }
    QMap<QString, FileStamp> stampsOf(const Experiment& experiment) const;

private:
    std::map<std::string, ArraySource> sources_;
    QMap<QString, FileStamp> stamps_;
    std::map<std::string, Array> latest_;
};

} // namespace ffti
