#include "importers/results/remote/json_value.h"

#include <simdjson.h>

#include <charconv>

namespace crosshatch::remote {

struct JsonValue::Node {
    std::shared_ptr<const simdjson::dom::document> document;
    simdjson::dom::element element;

    JsonValue beside(simdjson::dom::element other) const
    {
        JsonValue value;
        value.m_node = std::make_shared<Node>(Node{document, other});
        return value;
    }
};

std::optional<std::int64_t> wholeNumber(std::string_view text)
{
    std::int64_t number = 0;
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
    const bool isWhole = failure == std::errc() && end == text.end() && text.front() != '-';
    return isWhole ? std::optional(number) : std::nullopt;
}

std::optional<JsonValue> JsonValue::parse(std::string_view json)
{
    if (json.starts_with("\xEF\xBB\xBF"))
        json.remove_prefix(3);
    const auto document = std::make_shared<simdjson::dom::document>();
    simdjson::dom::parser parser;
    simdjson::dom::element root;
    if (json.empty() || parser.parse_into_document(*document, json.data(), json.size()).get(root))
        return std::nullopt;
    return Node{document}.beside(root);
}

JsonValue JsonValue::operator[](std::string_view key) const
{
    simdjson::dom::element member;
    return m_node && !m_node->element.at_key(key).get(member) ? m_node->beside(member)
                                                              : JsonValue();
}

bool JsonValue::isList() const
{
    return m_node && m_node->element.is_array();
}

std::vector<JsonValue> JsonValue::items() const
{
    std::vector<JsonValue> items;
    if (simdjson::dom::array array; m_node && !m_node->element.get(array)) {
        for (const simdjson::dom::element item : array)
            items.push_back(m_node->beside(item));
    }
    return items;
}

std::string JsonValue::text() const
{
    std::string_view text;
    return m_node && !m_node->element.get(text) ? std::string(text) : "";
}

std::int64_t JsonValue::number() const
{
    std::int64_t number = 0;
    return m_node && !m_node->element.get(number) ? number : wholeNumber(text()).value_or(0);
}

bool JsonValue::isTrue() const
{
    bool value = false;
    return m_node && !m_node->element.get(value) && value;
}

std::string JsonValue::json() const
{
    return m_node ? simdjson::minify(m_node->element) : "null";
}

} // namespace crosshatch::remote
