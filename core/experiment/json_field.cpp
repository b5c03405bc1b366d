#include "core/experiment/json_field.h"

#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace ffti {

void JsonField::require(bool condition, std::string_view wanted) const {
    if (!condition)
        throw Error("the field {} {} {}", path_, present() ? "must be" : "is missing: it must be", wanted);
}

JsonField JsonField::operator[](const char* key) const {
    require(value_.isObject() || !present(), "an object");
    asked_->insert(pathOf(key));
    return child(value_[QLatin1String(key)], pathOf(key));
}

JsonField JsonField::child(const QJsonValue& value, const std::string& path) const {
    JsonField field(value, path);
    field.asked_ = asked_;
    return field;
}

void JsonField::refuseUnknownFields() const {
    if (value_.isArray())
        std::ranges::for_each(items(), &JsonField::refuseUnknownFields);
    for (const QString& key : value_.toObject().keys()) {
        const std::string path = pathOf(key.toStdString());
        if (!asked_->contains(path))
            throw Error("the field {} is unknown here: check its spelling and its place", path);
        child(value_[key], path).refuseUnknownFields();
    }
}

std::vector<JsonField> JsonField::items() const {
    require(value_.isArray() || !present(), "a list");
    std::vector<JsonField> all;
    for (const auto item : value_.toArray())
        all.push_back(child(item, fmt::format("{}[{}]", path_, all.size())));
    return all;
}

std::string JsonField::text(const std::optional<std::string>& fallback) const {
    if (fallback && !present())
        return *fallback;
    require(isText(), "text");
    return value_.toString().toStdString();
}

double JsonField::number(std::optional<double> fallback) const {
    if (fallback && !present())
        return *fallback;
    require(value_.isDouble() || isText(), "a number");
    return isText() ? parseNumber(text(), "the field " + path_) : value_.toDouble();
}

Index JsonField::integer(Index least, Index most, std::optional<Index> fallback) const {
    if (fallback && !present())
        return *fallback;
    const Index value = value_.toInteger(least - 1);
    require(value >= least && value <= most, fmt::format("a whole number from {} to {}", least, most));
    return value;
}

bool JsonField::flag() const {
    require(value_.isBool() || !present(), "true or false");
    return value_.toBool();
}

} // namespace ffti
