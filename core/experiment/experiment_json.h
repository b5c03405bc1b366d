#pragma once

#include "core/experiment/experiment.h"
#include "core/experiment/json_field.h"

#include <QJsonObject>

// An experiment as JSON, for saved experiments and lessons. docs/development/saved-formats.md has the fields.
namespace ffti {

/// Gives the name that the JSON calls an array by.
using ArrayNamer = std::function<std::string(const Array&)>;
/// Gives the data that a name stands for, or throws an Error. The JSON's own name and printing replace the data's.
using DataFinder = std::function<Dataset(const std::string& name)>;

QJsonObject experimentToJson(const Experiment& experiment, const ArrayNamer& nameArray);

/// Omitted fields take their defaults. Each name is looked up once, so that two uses of it are the same array.
/// Throws an Error that names the field if the JSON is no experiment, or its arrays don't fit it.
Experiment experimentFromJson(const QJsonObject& json, const DataFinder& findData);
Experiment experimentFromJson(const JsonField& json, const DataFinder& findData);

/// The first files kept the sample rate in their view. This gives it to the experiment, unless that has one.
void takeSampleRateFromView(Experiment& experiment, const QJsonObject& view);

} // namespace ffti
