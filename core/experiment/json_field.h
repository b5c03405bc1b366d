#pragma once

#include "core/array/shape.h"
#include "core/support/names.h"

#include <QJsonValue>

#include <optional>

namespace ffti {

/// A value in a JSON document, which may be absent. Taking it as what it is not throws an Error with its path.
class JsonField {
public:
    explicit JsonField(QJsonValue value, std::string path = {}) : value_(std::move(value)), path_(std::move(path)) {}

    bool present() const { return !value_.isUndefined() && !value_.isNull(); }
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

    /// Throws unless the condition holds. `wanted` reads like "a list".
    void require(bool condition, std::string_view wanted) const;

private:
    QJsonValue value_;
    std::string path_;
};

} // namespace ffti
