#include "importers/results/remote/json_value.h"

#include <charconv>

namespace crosshatch::remote {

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
    const auto document = std::make_shared<JsonParser>();
    const auto root = document->parse(std::string(json));
    return root ? std::optional(JsonValue(document, *root)) : std::nullopt;
}

std::vector<JsonValue> JsonValue::items() const
{
    std::vector<JsonValue> items;
    for (const Json item : m_value.items())
        items.push_back({m_document, item});
    return items;
}

} // namespace crosshatch::remote
