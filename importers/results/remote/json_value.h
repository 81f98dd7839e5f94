#pragma once

#include "importers/results/json/json.h"

namespace crosshatch::remote {

/// Digits and nothing else.
std::optional<std::int64_t> wholeNumber(std::string_view text);

/// A part of a service's reply: a Json that keeps its document alive.
class JsonValue {
public:
    JsonValue() = default;
    static std::optional<JsonValue> parse(std::string_view json);

    JsonValue operator[](std::string_view key) const { return {m_document, m_value[key]}; }
    bool isList() const { return m_value.isList(); }
    std::vector<JsonValue> items() const;
    std::string text() const { return std::string(m_value.text()); }
    std::int64_t number() const { return m_value.number(); }
    bool isTrue() const { return m_value.kind() == Json::Kind::Truth && json() == "true"; }
    std::string json() const { return m_value.json(); }
    /// Valid as long as this is.
    const Json& view() const { return m_value; }

private:
    JsonValue(std::shared_ptr<const JsonParser> document, Json value)
        : m_document(std::move(document)), m_value(value)
    {
    }

    std::shared_ptr<const JsonParser> m_document;
    Json m_value;
};

} // namespace crosshatch::remote
