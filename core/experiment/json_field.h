#pragma once

#include "core/array/shape.h"
#include "core/support/names.h"

#include <QJsonValue>

#include <memory>
#include <optional>
#include <set>

namespace ffti {

/// A value in a JSON document, which may be absent. Taking it as what it is not throws an Error with its path.
class JsonField {
public:
    explicit JsonField(QJsonValue value, std::string path = {}) : value_(std::move(value)), path_(std::move(path)) {}

    /// Throws an Error for a field below this one that nothing has asked for, which is likely misspelt.
    void refuseUnknownFields() const;

    bool present() const { return !value_.isUndefined() && !value_.isNull(); }
    const QJsonValue& value() const { return value_; }
    bool isText() const { return value_.isString(); }

    JsonField operator[](const char* key) const;
    /// None if it is absent.
    std::vector<JsonField> items() const;

    // Without a fallback, the field must be present.
    std::string text(const std::optional<std::string>& fallback = {}) const;
    /// Also from the texts "nan", "inf" and "-inf".
    double number(std::optional<double> fallback = {}) const;
    Index integer(Index least, Index most, std::optional<Index> fallback = {}) const;
    /// False if it is absent.
    bool flag() const;

    template <typename Enum>
    std::optional<Enum> choice() const {
        return present() ? std::optional(parseName<Enum>(text(), path_)) : std::nullopt;
    }

    /// Calls parse(text), and adds the field's path to an Error that it throws.
    template <typename Parse>
    auto parsed(const Parse& parse) const {
        const std::string given = text();
        try {
            return parse(given);
        } catch (const Error& error) {
            throw Error("in the field {}, {}", path_, error.what());
        }
    }

    /// Throws unless the condition holds. `wanted` reads like "a list".
    void require(bool condition, std::string_view wanted) const;

private:
    JsonField child(const QJsonValue& value, const std::string& path) const;
    std::string pathOf(const std::string& key) const { return path_.empty() ? key : path_ + '.' + key; }

    QJsonValue value_;
    std::string path_;
    /// The paths of the fields that were asked for, in the whole document.
    std::shared_ptr<std::set<std::string>> asked_ = std::make_shared<std::set<std::string>>();
};

} // namespace ffti
