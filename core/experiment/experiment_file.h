#pragma once

#include "core/experiment/experiment.h"

#include <QJsonObject>

#include <filesystem>

namespace ffti {

/// What a .fftexp file holds.
struct SavedExperiment {
    Experiment experiment;
    /// How it was being looked at. The window gives this its meaning.
    QJsonObject view;
};

bool isExperimentFile(const std::filesystem::path& path);

/// Atomic. Throws an Error rather than write a file that couldn't be loaded again.
void saveExperiment(const std::filesystem::path& path, const SavedExperiment& saved);

/// Throws an Error if the file is damaged, inconsistent, or from a newer version.
SavedExperiment loadExperiment(const std::filesystem::path& path);

} // namespace ffti
